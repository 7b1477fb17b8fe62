import type { Writable } from 'node:stream';
import { ReadStream } from 'node:tty';

/** How many bytes may wait for a slow reader. */
const BACKLOG = 256 * 1024;

/**
 * `process.stdout` would wait for a terminal that is paused with Ctrl-S. Despite its name, a `ReadStream` is a socket
 * that also writes, and it doesn't wait. Windows' console waits whatever is used.
 */
function standardOutput(): Writable {
  return process.stdout.isTTY && process.platform !== 'win32' ? new ReadStream(1) : process.stdout;
}

/** Where the log goes. It never waits and never throws: a line that can't be written is dropped, and counted. */
export class LogOutput {
  dropped = 0;
  /** Called when lines get through again. */
  onRecovery = (): void => undefined;
  private told = 0;

  constructor(private readonly stream: Writable = standardOutput()) {
    // Each write hears of its own error.
    stream.on('error', () => undefined);
  }

  write(line: string): void {
    if (this.stream.writableLength > BACKLOG) this.dropped++;
    else this.stream.write(line, this.written);
  }

  private readonly written = (error: Error | null | undefined): void => {
    if (error) this.dropped++;
    else if (this.dropped > this.told && this.stream.writableLength === 0) {
      this.told = this.dropped;
      this.onRecovery();
    }
  };
}

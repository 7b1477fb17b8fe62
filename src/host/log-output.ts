import type { Writable } from 'node:stream';

/** How many bytes may wait for a slow reader. */
const BACKLOG = 256 * 1024;

/** Where the log goes. It never waits and never throws: a line that can't be written is dropped, and counted. */
export class LogOutput {
  dropped = 0;
  /** Called when lines get through again. */
  onRecovery = (): void => undefined;
  private told = 0;

  constructor(private readonly stream: Writable = process.stdout) {
    // Each write hears of its own error.
    stream.on('error', () => undefined);
    // Node would wait for a terminal that is paused with Ctrl-S, and has no public way to say otherwise.
    (stream as { _handle?: { setBlocking?(blocking: boolean): void } })._handle?.setBlocking?.(false);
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

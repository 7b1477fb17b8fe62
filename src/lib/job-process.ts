import { fork, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import type { Answer, Question } from './job-runner.js';
import { packageFile } from './package-files.js';

export interface RunOptions {
  readonly filename: string;
  readonly signal: AbortSignal;
}

/**
 * Runs jobs in order in a process of its own. A thread that has ended leaves its native libraries and their memory
 * behind, and one that crashes inside them takes the bot with it.
 */
export class JobProcess {
  private child: ChildProcess | null = null;
  private last: Promise<unknown> = Promise.resolve();
  private idle: NodeJS.Timeout | undefined;
  private destroyed = false;

  constructor(
    private readonly idleLife: number,
    private readonly execArgv: string[],
  ) {}

  run(input: unknown, options: RunOptions): Promise<unknown> {
    const result = this.last.then(() => this.ask(input, options));
    this.last = result.catch(() => undefined);
    return result;
  }

  async destroy(): Promise<void> {
    this.destroyed = true;
    this.end();
    await this.last;
  }

  private async ask(input: unknown, { filename, signal }: RunOptions): Promise<unknown> {
    signal.throwIfAborted();
    if (this.destroyed) throw new Error('The process was destroyed');
    clearTimeout(this.idle);
    const child = (this.child ??= this.start());
    let answer: Answer;
    try {
      child.ref();
      child.send({ filename, input } satisfies Question);
      [answer] = (await once(child, 'message', { signal })) as [Answer];
    } catch (error) {
      this.end();
      throw error;
    }
    child.unref();
    child.channel?.unref();
    this.idle = setTimeout(() => this.end(), this.idleLife).unref();
    if ('error' in answer) throw answer.error;
    return answer.result;
  }

  private start(): ChildProcess {
    const child: ChildProcess = fork(packageFile('dist/src/lib/job-runner.js'), {
      execArgv: this.execArgv,
      serialization: 'advanced',
      stdio: 'ignore',
    })
      .on('exit', (code, signal) =>
        child.emit('error', new Error(`The process ended with code: ${signal ?? code}`)),
      )
      .on('error', () => this.child === child && this.end());
    return child;
  }

  private end(): void {
    const { child } = this;
    this.child = null;
    clearTimeout(this.idle);
    child?.kill('SIGKILL');
  }
}

import type { Cancel, Clock } from './clock.js';

/** Runs a job whenever it is asked to, never twice at once. Asking during a run makes one more follow it. */
export class BackgroundTask {
  closed = false;
  private state: 'idle' | 'running' | 'asked-again' = 'idle';
  private cancelWait: Cancel | null = null;

  /** The job never rejects. It resolves to how soon it should run again unasked, if ever. */
  constructor(
    private readonly clock: Clock,
    private readonly job: () => Promise<number | null>,
  ) {}

  get idle(): boolean {
    return this.state === 'idle';
  }

  /** The job never begins during this call, so a transaction may ask for it. */
  ask(): void {
    if (this.idle) queueMicrotask(() => void this.run());
    this.state = 'asked-again';
  }

  /** Null stands for never. */
  askAfter(wait: number | null): void {
    if (wait !== null && !this.closed) this.cancelWait = this.clock.after(wait, () => this.ask());
  }

  close(): void {
    this.closed = true;
    this.cancelWait?.();
  }

  private async run(): Promise<void> {
    let wait = null;
    this.cancelWait?.();
    while (this.state === 'asked-again' && !this.closed) {
      this.state = 'running';
      wait = await this.job();
    }
    this.state = 'idle';
    this.askAfter(wait);
  }
}

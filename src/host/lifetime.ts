import type { Logger } from 'pino';
import { SECOND } from '../lib/clock.js';

/** Closing the terminal is SIGHUP, Ctrl-\ is SIGQUIT, and Ctrl-Break on Windows is SIGBREAK. */
const SIGNALS = ['SIGTERM', 'SIGINT', 'SIGHUP', 'SIGQUIT', 'SIGBREAK'] as const;
const STOP_WITHIN = 4.6 * SECOND;
const PARENT_POLL = 100;
const PARENT = process.ppid;

/**
 * npm passes SIGTERM to the shell that runs its script, and dash dies of it without passing it on. Windows' Task
 * Scheduler likewise ends only the shell.
 */
let followsParent = /^(node (--\S+ )*index\.js|"?snarkas-bot"?)[^&]*$/.test(
  process.env.npm_lifecycle_script ?? '',
);

export function stopWithParent(): void {
  followsParent = true;
}

function parentHasGone(): boolean {
  try {
    // Windows gives an orphan no new parent.
    process.kill(PARENT, 0);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'ESRCH') return true;
  }
  return process.ppid !== PARENT;
}

/** Resolves with the first reason to stop. Later signals are ignored: under npm one Ctrl-C arrives twice. */
export function stopRequested(): Promise<string> {
  return new Promise((resolve) => {
    for (const signal of SIGNALS) process.on(signal, resolve);
    if (followsParent)
      setInterval(() => parentHasGone() && resolve('what started it has ended'), PARENT_POLL).unref();
  });
}

/** For a short job that must not be left half done: it ends first, and then the process does. */
export function ignoreSignals(): void {
  for (const signal of SIGNALS) process.on(signal, () => undefined);
}

/** Node would print these with the tokens in their URLs, and end every table for one table's fault. */
export function logStrayErrors(log: Logger): void {
  process.on('unhandledRejection', (err) => log.error({ err }, 'Unhandled rejection'));
  process.on('uncaughtException', (err) => log.error({ err }, 'Uncaught exception'));
}

/** What a running process has opened. */
export class Resources {
  private readonly closers: (() => unknown)[] = [];

  add(close: () => unknown): void {
    this.closers.unshift(close);
  }

  /** Closes the newest first. Everything shown is already saved, so what hangs can be left behind. */
  async close(log: Logger): Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    const deadline = new Promise((resolve) => (timer = setTimeout(resolve, STOP_WITHIN)));
    for (const close of this.closers)
      await Promise.race([(async () => close())(), deadline]).catch((err: unknown) =>
        log.error({ err }, 'Failed to close cleanly'),
      );
    clearTimeout(timer);
  }
}

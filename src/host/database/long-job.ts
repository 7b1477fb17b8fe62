// Upgrades, imports and restores run in a process of their own, since SQLite can't be interrupted. This one stays free
// to tell of their progress and to hear a signal. Each is one transaction or one rename, so killing it is safe.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { SECOND } from '../../lib/clock.js';
import { HostError } from '../../lib/host-error.js';
import { packageFile } from '../../lib/package-files.js';
import { onProgress, type Progress } from '../../lib/progress.js';
import { Backups } from '../backups.js';
import { botDatabase, type Config } from '../config/config.js';

const TOLD_EVERY = 2 * SECOND;

export type LongJob =
  | { readonly name: 'prepare'; readonly database: string }
  | { readonly name: 'restore'; readonly file: string; readonly withErasedServers: boolean }
  /** `source` is the file, open. */
  | { readonly name: 'import'; readonly file: string; readonly ownShards: boolean; readonly source: number };

export type Outcome =
  { readonly result: string } | { readonly refusal: string } | { readonly error: unknown };

export interface Onlooker {
  say(line: string): void;
  /** Resolves with a reason to stop. */
  readonly stop: Promise<string>;
}

/** Resolves to what to tell the host. Rejects with a HostError if it is refused or stopped. */
export async function runLongJob(config: Config, job: LongJob, { say, stop }: Onlooker): Promise<string> {
  const child = fork(packageFile('dist/src/host/database/long-job-runner.js'), {
    serialization: 'advanced',
    stdio: ['source' in job ? job.source : 'ignore', 'ignore', 'inherit', 'ipc'],
  });
  const began = performance.now();
  const heard: { progress?: Progress; outcome?: Outcome; reason?: string } = {};
  const ticker = setInterval(() => heard.progress && say(lineOf(heard.progress, began)), TOLD_EVERY);
  child.on('message', (message: Progress | Outcome) => {
    if (!('step' in message)) return void (heard.outcome = message);
    if (message.step !== heard.progress?.step) say(`${message.step}…`);
    heard.progress = message;
  });
  void stop.then((reason) => {
    heard.reason = reason;
    if (!heard.progress?.isLast) child.kill('SIGKILL');
  });
  // If it dies first, its end says so.
  child.send({ config, job }, () => undefined);
  const [code, signal] = (await once(child, 'close').finally(() => clearInterval(ticker))) as unknown[];

  const { outcome, reason = String(signal ?? `exit code ${String(code)}`) } = heard;
  if (outcome && 'result' in outcome) return outcome.result;
  if (outcome) throw 'error' in outcome ? outcome.error : new HostError(outcome.refusal);
  new Backups('database' in job ? job.database : botDatabase(config), 0).tidy();
  throw new HostError(`Stopped (${reason}). Nothing is left half done, and you can run it again.`);
}

/** For a command that only reads. It may first have to upgrade a copy, and a signal simply ends it. */
export function sayIfSlow(say: (line: string) => void): void {
  const began = performance.now();
  let toldAt = began;
  onProgress((progress) => {
    if (performance.now() - toldAt < TOLD_EVERY) return;
    toldAt = performance.now();
    say(lineOf(progress, began));
  });
}

function lineOf({ step, count }: Progress, began: number): string {
  return `${step}${count && `: ${count}`} (${Math.round((performance.now() - began) / SECOND)} s)`;
}

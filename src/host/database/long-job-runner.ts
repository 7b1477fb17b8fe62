// The program of a long job.
import { once } from 'node:events';
import { HostError } from '../../lib/host-error.js';
import { onProgress } from '../../lib/progress.js';
import type { Config } from '../config/config.js';
import { prepare } from '../databases.js';
import { ignoreSignals } from '../lifetime.js';
import { importFile, restoreFile } from '../transfer.js';
import type { LongJob, Outcome } from './long-job.js';

const COUNTED_EVERY_MS = 200;
const STANDARD_INPUT = 0;

function run(config: Config, job: LongJob): string {
  if (job.name === 'prepare') return prepare(config, job.database);
  if (job.name === 'restore') return restoreFile(config, job.file, job.withErasedServers);
  return importFile(config, job.file, job.ownShards, STANDARD_INPUT);
}

// A terminal or systemd signals both processes, and the parent decides.
ignoreSignals();
const parent = process.ppid;
let countedAt = -Infinity;
onProgress((progress) => {
  if (progress.count && performance.now() - countedAt < COUNTED_EVERY_MS) return;
  // An orphan would keep the database from the next try.
  if (process.ppid !== parent) process.exit(1);
  countedAt = progress.count ? performance.now() : -Infinity;
  process.send?.(progress);
});

const [{ config, job }] = (await once(process, 'message')) as [{ config: Config; job: LongJob }];
let outcome: Outcome;
try {
  outcome = { result: run(config, job) };
} catch (error) {
  // SQLite's own errors lose their message on the way.
  const { message, stack } = error as Error;
  outcome =
    error instanceof HostError
      ? { refusal: message }
      : { error: Object.assign(new Error(message), { stack }) };
}
process.send?.(outcome, () => process.exit());

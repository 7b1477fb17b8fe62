import { Worker } from 'node:worker_threads';
import { type Cancel, type Clock, SECOND, systemClock } from '../../clock.js';
import { seededRandom } from '../../games/random.js';
import type { Play, SnarkasView } from '../../games/snarkas/types.js';
import { packageFile } from '../../package-files.js';
import type { Level } from '../level.js';
import { choosePlay } from './choose.js';
import type { ThinkRequest } from './worker.js';

/** A worker that answers nothing for this long is taken for dead. */
const SILENCE_LIMIT = 10 * SECOND;
/** Keeps a worker that can't start from being started again for every play. */
const RESTART_DELAY = 5 * SECOND;

export interface Thinker {
  /** `view` must be that of the seat in turn. Whatever happens to the worker, a play comes back. */
  choose(view: SnarkasView, level: Level, seed: number): Promise<Play>;
  close(): Promise<void>;
}

interface ThinkerOptions {
  /** Told why the worker died, for the log. */
  readonly onFailure?: (error: Error) => void;
  readonly clock?: Clock;
  readonly workerFile?: string;
}

/** Plays `easy` and `normal` on the spot, and `hard` in a worker thread that starts when first needed. */
export function createThinker({
  onFailure,
  clock = systemClock,
  workerFile = packageFile('dist/src/opponents/snarkas/worker.js'),
}: ThinkerOptions = {}): Thinker {
  /** Oldest first. Null stands for no answer. */
  const waiting: ((play: Play | null) => void)[] = [];
  let worker: Worker | null = null;
  let mayStartAt = -Infinity;
  let cancelWatch: Cancel | undefined;

  function start(): Worker {
    // The parent's flags (a loader, --input-type) are of no use to the worker, and some stop it starting.
    const started = new Worker(workerFile, { execArgv: [] });
    const failIfCurrent = (error: Error): void => {
      if (worker === started) fail(error);
    };
    started.on('error', failIfCurrent);
    started.on('exit', (code) => failIfCurrent(new Error(`The thinking thread ended with code ${code}`)));
    started.on('message', (play: Play) => {
      if (worker !== started) return;
      waiting.shift()?.(play);
      watch();
    });
    return started;
  }

  /** An idle worker has no deadline, and doesn't keep the process alive. */
  function watch(): void {
    cancelWatch?.();
    if (waiting.length === 0) return worker?.unref();
    worker?.ref();
    cancelWatch = clock.after(SILENCE_LIMIT, () => fail(new Error('The thinking thread stopped answering')));
  }

  function fail(error: Error): void {
    void stop(clock.now() + RESTART_DELAY);
    onFailure?.(error);
  }

  async function stop(until: number): Promise<void> {
    const stopped = worker;
    worker = null;
    mayStartAt = until;
    cancelWatch?.();
    for (const answer of waiting.splice(0)) answer(null);
    await stopped?.terminate();
  }

  function thinkHard(view: SnarkasView, seed: number): Promise<Play | null> {
    return new Promise((resolve) => {
      if (!worker && clock.now() < mayStartAt) return resolve(null);
      waiting.push(resolve);
      try {
        worker ??= start();
        // The nth in the queue thinks 1/n as much, so the wait grows only with the logarithm of its length.
        worker.postMessage({ view, seed, effort: 1 / waiting.length } satisfies ThinkRequest);
        if (waiting.length === 1) watch();
      } catch (error) {
        fail(error instanceof Error ? error : new Error(String(error)));
      }
    });
  }

  return {
    async choose(view, level, seed) {
      if (level !== 'hard') return choosePlay(view, level, seededRandom(seed));
      return (await thinkHard(view, seed)) ?? choosePlay(view, 'normal', seededRandom(seed));
    },
    close: () => stop(Infinity),
  };
}

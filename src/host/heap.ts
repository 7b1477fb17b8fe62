// V8 sizes its heap for speed. Only a busy bot has a use for that, and most run on a small machine.
import { getHeapSpaceStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { SECOND } from '../lib/clock.js';

const BUSY = { tables: 150, youngBytes: 16 * 2 ** 20 };
/** In seconds without a table. By then the keeper's thread and the painter have ended too. */
const AT_REST_AFTER = 20;

/**
 * Call it first: loading the code alone would make the young generation grow to 32 MB. The old one would grow to
 * four times what is in use.
 */
export function keepHeapSmall(): void {
  growYoung(false);
  setFlagsFromString('--heap-growing-percent=30');
}

/** Lets the young generation grow a little once the bot is busy, and gives memory back whenever it comes to rest. */
export function fitHeapTo(liveTables: () => number): void {
  let idleSeconds = 0;
  const fitYoung = (): void => {
    const young = getHeapSpaceStatistics().find((it) => it.space_name === 'new_space')?.space_size ?? 0;
    growYoung(liveTables() >= BUSY.tables && young < BUSY.youngBytes);
  };
  // V8 puts the flag back whenever a thread starts.
  process.on('worker', (worker) => worker.once('online', fitYoung));
  setInterval(() => {
    idleSeconds = liveTables() === 0 ? idleSeconds + 1 : 0;
    if (idleSeconds === AT_REST_AFTER) compact();
    fitYoung();
  }, SECOND).unref();
}

function growYoung(mayGrow: boolean): void {
  setFlagsFromString(`--semi-space-growth-factor=${mayGrow ? 2 : 1}`);
}

function compact(): void {
  setFlagsFromString('--expose-gc');
  setFlagsFromString('--optimize-for-size');
  runInNewContext('gc()');
  setFlagsFromString('--no-optimize-for-size');
}

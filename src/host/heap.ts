// V8 sizes its heap for speed. Only a busy bot has a use for that, and most run on a small machine.
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { SECOND } from '../lib/clock.js';

const BUSY_TABLES = 150;
/** In seconds without a table. By then the keeper's thread and the painter have ended too. */
const AT_REST_AFTER = 20;

/**
 * Call it first: loading the code alone would make the young generation grow to 32 MB. The old one would grow to
 * four times what is in use.
 */
export function keepHeapSmall(): void {
  setFlagsFromString('--semi-space-growth-factor=1');
  setFlagsFromString('--heap-growing-percent=30');
}

/** Lets the young generation grow once the bot is busy, and gives memory back whenever it comes to rest. */
export function fitHeapTo(liveTables: () => number): void {
  let idleSeconds = 0;
  let mayGrow = false;
  setInterval(() => {
    const tables = liveTables();
    idleSeconds = tables === 0 ? idleSeconds + 1 : 0;
    if (idleSeconds === AT_REST_AFTER) compact();
    if (mayGrow || tables < BUSY_TABLES) return;
    mayGrow = true;
    // V8's default.
    setFlagsFromString('--semi-space-growth-factor=2');
  }, SECOND).unref();
}

function compact(): void {
  setFlagsFromString('--expose-gc');
  setFlagsFromString('--optimize-for-size');
  runInNewContext('gc()');
  setFlagsFromString('--no-optimize-for-size');
}

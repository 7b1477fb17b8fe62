import { randomInt } from 'node:crypto';
import type { Random } from './random.js';

/** What real games are shuffled with: no run of cards tells anything about the next. */
export const secureRandom: Random = { int: (bound) => randomInt(bound) };

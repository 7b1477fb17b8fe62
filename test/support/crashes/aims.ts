// The moments at which the bot is killed. Pure chance would seldom hit the few that last a millisecond.
import { PLAYS_PER_ROUND } from '../../../src/games/snarkas/rules/round.js';
import { SECOND } from '../../../src/lib/clock.js';
import { at } from '../../../src/lib/lists.js';
import type { Random } from '../../../src/lib/random.js';

export interface Aim {
  /** Kill at a random time within this long. */
  readonly within?: number;
  /** Kill in the middle of a request whose body matches: either before Discord applies it, or after. */
  readonly request?: RegExp;
  /** Kill up to 4 ms after a Snarkas play with this turn number was sent. */
  readonly play?: (turn: number) => boolean;
  /** Let up to this many matching requests or plays pass first. */
  readonly skip?: number;
  /** Snarkas is played as fast as it can be, to get there. */
  readonly hurry?: boolean;
  /** A host stops a game of Snap, which credits its gems. */
  readonly stopsSnap?: boolean;
  /** Kill once the computer has played for somebody whose time ran out. */
  readonly missedTurn?: boolean;
  readonly weight: number;
}

export const AIMS = {
  'any moment': { within: 6 * SECOND, weight: 4 },
  // Timed from the gateway's READY, at which stored games are picked up.
  'start-up': { within: 100, weight: 2 },
  'any request': { request: /(?:)/, skip: 100, weight: 3 },
  'a play': { play: () => true, skip: 20, weight: 2 },
  "a round's last play": { play: (turn) => (turn + 1) % PLAYS_PER_ROUND === 0, hurry: true, weight: 2 },
  "a round's score": { request: /### Round \d+ score/, hurry: true, weight: 2 },
  "a game's end": { request: /· game over|"rematch:/, skip: 2, hurry: true, weight: 2 },
  'a lobby': { request: /"join:/, skip: 3, hurry: true, weight: 1 },
  'a challenge': { request: /"accept:/, skip: 2, hurry: true, weight: 1 },
  'a ping': { request: /it’s your turn/, skip: 5, weight: 1 },
  'a flip': { request: /"# [^"]*[♠♥♦♣]/, skip: 12, weight: 3 },
  'a race': { request: /(⚡|🤝|🐌)/, weight: 2 },
  'a stopped Snap game': { request: /· stopped|"rematch:/, skip: 2, stopsSnap: true, weight: 1 },
  'a missed turn': { missedTurn: true, weight: 1 },
} satisfies Record<string, Aim>;

export type AimName = keyof typeof AIMS;

export function randomAim(random: Random): AimName {
  const names = Object.keys(AIMS) as AimName[];
  const weighted = names.flatMap((name) => Array<AimName>(AIMS[name].weight).fill(name));
  return at(weighted, random.int(weighted.length));
}

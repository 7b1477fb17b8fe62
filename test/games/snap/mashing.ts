import type { SnapOptions } from '../../../src/games/snap/rules/options.js';
import { at, sum } from '../../../src/lib/lists.js';
import { seededRandom } from '../../../src/lib/random.js';
import { Rig } from './rig.js';

export const MASHERS = ['every flip', 'ten a second', 'when not locked out'] as const;

export interface Outcome {
  /** Shared wins count for the masher. */
  readonly masherWins: number;
  readonly masherGems: number;
  readonly honestGems: number;
  readonly falseCalls: number;
}

/** Plays two-player games between somebody who presses SNAP! blindly and somebody who takes 600 ms, plus any head start. */
export function mash(
  masher: (typeof MASHERS)[number],
  options: Partial<SnapOptions>,
  seeds: number[],
  headStarts: readonly [masher: number, honest: number] = [0, 0],
): Outcome {
  const games = seeds.map((seed) => playOne(masher, options, seed, headStarts));
  const gems = (userId: string): number =>
    sum(games.flatMap(({ credits }) => credits.filter((c) => c.userId === userId).map((c) => c.gems)));
  return {
    masherWins: games.filter(({ winners }) => winners.includes(0)).length,
    masherGems: gems('user 0'),
    honestGems: gems('user 1'),
    falseCalls: sum(games.map(({ falseCalls }) => falseCalls)),
  };
}

function playOne(
  masher: (typeof MASHERS)[number],
  options: Partial<SnapOptions>,
  seed: number,
  headStarts: readonly number[],
): Pick<Rig, 'credits'> & { winners: readonly number[]; falseCalls: number } {
  const rig = new Rig({
    ...options,
    seed,
    players: headStarts.map((headStart) => ({ name: 'Ana', headStart })),
  });
  const random = seededRandom(~seed);
  rig.onFrame = ({ view, isFlip }) => {
    if (view.paused) rig.table.resume('user 1');
    if (!isFlip) return;
    const call = view.rightCalls.at(-1);
    if (call) rig.press(1, at(headStarts, 1) + 500 + random.int(201), { call });
    // Just late enough to count for this flip, and so ahead of any honest press.
    const presses = masher === 'every flip' || (masher !== 'ten a second' && !at(view.players, 0).lockedOut);
    if (presses) rig.press(0, 110 + random.int(200));
  };
  const hammer = (): void => {
    rig.pressed(0);
    rig.clock.after(100, hammer);
  };
  if (masher === 'ten a second') rig.clock.after(random.int(100), hammer);
  rig.until(() => rig.isOver);
  return {
    credits: rig.credits,
    winners: rig.table.record.winners,
    falseCalls: rig.entries('false-call').length,
  };
}

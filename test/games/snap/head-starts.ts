import type { SnapOptions } from '../../../src/games/snap/rules/options.js';
import { seededRandom } from '../../../src/lib/random.js';
import { Rig } from './rig.js';

export const PARENT = [500, 900] as const;
export const CHILD = [1900, 2500] as const;

export interface FamilyOutcome {
  /** Ties apart. */
  races: number;
  childRaces: number;
  childGames: number;
  falseCalls: number;
}

/** Plays games between a parent and a child who takes about 2.2 s. A shared win counts as half. */
export function playFamily(headStart: number, options: Partial<SnapOptions>, seeds: number[]): FamilyOutcome {
  const outcome = { races: 0, childRaces: 0, childGames: 0, falseCalls: 0 };
  for (const seed of seeds) {
    const rig = new Rig({ ...options, seed, players: [{ name: 'Parent' }, { name: 'Child', headStart }] });
    const random = seededRandom(~seed);
    rig.onFrame = ({ view, isFlip }) => {
      const call = view.rightCalls.at(-1);
      if (!isFlip || !call) return;
      [PARENT, CHILD].forEach(([least, most], seat) =>
        rig.press(seat, least + random.int(most - least + 1), { call, delay: random.int(301) }),
      );
    };
    rig.until(() => rig.isOver);
    const won = rig.entries('race').filter(({ winner }) => winner !== null);
    const { winners } = rig.table.record;
    outcome.races += won.length;
    outcome.childRaces += won.filter(({ winner }) => winner === 1).length;
    outcome.childGames += winners.includes(1) ? 1 / winners.length : 0;
    outcome.falseCalls += rig.entries('false-call').length;
  }
  return outcome;
}

import { expect, test } from 'vitest';
import { VARIANTS } from '../../../src/games/snap/rules/options.js';
import { range } from '../../../src/lib/lists.js';
import { seededRandom } from '../../../src/lib/random.js';
import type { Level } from '../../../src/tables/level.js';
import { Rig } from './rig.js';

test.each(VARIANTS)(
  'at %s a person on a phone, at about a second, beats easy and loses to hard',
  (variant) => {
    const wins = (level: Level) =>
      range(10).filter((seed) => {
        const rig = new Rig({ variant, seed, players: [{ name: 'Ana' }, level] });
        const random = seededRandom(seed);
        rig.onFrame = ({ view: { rightCalls }, isFlip }) => {
          if (isFlip && rightCalls[0]) rig.press(0, 800 + random.int(400), { call: rightCalls[0] });
        };
        rig.until(() => rig.isOver);
        return rig.table.record.winners.includes(0);
      }).length;
    expect(wins('easy')).toBeGreaterThanOrEqual(8);
    expect(wins('hard')).toBeLessThanOrEqual(2);
  },
);

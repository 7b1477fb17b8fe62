import { expect, test } from 'vitest';
import { react } from '../../../src/games/snap/computer/reaction.js';
import { snap } from '../../../src/games/snap/rules/game.js';
import { VARIANTS } from '../../../src/games/snap/rules/options.js';
import { range } from '../../../src/lib/lists.js';
import { seededRandom } from '../../../src/lib/random.js';
import { LEVELS, type Level } from '../../../src/tables/level.js';
import { mash, MASHERS } from './mashing.js';
import { Position } from './positions.js';
import { Rig } from './rig.js';

function reactions({ state }: Position, level: Level) {
  const random = seededRandom(1);
  const view = snap.view(state, 1);
  return range(2000).flatMap(() => react(view, 1, level, random) ?? []);
}

test.each([
  ['easy', 1500, 950],
  ['normal', 1000, 650],
  ['hard', 680, 450],
] as const)('%s takes about %i ms, and never under %i', (level, median, fastest) => {
  const times = reactions(new Position(['7H', '2S|7S']).flip(), level).map(({ ms }) => ms);
  times.sort((one, other) => one - other);
  expect(Math.abs(times[times.length >> 1]! - median)).toBeLessThan(30);
  expect(times[0]).toBeGreaterThanOrEqual(fastest);
  expect(times.length).toSatisfy((count: number) => count > 1700 && count < 2000);
});

test('only easy makes the odd false call', () => {
  const counts = LEVELS.map((level) => reactions(new Position(['7H', '2S|8S']).flip(), level).length);
  expect(counts).toEqual([expect.toSatisfy((count: number) => count > 10 && count < 60), 0, 0]);
});

test('a computer knows SNAP POOL!, and sits out a lockout', () => {
  const position = () => new Position(['7H', '2S'], { variant: 'single', pool: '7D' });
  expect(new Set(reactions(position().flip(), 'hard').map(({ call }) => call))).toEqual(new Set(['pool']));
  expect(reactions(position().flip().falseCall(1), 'hard')).toEqual([]);
});

test("a computer's clock starts when Discord has confirmed the flip", () => {
  const rig = new Rig({ players: [{ name: 'Ana' }, 'hard'], cards: '7H 7S' });
  rig.line = { up: 4000, down: 100, exact: false };
  const visible = rig.toFlip(2);
  rig.until(() => rig.entries('race').length > 0);
  expect(rig.entries('race')[0]!.calls[0]!.at - visible).toBeGreaterThanOrEqual(100 + 450);
});

test.each(VARIANTS.flatMap((variant) => MASHERS.map((masher) => [variant, masher] as const)))(
  'mashing does not pay at %s: %s',
  (variant, masher) => {
    const { masherWins, masherGems, honestGems } = mash(masher, { variant }, range(20));
    expect(masherWins).toBe(0);
    expect(masherGems).toBeLessThan(honestGems / 4);
  },
);

import { describe, expect, test } from 'vitest';
import { snap } from '../../../src/games/snap/rules/game.js';
import { VARIANTS } from '../../../src/games/snap/rules/options.js';
import { range } from '../../../src/lib/lists.js';
import { optionsOf, textOf } from '../../../src/local-discord/message-parts.js';
import { idFor, optionsPageOf } from '../../support/controls.js';
import { refusal } from '../../support/english.js';
import { openWorld } from '../../support/open-world.js';
import { SnapGame } from '../../support/snap.js';
import { playFamily } from './head-starts.js';
import { Rig, type Setup } from './rig.js';
import { expectLogToReplay } from './worlds.js';

const FAMILY = [{ name: 'Ana' }, { name: 'Kit', headStart: 1500 }];

/** At a pair, with Kit 1.5 s ahead. */
function raced(times: (number | null)[], setup: Setup = {}) {
  const rig = new Rig({ variant: 'single', players: FAMILY, cards: '7H 7S 9D', ...setup });
  const shownAt = rig.toFlip(2);
  times.forEach((ms, seat) => ms !== null && rig.press(seat, ms, { delay: 300 }));
  rig.until(() => rig.entries('race').length > 0);
  return { rig, race: rig.entries('race')[0]!, settledAfter: rig.clock.now() - shownAt };
}

describe('a head start', () => {
  test.each([
    [[600, 2079], 1],
    [[600, 2080], null],
    [[600, 2120], null],
    [[600, 2121], 0],
    [[2000, 3400], 1],
    [[null, 3900], 1],
  ])('of 1.5 s gives presses after %j ms to seat %s', (times, winner) => {
    const { rig, race } = raced(times);
    expect(race.winner).toBe(winner);
    const { options, state } = rig.table.record;
    expect(snap.replay(options, 2, rig.log)).toEqual(state);
  });

  test('holds a race open only for as long as its owner could catch up', () => {
    expect(raced([600, null]).settledAfter).toBe(600 + 1500 + 20 + 350);
    expect(raced([600, 1200]).settledAfter).toBe(1200 + 300 + 350);
    expect(raced([null, 400]).settledAfter).toBe(400 + 300 + 350);
  });

  test('decides who is slowest in Irish Snap, and lengthens only its owner’s time to press', () => {
    expect(raced([900, 2200], { variant: 'irish' }).race.takers).toEqual([0]);
    expect(raced([3100, 4400], { variant: 'irish' }).race.takers).toEqual([0]);
  });

  test('sets no best time', () => {
    const { rig } = raced([600, 2000]);
    expect(snap.feats(rig.log, rig.table.record.seats).map(({ bestMs }) => bestMs)).toEqual([null, null]);
  });

  test.each(VARIANTS)('lets a child who takes 2.2 s win about half of the races at %s', (variant) => {
    const without = playFamily(0, { variant }, range(5));
    expect(without.childRaces).toBe(0);
    const { childRaces, races, falseCalls } = playFamily(1500, { variant }, range(40));
    expect([childRaces / races, falseCalls]).toEqual([expect.toSatisfy((it) => it > 0.4 && it < 0.6), 0]);
  });
});

test('the host gives a head start in the lobby, and a child wins with pictures at a gentle pace', async () => {
  const world = await openWorld();
  const [ana, kit] = world.people('Ana', 'Kit');
  const { id, message } = await world.run(ana, '/snap start variant:slapjack deck:pictures pace:gentle');
  const lobby = message!;
  expect(textOf(lobby)).toContain('When a 🐸 turns up');
  expect(idFor(await optionsPageOf(world, ana, lobby), 'head-start')).toBeUndefined();
  await world.press(kit, 'Join', lobby);
  const page = await optionsPageOf(world, ana, lobby);
  const choice = (label: string) => optionsOf(page).find((it) => it.label === label)!.value;

  const refused = await world.settled(
    world.discord.forge(kit, lobby, `head-start:${id}`, { values: [choice('Kit: 2 s head start')] }),
  );
  expect(textOf(refused.message)).toBe(refusal('host-gives-head-starts'));
  await world.choose(ana, page, choice('Ana: 0.5 s head start'));
  await world.choose(ana, page, choice('Ana: no head start'));
  await world.choose(ana, page, choice('Kit: 1.5 s head start'));
  expect(textOf(lobby).match(/.*\n.*head start$/gm)).toEqual(['👤 **Kit**\n-# 1.5 s head start']);
  await world.press(ana, 'Start', lobby);

  const game = new SnapGame(world, id, [ana, kit]);
  game.callMatches((seat) => [800, 2200][seat]!);
  await game.playUntil(() => game.text.includes('wins'));
  expect(game.text).toMatch(
    /\+100 ms\n.*Kit.*\n.*2,?200 ms\*\* · 1.5 s head start\n.*\n## 🐸 · by 100 ms\n⚡ \*\*Kit\*\* wins/,
  );
  expect(game.flips.map(({ text }) => text).join()).not.toMatch(/[♠♥♦♣]/);
  const gaps = game.flips.slice(1).map(({ at }, index) => at - game.flips[index]!.at);
  expect(gaps.length).toBeGreaterThan(0);
  expect(gaps.filter((ms) => ms < 3200 || ms > 4800)).toEqual([]);
  expectLogToReplay(world, game);
});

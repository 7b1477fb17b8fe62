import { describe, expect, test } from 'vitest';
import { MINUTE, SECOND } from '../../../src/lib/clock.js';
import { concede } from '../../support/controls.js';
import { openWorld } from '../../support/open-world.js';
import { SnapGame } from '../../support/snap.js';
import { dealt, expectLogToReplay } from './worlds.js';

test('a first game says how to play before it starts, and a second does not', async () => {
  const { world, game } = await dealt(1, 'variant:slapjack deck:short computer:easy minutes:1');
  expect(game.text).toContain('When a Jack turns up');
  await world.advance(5 * SECOND);
  const [readyAt] = [world.clock.now(), game.press(0, 'SNAP!')];
  game.callMatches();
  expect((await game.toFlip()).at - readyAt).toBe(3 * SECOND);
  expect(game.text).not.toContain('turns up');
  await game.playUntil();
  expect(game.entries('false-call').filter(({ seat }) => seat === 0)).toEqual([]);

  const [ana] = game.people;
  const texts = [];
  for (const variant of ['slapjack', 'irish']) {
    texts.push(
      JSON.stringify(
        (await world.run(ana!, `/snap start variant:${variant} computer:easy`)).message!.components,
      ),
    );
    await concede(world, ana!, '/snap stop');
  }
  expect(texts.map((text) => text.includes('first game'))).toEqual([false, true]);
});

describe('the rules', () => {
  test.each(['Rules', '/snap rules', '/help'])('opened by %s hold a game with one person', async (how) => {
    const { world, game } = await dealt(1, 'variant:slapjack deck:short computer:hard');
    const [ana] = game.people;
    await game.toMatch();
    await (how === 'Rules' ? world.press(ana!, how) : world.run(ana!, how));
    const { players } = game.state;
    await world.advance(MINUTE);
    expect([game.state.players, game.isPaused]).toEqual([players, true]);

    await world.press(ana!, how === '/help' ? 'Resume' : 'Back to the game');
    await game.toFlip();
    expect(world.sees(ana!).at(-1)).toBe(game.table);
    await concede(world, ana!, '/snap stop');
    expectLogToReplay(world, game);
  });

  test('hold no game with another person in it, and lead back to its table', async () => {
    const { world, game } = await dealt(2, 'variant:slapjack');
    const [ana] = game.people;
    await world.press(ana!, 'Rules');
    await game.toFlip();
    await world.press(ana!, 'Back to the game');
    expect([world.sees(ana!).at(-1), game.entries('pause')]).toEqual([game.table, []]);
  });
});

test.each(['Start', 'Rules'])(
  'a private note that %s left in the lobby does not lie under the game',
  async (label) => {
    const world = await openWorld();
    const [ana, ben] = world.people('Ana', 'Ben');
    const { id, message } = await world.run(ana, '/snap start');
    expect((await world.press(ben, label, message)).message.onlyFor).toBe(ben.id);
    await world.press(ben, 'Join', message);
    await world.press(ana, 'Start', message);
    expect(world.sees(ben).at(-1)).toBe(new SnapGame(world, id, [ana, ben]).table);
  },
);

test.each([
  ['comes back with the result of a race that nobody pressed in', undefined, true],
  ['is not looked for where the bot may not see the channel', 0n, false],
])('a buried table %s', async (_, permissions, found) => {
  const world = await openWorld();
  world.channel.botPermissions = permissions;
  const game = await SnapGame.start(world, world.people('Ana'), 'variant:slapjack deck:short computer:hard');
  await game.toFlip();
  world.discord.chat(game.people[0]!, world.channel, 'back soon');
  await game.playUntil(() => game.text.includes('wins'));
  expect(world.sees(null).at(-1) === game.table).toBe(found);
  expect('GET /channels/{channel_id}' in world.discord.traffic.byRoute).toBe(found);
});

import { describe, expect, test } from 'vitest';
import { MINUTE, SECOND } from '../../../src/lib/clock.js';
import { concede } from '../../support/controls.js';
import { openWorld } from '../../support/open-world.js';
import { exportOf, importText, newStore } from '../../support/sample-games.js';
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

  test('take one of the reader’s pauses in a game with others, and without one the table comes back over them', async () => {
    const { world, game } = await dealt(2, 'variant:slapjack');
    const [ana] = game.people;
    for (const left of [1, 0]) {
      await game.toFlip(({ call }) => !call);
      const rules = await world.press(ana!, 'Rules');
      await world.advance(MINUTE);
      expect(game.text).toContain(`**Ana**: pause ${2 - left} of 2`);
      expect(world.sees(ana!).at(-1)).toBe(rules.message);
      await world.press(ana!, 'Back to the game');
      expect([world.sees(ana!).at(-1) === game.table, game.isPaused]).toEqual([true, false]);
    }
    await game.toFlip(({ call }) => !call);
    await world.press(ana!, 'Rules');
    expect(game.text).toContain('Ana has no pause left');
    await game.toFlip();
    expect([world.sees(ana!).at(-1) === game.table, game.entries('pause').length]).toEqual([true, 2]);
  });
});

describe.each([40, 250])('a second tap, %i ms later', (gap) => {
  test('on Start finds its button, and does nothing', async () => {
    const { world, game } = await dealt(2, '');
    await world.advance(gap);
    const second = await world.settled(game.press(0, `start:${game.id}`));
    expect([second.outcome, game.isPaused]).toMatchObject([{ state: 'answered', type: 6 }, false]);
  });

  test('on the button that began a first game leaves its lesson up', async () => {
    const { world, game } = await dealt(1, 'computer:easy');
    await world.advance(gap);
    await world.settled(game.press(0, 'SNAP!'));
    expect(game.text).toContain('**SNAP POOL!** lights up');
  });

  test.each(['SNAP!', 'Pause', 'Rules'])('on Back to the game costs nothing on %s', async (label) => {
    const { world, game } = await dealt(2, 'variant:slapjack');
    const [ana] = game.people;
    await game.toFlip(({ number, call }) => number === 1 && !call);
    await world.advance(200);
    await world.press(ana!, 'Back to the game', (await world.run(ana!, '/gems')).message);
    await world.advance(gap);
    await world.settled(game.press(0, label));
    await game.toFlip();
    expect([game.entries('false-call'), game.entries('pause')]).toEqual([[], []]);
  });

  test('on Pause or Resume, by anybody, does not undo the first', async () => {
    const { world, game } = await dealt(2, 'variant:slapjack');
    await game.toFlip(({ call }) => !call);
    for (const paused of [true, false]) {
      for (const seat of [0, 0, 1]) {
        await world.settled(game.press(seat, `pause:${game.id}`));
        await world.advance(gap);
      }
      expect(game.isPaused).toBe(paused);
      await world.advance(SECOND);
    }
    expect(game.entries('pause')).toMatchObject([{ cause: 'asked', seat: 0 }]);
  });
});

test('a table that was just posted anew takes no false call, until it has stood a moment', async () => {
  const { world, game } = await dealt(2, 'variant:slapjack pace:gentle');
  await game.toFlip(({ number, call }) => number === 1 && !call);
  await world.run(game.people[1]!, '/snap table');
  game.pressAfter(700, 0, 'SNAP!');
  game.pressAfter(900, 1, 'SNAP!');
  await game.toFlip();
  expect(game.entries('false-call')).toMatchObject([{ seat: 1 }]);
});

test('a pause outlasts a restart and an export, and so does the count of them', async () => {
  const { world, game } = await dealt(2, 'variant:slapjack');
  await game.toFlip(({ call }) => !call);
  await world.settled(game.press(1, 'Pause'));
  const { text } = game;
  await world.restart(20 * SECOND);
  expect(game.text.split('\n').slice(0, -1)).toEqual(text.split('\n').slice(0, -1));
  const exported = exportOf(world.store);
  const copy = newStore();
  importText(copy, exported);
  expect(copy.games.find(game.id)!.state).toEqual(game.state);
  expect(() => importText(newStore(), exported.replace('"pausedBy":1', '"pausedBy":5'))).toThrow('"seats"');

  await world.settled(game.press(0, 'Resume'));
  await game.toFlip();
  await world.run(game.people[0]!, '/snap stop');
  expect(game.state.players[1]).toMatchObject({ pauses: 1 });
  expectLogToReplay(world, game);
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

describe('a buried table', () => {
  test.each([
    ['comes back within seconds, with no race and no press', undefined, 9],
    ['comes back after half a minute where the bot may not look', 0n, 35],
  ])('%s', async (_, permissions, seconds) => {
    const world = await openWorld();
    world.channel.botPermissions = permissions;
    const game = await SnapGame.start(world, world.people('Ana', 'Ben'), 'variant:single');
    await game.toFlip();
    world.discord.chat(game.people[0]!, world.channel, 'back soon');
    expect(await world.advance(seconds * SECOND, () => world.sees(null).at(-1) === game.table)).toBe(true);
    expect('GET /channels/{channel_id}' in world.discord.traffic.byRoute).toBe(permissions === undefined);
    expect(game.entries('race')).toEqual([]);
  });
});

test('the host of the game before stays host of its rematch, which anybody seated can start', async () => {
  for (const starter of [0, 1]) {
    const { world, game } = await dealt(2, '');
    const [parent, child] = game.people;
    await world.run(parent!, '/snap stop');
    const rematch = await world.press(child!, 'Rematch');
    expect(world.game(rematch).hostId).toBe(child!.id);
    await world.press(parent!, 'Join', rematch.message);
    expect(world.game(rematch).hostId).toBe(parent!.id);
    await world.press(game.people[starter]!, 'Start', rematch.message);
    expect(world.game(rematch).status).toBe('playing');
  }
});

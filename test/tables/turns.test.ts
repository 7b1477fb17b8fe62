import { describe, expect, test } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND } from '../../src/lib/clock.js';
import { buttonsOf, textOf } from '../../src/local-discord/message-parts.js';
import { refusal } from '../support/english.js';
import { concede } from '../support/controls.js';
import { openWorld, privateAnswer } from '../support/open-world.js';
import { SnarkasGame } from '../support/snarkas.js';

/** Ana is to play. */
async function twoPeople(options = '') {
  const world = await openWorld();
  const [ana, ben] = world.people('Ana', 'Ben');
  const game = await SnarkasGame.start(world, [ana, ben], options);
  await game.rig(['3', '4', '6', '7']);
  const pings = () => world.sees(null).filter((it) => it.pinged.length > 0);
  const credited = () => world.store.sql.rows('SELECT user_id AS userId, reason FROM gems ORDER BY reason');
  return { world, game, ana, ben, pings, credited };
}

describe('among people', () => {
  test('after 15 s the player in turn is pinged by a new message, which goes when they play', async () => {
    const { world, game, ana, pings } = await twoPeople();
    await world.advance(15 * SECOND - 1);
    expect(pings()).toEqual([]);
    await world.advance(1);
    expect(pings()).toMatchObject([{ pinged: [ana.id] }]);
    expect(buttonsOf(pings()[0]!)).toMatchObject([{ label: 'My hand' }]);
    await world.press(ana, 'My hand', pings()[0]);
    await game.play();
    expect(pings()).toEqual([]);
  });

  test('at the printed deadline the computer plays one card, and the seat stays', async () => {
    const { world, game, ana } = await twoPeople('turn_seconds:30');
    expect(textOf(world.table())).toContain(`<t:${world.clock.now() / SECOND + 30}:R>`);
    await world.advance(30 * SECOND - 1);
    expect(game.plays).toEqual([]);
    await world.advance(1);
    expect(game.plays).toMatchObject([{ seat: 0, by: 'computer:normal' }]);
    await game.play();
    expect(game.turn?.member).toBe(ana);
  });

  test('a turn that is shown late gets its whole time, and its deadline is corrected with the ping', async () => {
    const { world, game } = await twoPeople();
    world.discord.fault = ({ method }) =>
      method === 'PATCH' ? ((world.discord.fault = undefined), { kind: 'stall', ms: 5 * SECOND }) : undefined;
    await game.play();
    await world.advance(5 * SECOND);
    const deadline = `<t:${Math.floor(world.clock.now() / SECOND) + 60}:R>`;
    const { requests } = world.discord.traffic;
    await world.advance(15 * SECOND - 1);
    expect(world.discord.traffic.requests).toBe(requests);
    expect(textOf(world.table())).not.toContain(deadline);
    await world.advance(45 * SECOND);
    expect(textOf(world.table())).toContain(deadline);
    expect(game.plays).toHaveLength(1);
  });

  test('only a second miss in a row gives the seat to the computer, and My hand takes it back', async () => {
    const { world, game, ana } = await twoPeople();
    for (const misses of [true, false, true, true]) {
      expect(game.record.seats[0]).toMatchObject({ presence: 'here' });
      await (misses ? world.advance(MINUTE) : game.play());
      await game.play();
    }
    expect(textOf(world.table())).toContain('Ana is away');
    await world.advance(3 * SECOND);
    expect(game.plays.at(-1)).toMatchObject({ seat: 0, by: 'computer:normal' });
    await game.play();
    await world.press(ana, 'My hand');
    await world.advance(10 * SECOND);
    await game.play();
    expect(game.plays.at(-1)).toMatchObject({ seat: 0, by: ana.id });
  });

  test('the host leaves: the computer plays on, the other is host, and only they get the round', async () => {
    const { world, game, ana, ben, credited } = await twoPeople();
    await concede(world, ana, '/snarkas leave');
    expect(game.handOf(ana)).toBeUndefined();
    await game.playUntil(() => game.state.rounds.length === 1);
    expect(credited()).toEqual([{ userId: ben.id, reason: 'round 1' }]);
    await world.run(ana, '/snarkas hand');
    expect(game.handOf(ana)).toBeDefined();
    await concede(world, ana, '/snarkas stop');
    expect(game.record.status).toBe('stopped');
    expect(credited()).toHaveLength(1);
  });

  test.each([
    [12, true],
    [11, false],
  ])('a person who made %i of their 24 plays is credited: %s', async (plays, isCredited) => {
    const { world, game, ana, credited } = await twoPeople();
    await game.playUntil(() => game.state.turnNumber === plays * 2);
    await concede(world, ana, '/snarkas leave');
    await game.playUntil(() => game.state.rounds.length === 1);
    expect(JSON.stringify(credited()).includes(ana.id)).toBe(isCredited);
  });

  test('everybody walks away: the game stops by itself, keeps its round and frees the channel', async () => {
    const { world, game, ana, pings, credited } = await twoPeople('goal:150');
    await game.skip((state) => state.rounds.length === 1);
    await world.advance(5 * MINUTE);
    expect(game.record).toMatchObject({ status: 'stopped', ending: { reason: 'abandoned' } });
    expect(credited()).toHaveLength(2);
    expect(pings()).toEqual([]);
    expect(world.bot.liveTables()).toBe(0);
    expect(world.game(await world.run(ana, '/snarkas start')).status).toBe('lobby');
  });
});

describe('alone', () => {
  async function alone() {
    const world = await openWorld();
    const [ana] = world.people('Ana');
    const game = await SnarkasGame.start(world, [ana], 'computer:normal');
    await game.play();
    await world.advance(5 * SECOND);
    return { world, game, ana };
  }

  test('the computer leaves time to read each play', async () => {
    const { world, game } = await alone();
    await game.play();
    const { length } = game.plays;
    await world.advance(SECOND);
    expect(game.plays).toHaveLength(length);
    await world.advance(2 * SECOND);
    expect(game.plays).toHaveLength(length + 1);
  });

  test('nobody is hurried; an idle game is put away, and comes back as it was', async () => {
    const { world, game, ana } = await alone();
    const { state } = game;
    expect(textOf(world.table())).not.toContain('<t:');
    await world.advance(HOUR);
    expect(world.sees(null).map(textOf)).toEqual([expect.stringContaining('put away')]);
    expect(world.bot.liveTables()).toBe(0);

    await world.restart(6 * DAY);
    await world.run(ana, '/snarkas hand');
    expect(game.state).toEqual(state);
    expect(world.sees(null).map(textOf)).toEqual(
      ['moved', 'round 1'].map((it) => expect.stringContaining(it)),
    );
    await game.playUntil(() => game.state.turnNumber > state.turnNumber + 3);
    expect(game.record.status).toBe('playing');
  });

  test('the old menu of a game that was put away still plays', async () => {
    const { world, game, ana } = await alone();
    await world.advance(DAY);
    await game.play();
    expect(game.plays.at(-1)).toMatchObject({ by: ana.id });
    await world.advance(5 * SECOND);
    expect(game.turn?.member).toBe(ana);
  });

  test('after a week a game that was put away ends, without a message in the channel', async () => {
    const { world, game, ana } = await alone();
    await world.advance(7 * DAY + 2 * HOUR);
    expect(game.record.status).toBe('stopped');
    expect(world.sees(null)).toHaveLength(1);
    expect(privateAnswer(await world.run(ana, '/snarkas hand'))).toBe(refusal('no-table'));
  });
});

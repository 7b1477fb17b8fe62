import { describe, expect, test } from 'vitest';
import { Moderation } from '../../src/features/moderation/sql.js';
import { snarkas } from '../../src/games/snarkas/rules/game.js';
import { legalPlays } from '../../src/games/snarkas/rules/plays.js';
import { PLAYS_PER_ROUND } from '../../src/games/snarkas/rules/round.js';
import { DAY, HOUR, MINUTE, SECOND } from '../../src/lib/clock.js';
import { buttonsOf, textOf } from '../../src/local-discord/message-parts.js';
import type { Member, Message } from '../../src/local-discord/model.js';
import { playsOf } from '../../src/tables/verdict.js';
import { checkStore } from '../support/invariants.js';
import { openWorld } from '../support/open-world.js';
import { exportOf, importText, newStore } from '../support/sample-games.js';
import { answerPing, SlowGame, stamp } from '../support/slow-game.js';
import type { World } from '../support/world.js';

const ONE_SLOW_ROUND = '/snarkas start goal:0 turn_hours:24';

const withButton = (pings: Message[], label: string) =>
  pings.filter((ping) => buttonsOf(ping).some((it) => it.label === label));
const lostSeat = ({ pings }: SlowGame) => pings.filter(({ content }) => content.includes('missed two turns'));

function bar({ store, guild }: World, { id }: Member): void {
  const act = { guildId: guild.id, id, moderatorId: id, targetId: id, undone: false };
  new Moderation(store).act({ measure: 'bar', ...act });
}

describe('a slow lobby', () => {
  test('starts an hour after the last person joined, through a restart, and says so', async () => {
    const world = await openWorld();
    const [ana, ben, cy] = world.people('Ana', 'Ben', 'Cy');
    const opened = await world.run(ana, ONE_SLOW_ROUND);
    await world.advance(DAY - 10 * MINUTE);
    await world.press(ben, 'Join');
    await world.advance(50 * MINUTE);
    await world.press(cy, 'Join');
    expect(textOf(world.table())).toContain(`starts by itself ${stamp(world.clock.now() + HOUR)}`);
    await world.restart(MINUTE);
    await world.advance(58 * MINUTE);
    expect(world.game(opened).status).toBe('lobby');
    await world.advance(2 * MINUTE);
    const { status, state } = world.game(opened);
    expect(status).toBe('playing');
    const first = [ana, ben, cy][(state as { turn: number }).turn]!;
    expect(withButton(world.sees(null), 'My hand').at(-1)!.pinged).toEqual([first.id]);
  });

  test('starts as soon as it is full, and waits again when too few are left', async () => {
    const world = await openWorld();
    const [ana, ben, ...others] = world.people('Ana', 'Ben', 'Cy', 'Di');
    const opened = await world.run(ana, ONE_SLOW_ROUND);
    await world.press(ben, 'Join', opened.message);
    await world.press(ben, 'Leave', opened.message);
    await world.advance(2 * HOUR);
    expect(world.game(opened).status).toBe('lobby');
    for (const member of [ben, ...others]) await world.press(member, 'Join');
    expect(world.game(opened).status).toBe('playing');
  });
});

test('a round pings once for each real choice, makes the other plays at once, and tells the result', async () => {
  const world = await openWorld();
  const game = await SlowGame.open(world, ONE_SLOW_ROUND);
  const told: string[] = [];
  world.discord.on('message', (message) => message.onlyFor && told.push(textOf(message)));
  while (!game.record.ending) {
    expect(legalPlays(snarkas.view(game.state, game.state.turn)).length).toBeGreaterThan(1);
    await answerPing(world, game);
  }
  await world.restart();
  await world.advance(MINUTE);

  const chosen = game.plays.filter(({ forced }) => !forced);
  expect(chosen.length).toBeLessThan(PLAYS_PER_ROUND);
  const other = game.people.find(({ id }) => id !== chosen.at(-1)!.by)!;
  expect(game.pings.flatMap(({ pinged }) => pinged)).toEqual([...chosen.map(({ by }) => by), other.id]);
  expect(withButton(game.pings, 'Rematch')).toEqual([world.sees(null).at(-1)]);
  expect(game.pings.at(-1)!.content).toMatch(/is over\. (Ana|Ben) won/);
  expect(told.join()).toContain('your only play, so it was made for you');
  const own = chosen.filter(({ seat }) => seat === 0).length;
  expect(playsOf(world.store.games.log(game.id), 0)).toEqual({ own, all: own });
  checkStore(world.store);

  const copy = newStore();
  const text = exportOf(world.store);
  expect(() => importText(copy, text.replace(/"type": ?"play"/, '$&,"forced":true'))).toThrow(
    'has other plays',
  );
  importText(copy, text);
  expect(copy.games.log(game.id)).toEqual(world.store.games.log(game.id));
});

test('a play that was made at once neither adds to a miss nor wipes it out', async () => {
  const world = await openWorld();
  const game = await SlowGame.open(world, ONE_SLOW_ROUND);
  await game.rig(['9', '10', '10', '10'], ['1', '2', '3', '4', 'A', 'J'], ['5', '5', '6', '6', '7', '8']);
  for (const member of game.people) await world.run(member, '/snarkas hand');
  const layANumber = (plays: string[]) => plays.find((it) => /^\d$/.test(it))!;
  await game.playUntil(() => game.state.turnNumber === 8, layANumber);
  await world.advance(DAY + MINUTE);
  await answerPing(world, game);
  expect(game.plays.slice(8, 11)).toMatchObject([{ by: 'computer:normal' }, {}, { seat: 0, forced: true }]);
  expect(game.record.seats[0]).toMatchObject({ presence: 'here' });
  if (game.state.turn === 1) await answerPing(world, game);
  await world.advance(DAY + MINUTE);
  expect(game.record.seats[0]).toMatchObject({ presence: 'away' });
});

test('a barred player may finish their game, but is pinged for none of it', async () => {
  const world = await openWorld();
  const game = await SlowGame.open(world, '/snarkas start goal:0 turn_hours:1');
  const barred = game.people.find((it) => it !== game.awaited)!;
  bar(world, barred);
  await world.advance(DAY);
  expect(game.record.ending).not.toBeNull();
  expect(new Set(game.pings.flatMap(({ pinged }) => pinged))).toEqual(
    new Set(game.people.filter((it) => it !== barred).map(({ id }) => id)),
  );
});

describe('somebody who misses two turns', () => {
  /** The other player answers every ping, until the sleeper's seat is gone. */
  async function lose(world: World) {
    const game = await SlowGame.open(world, '/snarkas start goal:0 turn_hours:1');
    const sleeper = game.awaited;
    await world.advance(HOUR + MINUTE);
    const other = game.awaited;
    await answerPing(world, game);
    await world.advance(HOUR + MINUTE);
    return { game, sleeper, other };
  }

  test('is told once, until they are back, and the other is pinged after each play of the computer', async () => {
    const world = await openWorld();
    const { game, sleeper, other } = await lose(world);
    expect(game.pings.slice(-2).flatMap(({ pinged }) => pinged)).toEqual([sleeper.id, other.id]);
    await world.restart(HOUR);
    const count = game.pings.length;
    await answerPing(world, game);
    expect(game.pings.slice(count).map(({ pinged }) => pinged)).toEqual([[other.id]]);

    const [ping, ...repeats] = lostSeat(game);
    expect(repeats).toEqual([]);
    await world.press(sleeper, 'My hand', ping);
    expect(game.record.seats).toMatchObject([{ presence: 'here' }, { presence: 'here' }]);
    expect(world.sees(null)).not.toContain(ping);
  });

  test('hears of the ending, as does the last to go', async () => {
    const world = await openWorld();
    const { game, sleeper, other } = await lose(world);
    await world.advance(3 * HOUR, () => game.record.ending);
    await world.advance(10 * SECOND);
    expect(withButton(game.pings, 'Rematch').map(({ pinged }) => pinged.toSorted())).toEqual([
      [sleeper.id, other.id].sort(),
    ]);
    expect(lostSeat(game)).toHaveLength(1);
  });
});

describe('the result', () => {
  async function stopInAnOutage(world: World, game: SlowGame): Promise<void> {
    world.discord.fault = ({ route }) =>
      route.endsWith('/callback') ? undefined : { kind: 'error', status: 500 };
    await world.run(game.people[0]!, '/snarkas stop');
    expect(game.record.ending?.by).toBe(0);
  }

  test('waits out an outage and a restart, and comes once', async () => {
    const world = await openWorld();
    const game = await SlowGame.open(world, ONE_SLOW_ROUND);
    await stopInAnOutage(world, game);
    await world.advance(15 * MINUTE);
    await world.stopBot();
    world.discord.fault = undefined;
    await world.restart();
    await world.advance(MINUTE);
    await world.restart();
    await world.advance(MINUTE);
    expect(withButton(game.pings, 'Rematch').map(({ pinged }) => pinged)).toEqual([[game.people[1]!.id]]);
  });

  test('leads to one rematch, however late its button is pressed', async () => {
    const world = await openWorld();
    const game = await SlowGame.open(world, ONE_SLOW_ROUND);
    const [ana, ben] = game.people as [Member, Member];
    await world.run(ana, '/snarkas stop');
    await world.advance(10 * SECOND);
    const ping = game.pings.at(-1)!;
    const next = await world.press(ben, 'Rematch', ping);
    await world.press(ana, 'Rematch', ping);
    await world.advance(HOUR + MINUTE);
    expect(world.game(next).status).toBe('playing');
    const { message } = await world.press(ben, 'Rematch', ping);
    expect(buttonsOf(message).map(({ custom_id }) => custom_id)).toContain(`hand:${next.id}`);
    expect(world.store.games.waits.count(world.guild.id)).toBe(1);
  });

  test.each(['left', 'was erased', 'was barred since'])('is not for somebody who %s', async (what) => {
    const world = await openWorld();
    const game = await SlowGame.open(world, ONE_SLOW_ROUND);
    const ben = game.people[1]!;
    if (what === 'left')
      await world.press(ben, 'Yes, leave', (await world.run(ben, '/snarkas leave')).message);
    if (what === 'was erased')
      await world.press(ben, 'Yes, erase my data', (await world.run(ben, '/forget-me')).message);
    await world.advance(10 * SECOND);
    await stopInAnOutage(world, game);
    if (what === 'was barred since') bar(world, ben);
    world.discord.fault = undefined;
    await world.advance(MINUTE);
    expect(world.withButton(null, 'Rematch')).toBeDefined();
    expect(withButton(game.pings, 'Rematch')).toEqual([]);
  });
});

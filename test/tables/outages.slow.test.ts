import { describe, expect, test } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND } from '../../src/lib/clock.js';
import { optionsOf, textOf } from '../../src/local-discord/message-parts.js';
import type { Member, Message } from '../../src/local-discord/model.js';
import { concede } from '../support/controls.js';
import { DAILY_DEAL } from '../support/defaults.js';
import { openWorld, privateAnswer } from '../support/open-world.js';
import { SnarkasGame } from '../support/snarkas.js';
import type { World } from '../support/world.js';
import { noAnswers, testThatNothingRunsOut, unavailable } from './outages.js';

// The slow tests have the other causes.
describe('while its server is unavailable', () => testThatNothingRunsOut(unavailable));

test('a host keeps the minutes in which nobody else may start their table', async () => {
  const world = await openWorld();
  const [ana, ben] = world.people('Ana', 'Ben');
  const lobby = await world.run(ana, '/snarkas start');
  await world.press(ben, 'Join', lobby.message);
  await unavailable(world, 5 * MINUTE);
  await world.press(ben, 'Start', lobby.message);
  expect(world.game(lobby).status).toBe('lobby');
  await world.advance(2 * MINUTE + SECOND);
  await world.press(ben, 'Start', lobby.message);
  expect(world.game(lobby).status).toBe('playing');
});

test('one server’s outage moves nothing in another', async () => {
  const world = await openWorld();
  const { discord } = world;
  const other = discord.addGuild();
  const people = ['Ana', 'Ben'].map((name) => discord.addMember(other, name));
  const slow = await SnarkasGame.start(world, people, 'turn_hours:24', discord.addChannel(other));
  const lobby = await world.run(people[0]!, '/snap start', discord.addChannel(other));
  const { deadline } = slow.record.wait!;
  await unavailable(world, 11 * MINUTE);
  await world.advance(10 * SECOND);
  expect([world.game(lobby).ending?.reason, slow.record.wait!.deadline]).toEqual(['expired', deadline]);
});

test('a table that can’t be shown, and a game that was put away, are kept for reachable time', async () => {
  const world = await openWorld();
  const [ana, ben, cy] = world.people('Ana', 'Ben', 'Cy');
  const shelved = await world.run(cy, '/snarkas start computer:easy', world.discord.addChannel(world.guild));
  const game = await SnarkasGame.start(world, [ana, ben], 'turn_seconds:300');
  world.channel.botPermissions = 0n;
  await world.advance(21 * MINUTE);
  await unavailable(world, HOUR);
  expect(game.record.status).toBe('playing');
  await world.advance(10 * MINUTE);
  expect(game.record.ending?.reason).toBe('lost-channel');

  await world.restart(8 * DAY);
  await world.advance(MINUTE);
  expect(world.game(shelved).status).toBe('playing');
  await world.skip(7 * DAY);
  await world.advance(MINUTE);
  expect(world.game(shelved).ending?.reason).toBe('expired');
});

test('an ending that Discord could not take for half an hour is still shown', async () => {
  const world = await openWorld();
  const game = await SnarkasGame.start(world, world.people('Ana', 'Ben'));
  world.discord.fault = ({ route }) =>
    route.endsWith('/callback') ? undefined : { kind: 'error', status: 503 };
  await concede(world, game.people[0]!, '/snarkas stop');
  await noAnswers(world, 30 * MINUTE);
  await world.advance(2 * MINUTE);
  expect([world.withButton(null, 'Rematch'), world.bot.liveTables()]).toEqual([expect.anything(), 0]);
});

describe('the daily deal', () => {
  const begin = async (world: World, member: Member): Promise<Message> => {
    const { message } = await world.run(member, '/daily');
    await world.press(member, 'Play', message);
    return message;
  };
  const finish = async (world: World, member: Member, screen: Message): Promise<string> => {
    while (optionsOf(screen).length > 0) await world.choose(member, screen, optionsOf(screen)[0]!.value);
    return textOf(screen);
  };

  test.each([
    [13, '2 days in a row'],
    [11, null],
  ])('after a day with an outage of %i hours, the streak reads %s', async (hours, streak) => {
    const world = await openWorld({ dailyDeal: DAILY_DEAL });
    const [ana] = world.people('Ana');
    await finish(world, ana, await begin(world, ana));
    await world.skip(13 * HOUR);
    await unavailable(world, (hours / 2) * HOUR);
    await world.restart((hours / 2) * HOUR);
    await world.skip(DAY - hours * HOUR);
    const result = await finish(world, ana, await begin(world, ana));
    expect(/\d+ days in a row/.exec(result)?.[0] ?? null).toBe(streak);
  });

  test('an attempt that an outage held up is finished after midnight, and the others’ cards stay hidden', async () => {
    const world = await openWorld({ dailyDeal: DAILY_DEAL });
    const [ana, ben, cy] = world.people('Ana', 'Ben', 'Cy');
    const done = await begin(world, ben);
    await finish(world, ben, done);
    const replay = /replay:\d+/.exec(JSON.stringify(done.components))![0];
    await begin(world, ana);
    const late = await begin(world, cy);
    await world.skip(11 * HOUR);
    await world.restart(3 * HOUR);

    const { message: screen } = await world.run(ana, '/daily');
    expect(privateAnswer(await world.settled(world.discord.forge(ana, screen, replay)))).not.toContain(
      'THE FLOP',
    );
    expect(await finish(world, ana, screen)).toMatch(/#\d.* of 2/);
    expect(privateAnswer(await world.run(ana, '/daily'))).toContain('streak of 1 day');
    await world.advance(HOUR);
    expect(await finish(world, cy, late)).toContain('The day turned');
  });
});

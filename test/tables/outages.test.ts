import { describe, expect, test } from 'vitest';
import { matchesOf } from '../../src/features/tournaments/rules/tournament.js';
import type { SnapState } from '../../src/games/snap/rules/types.js';
import { DAY, HOUR, MINUTE, SECOND } from '../../src/lib/clock.js';
import { optionsOf, textOf } from '../../src/local-discord/message-parts.js';
import type { Member, Message } from '../../src/local-discord/model.js';
import { concede } from '../support/controls.js';
import { DAILY_DEAL } from '../support/defaults.js';
import { openWorld, privateAnswer } from '../support/open-world.js';
import { SnarkasGame } from '../support/snarkas.js';
import { Cup } from '../support/tournament.js';
import type { World } from '../support/world.js';

type Cause = (world: World, ms: number) => Promise<void>;

const unavailable: Cause = async (world, ms) => {
  world.discord.setAvailable(world.guild, false);
  await heard(world);
  await world.advance(ms);
  await comeBack(world);
};

const shardDown: Cause = async (world, ms) => {
  world.discord.dropGateway({ unreachable: true });
  await world.eventually(() => !world.bot.connected());
  await world.advance(ms);
  world.discord.restoreGateway();
  await world.eventually(() => world.bot.connected());
};

const noAnswers: Cause = async (world, ms) => {
  world.discord.fault = () => ({ kind: 'error', status: 503 });
  await world.advance(ms);
  world.discord.fault = undefined;
};

const CAUSES: [string, Cause][] = [
  ['its server is unavailable', unavailable],
  [
    'its server is unavailable from before a restart',
    async (world, ms) => {
      world.discord.setAvailable(world.guild, false);
      await world.restart();
      await world.advance(ms / 2);
      await world.restart();
      await world.advance(ms / 2);
      await comeBack(world);
    },
  ],
  ['its shard is down', shardDown],
  ['the bot is stopped', (world, ms) => world.restart(ms)],
  ['the machine sleeps', async (world, ms) => world.clock.jump(ms)],
  ['Discord answers no requests', noAnswers],
  [
    'the whole network is gone',
    async (world, ms) => {
      world.discord.fault = () => ({ kind: 'reset' });
      await shardDown(world, ms);
      world.discord.fault = undefined;
    },
  ],
];

async function comeBack(world: World): Promise<void> {
  world.discord.setAvailable(world.guild, true);
  await heard(world);
}

/** Events come in order, so an answer from another server shows that the earlier ones have arrived. */
function heard(world: World): Promise<unknown> {
  const { discord } = world;
  const guild = discord.addGuild();
  return world.run(discord.addMember(guild, 'Zoe'), '/gems', discord.addChannel(guild));
}

describe.each(CAUSES)('while %s', (_, outage) => {
  test('no table runs out, and afterwards each has the time that it had left', async () => {
    const world = await openWorld();
    const channel = () => world.discord.addChannel(world.guild);
    const pair = () => world.people('Ana', 'Ben');
    const open = (line: string) => world.run(pair()[0], line, channel());
    const paused = await world.startGame(pair(), '/snap start', channel());
    await world.restart();
    const lobby = await open('/snarkas start');
    const challenge = await open(`/snarkas start opponent:${pair()[1].id}`);
    const slow = await SnarkasGame.start(world, pair(), 'turn_hours:1', channel());
    const live = await SnarkasGame.start(world, pair(), '', channel());
    const racing = await world.startGame(pair(), '/snap start minutes:2', channel());
    await world.advance(10 * SECOND);
    const { deadline } = slow.record.wait!;

    await outage(world, 12 * MINUTE);
    await world.advance(30 * SECOND);
    const statuses = (...games: { id: string }[]) => games.map((it) => world.game(it).status);
    expect(statuses(lobby, challenge, paused, racing)).toEqual(['lobby', 'lobby', 'playing', 'playing']);
    expect((world.game(racing).state as SnapState).flips).toBeLessThan(30);
    expect([slow.plays, live.plays]).toEqual([[], []]);
    expect((slow.record.wait!.deadline - deadline) / MINUTE).toBeCloseTo(12, -0.6);

    await world.advance(7 * MINUTE);
    expect(statuses(lobby, challenge, paused)).toEqual(['lobby', 'lobby', 'playing']);
    await world.advance(5 * MINUTE);
    expect(statuses(lobby, challenge, paused)).toEqual(['stopped', 'stopped', 'stopped']);
    expect(live.plays.length).toBeGreaterThan(0);
  });

  test('nobody forfeits a match, and a game keeps its hour', async () => {
    const world = await openWorld();
    const cup = await Cup.start(world, 4, 'game:snarkas');
    await cup.ready(cup.called[0]!);
    await outage(world, 12 * MINUTE);
    await world.advance(50 * SECOND);
    expect(matchesOf(cup.record).map(({ result }) => result)).toEqual([null, null]);
    expect(matchesOf(cup.record)[0]!.deadline! - world.clock.now()).toBeGreaterThan(55 * MINUTE);
    await world.advance(4 * MINUTE);
    expect(cup.record.rounds[0]!.matches[1]!.result?.why).toBe('no-show');
  });

  test('a sign-up and a slow lobby outlast their last minute', async () => {
    const world = await openWorld();
    const [ana] = world.people('Ana');
    const lobby = await world.run(ana, '/snarkas start turn_hours:24', world.discord.addChannel(world.guild));
    await world.advance(DAY - HOUR);
    const cup = await Cup.signUp(world, 2);
    await world.advance(HOUR - 30 * SECOND);
    await outage(world, 8 * MINUTE);
    await world.advance(50 * SECOND);
    expect([world.game(lobby).status, cup.record.ending]).toEqual(['lobby', null]);
    expect(cup.text).toContain(`<t:${Math.floor(cup.record.deadline! / SECOND)}:R>`);
    await world.advance(10 * MINUTE);
    expect([world.game(lobby).ending?.reason, cup.record.ending?.reason]).toEqual(['expired', 'expired']);
  });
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

import { describe, expect, test } from 'vitest';
import { MINUTE, SECOND } from '../../src/lib/clock.js';
import { textOf } from '../../src/local-discord/message-parts.js';
import { Host } from '../support/host.js';
import { gather, PLACES } from '../support/places.js';
import { SnarkasGame } from '../support/snarkas.js';
import { openWorldOnTokens } from './on-tokens.js';

describe.each(PLACES)('in a %s', (place) => {
  test.each([SECOND, 20 * MINUTE])('a restart of %i ms sends nothing as the bot', async (downFor) => {
    const { world } = await openWorldOnTokens();
    const { channel, people } = gather(world.discord, place, 'Ana', 'Ben');
    const game = await SnarkasGame.start(world, people, '', channel);
    await world.restart(downFor);
    await world.advance(30 * SECOND);

    for (const member of people) await world.press(member, 'My hand', channel);
    await game.play();
    expect(game.plays).toHaveLength(1);
  });

  test('presses on a hand that is just being replaced do not remove it twice', async () => {
    const { world } = await openWorldOnTokens();
    const { channel, people } = gather(world.discord, place, 'Ana');
    const [ana] = people;
    const { id } = await world.run(ana, '/snarkas start computer:easy', channel);
    const game = new SnarkasGame(world, id, people, channel);
    await world.advance(MINUTE, () => game.turn);
    const old = (await world.press(ana, 'My hand', channel)).message;
    await world.advance(5 * SECOND);

    world.discord.press(ana, world.table(channel), 'My hand');
    world.discord.press(ana, old, 'Unseen');
    await world.press(ana, 'Hint', old);
    await world.advance(5 * SECOND);
    expect(old.deleted).toBe(true);
    expect(game.turn?.hand.deleted).toBe(false);
  });

  test('Snap that runs on one press keeps two follow-ups for what matters', async () => {
    const { world, mostFollowUps } = await openWorldOnTokens();
    const { channel, people } = gather(world.discord, place, 'Ana');
    const opened = await world.run(people[0], '/snap start computer:easy pace:gentle', channel);
    await world.advance(
      10 * MINUTE,
      () => world.withButton(null, 'Resume', channel) ?? world.game(opened).ending,
    );
    expect(mostFollowUps()).toBe(3);

    await world.restart();
    await world.advance(SECOND);
    expect(mostFollowUps()).toBe(3);
  });

  test('a table that is deleted again and again, across restarts, is posted five times and then at a press', async () => {
    const { world, mostFollowUps } = await openWorldOnTokens();
    const { channel, people } = gather(world.discord, place, 'Ana');
    await world.run(people[0], '/snarkas start computer:easy', channel);
    for (let table; (table = world.withButton(null, 'Rules', channel));) {
      world.discord.deleteMessage(table);
      await world.restart();
      await world.advance(6 * SECOND);
    }
    expect(mostFollowUps()).toBe(5);
    // Only an edit can find out that a message is gone.
    expect(new Set(world.discord.traffic.refused.splice(0).map(({ code }) => code))).toEqual(
      new Set([10008]),
    );

    await world.run(people[0], '/snarkas hand', channel);
    await world.advance(SECOND);
    expect(textOf(world.table(channel))).toContain('THE FLOP');
  });

  test('a restored backup posts nothing with a token that has been used up since', async () => {
    const { world, mostFollowUps } = await openWorldOnTokens();
    const { channel, people } = gather(world.discord, place, 'Ana');
    const host = new Host(world);
    await world.run(people[0], '/snarkas start computer:easy', channel);
    const backup = host.backup();
    for (let table; (table = world.withButton(null, 'Rules', channel));) {
      world.discord.deleteMessage(table);
      await world.restart();
      await world.advance(6 * SECOND);
    }
    expect(mostFollowUps()).toBe(5);
    world.discord.traffic.refused.length = 0;

    await host.restore(backup);
    await world.advance(6 * SECOND);
    await world.run(people[0], '/snarkas hand', channel);
    await world.advance(SECOND);
    expect(textOf(world.table(channel))).toContain('THE FLOP');
  });

  test('a post whose answer is lost counts', async () => {
    const { world, mostFollowUps } = await openWorldOnTokens();
    const { channel, people } = gather(world.discord, place, 'Ana');
    world.discord.fault = ({ method, path }) =>
      method === 'POST' && path.startsWith('/webhooks') ? { kind: 'reset', when: 'after' } : undefined;
    await world.run(people[0], '/snarkas start computer:easy', channel);
    await world.advance(MINUTE);
    expect(mostFollowUps()).toBe(5);
  });

  test('four people play to the end, though one never presses again', async () => {
    const { world } = await openWorldOnTokens();
    const { channel, people } = gather(world.discord, place, 'Ana', 'Ben', 'Cy', 'Di');
    const { id } = await SnarkasGame.start(world, people, 'goal:0', channel);
    const game = new SnarkasGame(world, id, people.slice(0, 3), channel);
    while (!game.record.ending) {
      world.discord.chat(people[1], channel, 'ha');
      await world.advance(3 * MINUTE, () => game.turn ?? game.record.ending);
      await game.play();
    }
    await world.advance(10 * SECOND);

    expect(game.record).toMatchObject({ status: 'finished', seats: [{}, {}, {}, { presence: 'away' }] });
    expect(world.withButton(null, 'Rematch', channel)).toBeDefined();
  });
});

test('once a server adds the bot, a game that is under way there goes on without tokens', async () => {
  const { world, asTheBot } = await openWorldOnTokens();
  const { channel, people } = gather(world.discord, 'strange-server', 'Ana', 'Ben');
  await SnarkasGame.start(world, people, '', channel);
  world.discord.addBot(channel.guild);
  await world.advance(20 * SECOND);

  expect(asTheBot.splice(0)).toContain(`POST /channels/${channel.id}/messages`);
  expect(world.sees(null, channel).at(-1)).toMatchObject({ repliesTo: null, pinged: [expect.any(String)] });
});

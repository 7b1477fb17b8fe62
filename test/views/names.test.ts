import { PermissionFlagsBits as Permission } from 'discord.js';
import { expect, test } from 'vitest';
import { drawableName } from '../../src/art/names.js';
import { png } from '../../src/art/png.js';
import { SECOND } from '../../src/lib/clock.js';
import { textOf } from '../../src/local-discord/message-parts.js';
import {
  distinctNames,
  listedNames,
  pictureName,
  plainName,
  plainSeatName,
  safeName,
} from '../../src/views/words.js';
import { t } from '../support/english.js';
import { openWorld } from '../support/open-world.js';
import { SnarkasGame } from '../support/snarkas.js';

test.each([
  ['@everyone', '@\u200beveryone'],
  ['<@123>', '\\<@\u200b123\\>'],
  ['**bold** _x_', '\\*\\*bold\\*\\* \\_x\\_'],
  ['# Big', '\\# Big'],
  ['- item', '\\- item'],
  ['1. item', '1\\. item'],
  ['[a](http://b)', '\\[a\\]\\(b…'],
  ['discord.gg/abc123', 'discord…'],
  ['Join Discord.com/invite/x', 'Join Discord…'],
  ['Mr.Bean AC/DC', 'Mr.Bean AC/DC'],
  ['\u3164\u2800', 'Player'],
  ['\u200d\ufe0f\u115f', 'Player'],
  ['||x|| `y` ~~z~~', '\\|\\|x\\|\\| \\`y\\` \\~\\~z\\~\\~'],
  ['a\\', 'a\\\\'],
  ['a\nb', 'ab'],
  ['\u202eabc', 'abc'],
  ['مرحبا', '\u2066مرحبا\u2069'],
  ['\u200b ', 'Player'],
  ['🙂'.repeat(32), `${'🙂'.repeat(9)}…`],
])('the name %j is written %j', (name, written) => {
  expect(safeName(t, name)).toBe(written);
});

test.each([
  ['Ana,Ben,🤖', 'Ana,Ben,Computer'],
  ['Ana,Ben,ana', 'Ana (1),Ben,ana (2)'],
  ['Ana,Ａｎａ\u200d', 'Ana (1),Ａｎａ\u200d (2)'],
  ['Ana,Ana,Ana (1)', 'Ana (2),Ana (3),Ana (1)'],
  ['Alexandria the Great,Alexandria the Small', 'Alexand…reat,Alexand…mall'],
  ['Alexandria 1 of Egypt,Alexandria 2 of Egypt', 'Alexand… (1),Alexand… (2)'],
  ['\u3164,\u2800', 'Player (1),Player (2)'],
  ['Computer,🤖,You', 'Computer (1),Computer,You (1)'],
])('at a table of %j everybody can be told apart', (names, written) => {
  const seats = names
    .split(',')
    .map((name) =>
      name === '🤖' ? ({ level: 'easy' } as const) : ({ userId: '1', name, presence: 'here' } as const),
    );
  expect(seats.map((_, seat) => plainSeatName(t, seats, seat, 12)).join()).toBe(written);
});

test('namesakes are numbered by the age of their accounts, at a table as in a list', () => {
  const people = ['10', '9'].map((userId) => ({ userId, name: 'Ana', presence: 'here' as const }));
  expect(listedNames(t, people)).toEqual(['Ana \\(2\\)', 'Ana \\(1\\)']);
  expect(plainSeatName(t, people.toReversed(), 0)).toBe('Ana (1)');
});

test.each([
  ['Ana', 'Ana'],
  ['Alexandria the Great', 'Alexandria the Small'],
  ['Alexandra 1 Smith', 'Alexandra 2 Smith'],
  ['WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW', 'WWWWWWWWWWWWWWWWWWWWWWWWWWWWWWWW'],
  ['Ana🦄', 'Ana🐸'],
])('a picture tells %s from %s, whatever room it has', (...pair) => {
  const names = distinctNames(
    t,
    pair.map((name) => ({ name })),
  );
  png(1, 1, (context) => {
    for (const room of [210, 300, 600]) {
      const [one, other] = names.map((name, side) =>
        drawableName(context, pictureName(t, [name], side, names), 36, room).replace(/[^\p{L}\p{N}]/gu, ''),
      );
      expect(one).not.toBe(other);
    }
  });
});

test('two members with one name are told apart wherever both are named', async () => {
  const world = await openWorld({ rateLimits: false });
  const pair = world.people('Ana', 'Ana');
  const shown = [(await world.run(pair[0], `/snarkas duel opponent:${pair[1].id}`)).message];
  const { message: challenge } = await world.run(pair[0], `/snap start opponent:${pair[1].id}`);
  shown.push({ ...challenge });
  await world.press(pair[1], 'Decline', challenge);
  await (await SnarkasGame.start(world, pair, 'goal:0')).playUntil();
  await world.advance(5 * SECOND);
  for (const line of ['/leaderboard', `/gems member:${pair[1].id}`, `/moderate member:${pair[1].id}`]) {
    pair[0].permissions |= Permission.ModerateMembers;
    shown.push((await world.run(pair[0], line)).message);
  }
  for (const message of shown)
    expect(textOf(message).match(/Ana \\\(\d/g)).toEqual(expect.arrayContaining(['Ana \\(1', 'Ana \\(2']));
});

test('a name is never cut inside a character, and never grows long', () => {
  for (const name of ['👨‍👩‍👧‍👦'.repeat(32), `Z${'\u0301'.repeat(300)}`, '𝕏'.repeat(32), '🇳🇴'.repeat(16)]) {
    expect(plainName(t, name).length).toBeLessThanOrEqual(40);
    expect(plainName(t, name).isWellFormed()).toBe(true);
  }
});

test('awkward names ping nobody and break no message, picture or thread', async () => {
  const world = await openWorld({ record: true, cardFaces: true });
  const people = world.people('@everyone <@&1> @here', '```<b>**_', '\u202eשלום'.repeat(6), '👨‍👩‍👧‍👦'.repeat(32));
  const game = await SnarkasGame.start(world, people, 'goal:150');
  await game.playUntil(() => game.state.rounds.length === 1);
  const { member: slow } = game.turn!;
  await world.advance(15 * SECOND);
  await world.run(people[0], '/snarkas stop');
  for (const member of people) {
    await world.run(member, '/snap start thread:true computer:easy');
    for (const line of ['/gems', '/leaderboard', '/replay']) await world.run(member, line);
  }
  await world.advance(5 * SECOND);

  const sent = people.flatMap((member) => world.discord.everSentTo(member));
  expect(new Set(sent.flatMap((message) => message.pinged))).toEqual(new Set([slow.id]));
  expect(sent.map(textOf).filter((text) => /@everyone|@here|<@&|```|\u202e/.test(text))).toEqual([]);
  expect(world.sees(null).flatMap((message) => message.attachments)).toHaveLength(2);
  expect(world.bot.liveTables()).toBe(4);
});

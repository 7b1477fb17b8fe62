import { PermissionFlagsBits as Permission } from 'discord.js';
import { describe, expect, test } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND } from '../../src/lib/clock.js';
import { range } from '../../src/lib/lists.js';
import { buttonsOf, menusOf, textOf } from '../../src/local-discord/message-parts.js';
import type { Member, Message } from '../../src/local-discord/model.js';
import { plain, sharedBot, type Server } from '../features/standings/server.js';
import { guestPageOf } from '../support/controls.js';
import { privateAnswer } from '../support/open-world.js';
import { dump, exportOf, importText, newStore } from '../support/sample-games.js';
import { bar } from './waiting.js';

const newServer = sharedBot();

const pingsOf = ({ world, channel }: Server, { id }: Member) =>
  world.sees(null, channel).filter(({ pinged }) => pinged.includes(id));
const answer = async ({ world }: Server, member: Member, label: string, message: Message) =>
  privateAnswer(await world.press(member, label, message));

describe('a challenge', () => {
  test.each([
    ['snarkas', 'table'],
    ['snarkas', 'ping'],
    ['snap', 'table'],
    ['snap', 'ping'],
  ])('to %s pings one member, who alone can accept it on the %s', async (kind, where) => {
    const server = await newServer();
    const { world, channel, ana, ben, cy } = server;
    const opened = await world.run(ana, `/${kind} start opponent:Ben`, channel);
    const [table, ping] = world.sees(null, channel) as [Message, Message];
    expect([table.pinged, ping.pinged]).toEqual([[], [ben.id]]);
    expect(ping.content).toContain('Ana challenges you');
    const message = where === 'table' ? table : ping;
    for (const other of [ana, cy])
      for (const label of ['Accept', 'Decline'])
        expect(await answer(server, other, label, message)).toContain('for somebody else');
    expect(await server.forge(cy, table, `join:${opened.id}`)).toContain('for somebody else');

    await world.press(ben, 'Accept', message);
    await world.advance(3 * SECOND);
    expect(world.game(opened)).toMatchObject({
      status: 'playing',
      seats: [{ userId: ana.id }, { userId: ben.id }],
    });
    expect(world.withButton(null, 'Accept', channel)).toBeUndefined();
    if (kind === 'snarkas')
      expect(world.handInTurn(ana, channel) ?? world.handInTurn(ben, channel)).toBeDefined();
    await server.concede(ana, `/${kind} stop`);
  });

  test('is declined, withdrawn or left to expire, and after three the member is left alone for a day', async () => {
    const server = await newServer();
    const { world, channel, ana, ben } = server;
    const ends = {
      declined: () => world.press(ben, 'Decline', channel),
      withdrawn: () => world.press(ana, 'Withdraw', channel),
      expired: () => world.advance(10 * MINUTE),
    };
    for (const [word, end] of Object.entries(ends)) {
      const table = await server.run(ana, '/snarkas start opponent:Ben');
      await end();
      await world.advance(5 * SECOND);
      expect(plain(table)).toContain(word);
      expect(pingsOf(server, ben)).toEqual([]);
    }
    await world.restart();
    expect(await server.read(ana, '/snap start opponent:Ben thread:True')).toMatch(
      /3 challenges to one member.* <t:\d+:R>/,
    );
    expect([pingsOf(server, ben), server.guild.channels.size]).toEqual([[], 1]);
    await world.advance(DAY - 10 * MINUTE);
    await server.run(ana, '/snap start opponent:Ben');
    expect(pingsOf(server, ben)).toHaveLength(1);
  });

  test('cannot be sent to one member after another without end', async () => {
    const server = await newServer();
    const { world, channel, ana } = server;
    for (const index of range(10)) {
      await server.run(ana, `/snap start opponent:${server.member(`M${index}`).id}`);
      await world.press(ana, 'Withdraw', channel);
      await world.advance(2 * SECOND);
    }
    expect(await server.read(ana, '/snap start opponent:Ben')).toContain('10 in all');
  });

  test('stays one when the button moves it to a thread', async () => {
    const server = await newServer();
    const { world, ana, ben, cy } = server;
    await server.run(cy, '/snap start');
    const refusal = await server.run(ana, '/snap start opponent:Ben pace:slow');
    const opened = await world.press(
      ana,
      buttonsOf(refusal).find((it) => it.custom_id?.startsWith('open:'))!.custom_id!,
      refusal,
    );
    expect(world.game(opened)).toMatchObject({ opponentId: ben.id, options: { pace: 'slow' } });
  });

  test('to a bot, oneself, or somebody who cannot play gets a helpful answer', async () => {
    const server = await newServer();
    const { world, channel, ana, ben, cy, di } = server;
    bar(server, cy);
    di.permissions &= ~Permission.ViewChannel;
    for (const [options, words] of [
      ['Snarkas', 'A bot can’t accept'],
      ['Ana', 'can’t challenge yourself'],
      ['Ben computer:easy', 'not both'],
      ['Cy', 'Cy can’t take a seat'],
      ['Di', 'Di can’t see this channel'],
    ])
      expect(privateAnswer(await world.run(ana, `/snarkas start opponent:${options}`, channel))).toContain(
        words,
      );
    expect(world.sees(null, channel)).toEqual([]);

    const table = await server.run(ana, '/snarkas start opponent:Ben');
    bar(server, ben);
    expect(await answer(server, ben, 'Accept', table)).toContain('barred');
  });
});

describe("a lobby's host", () => {
  test('locks it to picked members, removes a person, and opens it again', async () => {
    const server = await newServer();
    const { world, channel, ana, ben, cy, di } = server;
    const opened = await world.run(ana, '/snap start', channel);
    const lobby = opened.message;
    await world.press(ben, 'Join', lobby);
    expect(await server.forge(ben, lobby, `guests:${opened.id}`)).toContain('Only the table’s host');
    const openPage = () => guestPageOf(world, ana, lobby);
    await server.choose(ana, await openPage(), 'invite', [cy.id]);
    expect(plain(lobby)).toContain(`Only Cy may join`);
    await world.restart();
    expect(await answer(server, di, 'Join', lobby)).toContain('locked');
    await world.press(cy, 'Join', lobby);
    expect(await server.forge(cy, lobby, `unseat:${opened.id}`, [ben.id])).toContain('Only the table’s host');

    const page = await openPage();
    await server.choose(ana, page, 'unseat', cy.id);
    expect(await answer(server, di, 'Join', lobby)).toContain('locked');
    await world.press(ana, 'Let anybody join', page);
    expect(await answer(server, cy, 'Join', lobby)).toContain('has removed you');
    await world.press(di, 'Join', lobby);
    const [before] = menusOf(page);
    await server.choose(ana, page, 'invite', [cy.id]);
    expect(menusOf(page)[0]!.custom_id).not.toBe(before!.custom_id);
    await world.press(cy, 'Join', lobby);
    expect(world.game(opened).seats).toMatchObject([ana, ben, di, cy].map(({ id }) => ({ userId: id })));
    await world.press(ana, 'Start', lobby);
    expect(world.game(opened)).not.toHaveProperty('guests');
    await server.concede(ana, '/snap stop');
  });
});

test.each([
  ['a challenge', 'opponent:Ben', 'locked'],
  ['a locked lobby', 'invite', 'locked'],
  ['a lobby that somebody was removed from', 'unseat', 'locked'],
  ['an open lobby', '', 'Cy'],
])('the rematch of %s lets in whom the game did', async (_, how, expected) => {
  const server = await newServer();
  const { world, guild, channel, ana, ben, cy } = server;
  const isChallenge = how.startsWith('opponent');
  const opened = await world.run(ana, `/snarkas start ${isChallenge ? how : ''}`, channel);
  expect(plain(opened.message).includes('teams')).toBe(!isChallenge);
  await world.press(ben, isChallenge ? 'Accept' : 'Join', opened.message);
  if (how === 'unseat') await world.press(cy, 'Join', opened.message);
  if (how === 'invite' || how === 'unseat') {
    const page = await guestPageOf(world, ana, opened.message);
    await server.choose(ana, page, how, how === 'invite' ? [ben.id] : cy.id);
  }
  if (!isChallenge) await world.press(ana, 'Start', opened.message);
  await world.advance(5 * SECOND);
  await server.concede(ana, '/snarkas stop');
  await world.advance(5 * SECOND);
  const copy = newStore();
  importText(copy, exportOf(world.store, [guild.id]));
  expect(copy.games.find(opened.id)).toEqual(world.game(opened));

  const rematch = await world.press(ben, 'Rematch', channel);
  expect(plain((await world.press(cy, 'Join', rematch.message)).message)).toContain(expected);
  await world.press(ana, 'Rematch', channel);
  expect(world.game(rematch).seats).toHaveLength(expected === 'locked' ? 2 : 3);
});

test('guests and opponents travel with an export, and /forget-me erases them', async () => {
  const server = await newServer();
  const { world, guild, channel, ana, ben, cy, di } = server;
  const zed = server.member('Zed');
  await server.run(ben, '/snarkas start opponent:Zed');
  await world.press(zed, 'Decline', channel);
  const challenge = await world.run(ben, '/snarkas start opponent:Zed turn_hours:5', channel);
  const lobbies = [];
  for (const [host, options] of [
    [ana, ' turn_hours:5'],
    [cy, ''],
  ] as const) {
    await world.advance(5 * SECOND);
    const lobby = await server.run(host, `/snarkas start${options}`);
    await server.choose(host, await guestPageOf(world, host, lobby), 'invite', [zed.id]);
    lobbies.push(lobby);
  }
  const before = exportOf(world.store, [guild.id]);
  expect(before.split(zed.id)).toHaveLength(5);
  expect(exportOf(world.store, [guild.id], zed.id).split(zed.id)).toHaveLength(5);
  const copy = newStore();
  importText(copy, before);
  expect(copy.games.waits.count(guild.id)).toBe(2);
  expect(copy.games.find(challenge.id)).toEqual(world.game(challenge));

  await world.press(zed, 'Yes, erase my data', await server.run(zed, '/forget-me'));
  await world.advance(5 * SECOND);
  expect(JSON.stringify(dump(world.store))).not.toContain(zed.id);
  expect(world.game(challenge).ending?.reason).toBe('declined');
  for (const lobby of lobbies) {
    expect(await answer(server, di, 'Join', lobby)).toContain('locked');
    expect(textOf(lobby)).not.toContain(zed.id);
  }
  importText(newStore(), exportOf(world.store, [guild.id]));
});

test('/games lists the tables that await you, then your others, then the lobbies that would take you', async () => {
  const server = await newServer();
  const { world, guild, ana, ben, cy, di } = server;
  expect(await server.read(ana, '/games')).toContain('You have no table');
  const channels = range(9).map((it) => world.discord.addChannel(guild, `room${it}`));
  const open = (member: Member, options: string, index: number) =>
    world.run(member, `/snarkas start turn_hours:${options}`, channels[index]);
  await open(di, '9', 0);
  await open(ana, '9', 1);
  await open(di, '9', 1);
  await open(cy, '9 opponent:Ana', 2);
  await open(cy, '9 opponent:Ben', 3);
  const locked = (await open(cy, '9', 4)).message;
  await server.choose(cy, await guestPageOf(world, cy, locked), 'invite', [ben.id]);
  const game = world.game(await world.startGame([ana, ben], '/snarkas start turn_hours:2', channels[5]!));
  for (const index of [6, 7, 8]) await open(ben, '9', index);
  await world.advance(HOUR);

  const list = await server.run(ana, '/games');
  const rooms = () =>
    [...textOf(list).matchAll(/<#(\d+)>/g)].map(([, id]) => channels.findIndex((it) => it.id === id));
  const hersToPlay = (game.state as { turn: number }).turn === 0;
  expect(textOf(list)).toContain(`<t:${Math.floor(game.wait!.deadline / SECOND)}:R>`);
  expect(buttonsOf(list).map(({ url }) => url)).toContain(
    `https://discord.com/channels/${guild.id}/${channels[5]!.id}/${world.table(channels[5]).id}`,
  );
  const [listed, texts] = [rooms(), [textOf(list)]];
  while (buttonsOf(list).some(({ label, disabled }) => label === 'Next' && !disabled)) {
    await world.press(ana, 'Next', list);
    listed.push(...rooms());
    texts.push(textOf(list));
  }
  expect(listed).toEqual([...(hersToPlay ? [5, 2] : [2, 5]), 1, 0, 1, 6, 7, 8]);
  expect(texts.join().match(/<t:/g)).toHaveLength(8);
  expect(texts.join().split('Open lobbies').slice(1).join()).not.toMatch(/Di|Ben/);
  const here = (await world.run(ana, '/games', channels[5])).message;
  expect(await answer(server, ana, 'My hand', here)).toContain('YOUR HAND');
});

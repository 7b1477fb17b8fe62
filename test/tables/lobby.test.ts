import { PermissionFlagsBits } from 'discord.js';
import { describe, expect, test } from 'vitest';
import { MINUTE } from '../../src/lib/clock.js';
import { range } from '../../src/lib/lists.js';
import { buttonsOf, optionsOf, textOf } from '../../src/local-discord/message-parts.js';
import { playerId } from '../../src/tables/record.js';
import { TABLE_LIMITS } from '../../src/tables/registry/admission.js';
import { concede, idFor, optionsPageOf, turnTo } from '../support/controls.js';
import { refusal } from '../support/english.js';
import { openWorld, privateAnswer } from '../support/open-world.js';
import { SnarkasGame } from '../support/snarkas.js';

describe.each(['snarkas', 'snap'])('a %s lobby', (kind) => {
  const start = `/${kind} start`;

  test('seats the host, takes others, and becomes the table', async () => {
    const world = await openWorld();
    const [ana, ben, cy] = world.people('Ana', 'Ben', 'Cy');
    const opened = await world.run(ana, start);
    const lobby = opened.message;
    expect(lobby.onlyFor).toBeNull();
    expect(buttonsOf(lobby).map((it) => it.label)).toEqual([
      'Join',
      'Start',
      'Add computer',
      'Options',
      'Rules',
      'Leave',
    ]);
    expect(textOf(lobby)).toContain('**Ana** (host)');

    expect(privateAnswer(await world.press(ana, 'Start'))).toBe(refusal('too-few-players'));
    expect(privateAnswer(await world.press(ana, 'Join'))).toBe(refusal('already-seated'));
    for (const label of ['Leave', 'Add computer', 'Start'])
      expect(privateAnswer(await world.press(cy, label))).toBe(refusal('not-seated'));
    await world.press(ben, 'Join');
    expect(textOf(lobby)).toContain('**Ben**');
    expect(privateAnswer(await world.press(ben, 'Start'))).toBe(refusal('host-starts'));

    await world.press(ana, 'Start');
    expect(world.game(opened).status).toBe('playing');
    // A game without hands comes down below the private notes.
    expect(world.sees(null)).toEqual([kind === 'snap' ? world.sees(ben).at(-1) : lobby]);
    expect(textOf(world.table())).not.toContain('(host)');
  });

  test('the host walks away: after two minutes anybody seated may start', async () => {
    const world = await openWorld();
    const [ana, ben] = world.people('Ana', 'Ben');
    const opened = await world.run(ana, start);
    await world.press(ben, 'Join');
    await world.advance(2 * MINUTE);
    await world.press(ben, 'Start');
    expect(world.game(opened).status).toBe('playing');
  });

  test('the host leaves and the next person is host; the last to leave closes it', async () => {
    const world = await openWorld();
    const [ana, ben] = world.people('Ana', 'Ben');
    const opened = await world.run(ana, start);
    await world.press(ana, 'Add computer');
    await world.press(ben, 'Join');
    await world.run(ana, `/${kind} leave`);
    expect(textOf(opened.message)).toContain('**Ben** (host)');
    await world.press(ben, 'Leave');
    expect(textOf(opened.message)).toContain('Everybody left.');
    expect(buttonsOf(opened.message).map(({ label }) => label)).toEqual(['New game']);
    expect(world.bot.liveTables()).toBe(0);
  });

  test('expires after ten minutes in which the bot ran, and frees the channel', async () => {
    const world = await openWorld();
    const [ana] = world.people('Ana');
    const opened = await world.run(ana, start);
    await world.advance(6 * MINUTE);
    await world.restart(5 * MINUTE);
    await world.advance(4 * MINUTE - 1);
    expect(world.game(opened).status).toBe('lobby');
    await world.advance(1);
    expect(textOf(opened.message)).toContain('Nobody started it within 10 minutes.');
    expect(world.game(await world.run(ana, start)).status).toBe('lobby');
  });

  test("the host sets a computer's level and removes one", async () => {
    const world = await openWorld();
    const [ana, ben] = world.people('Ana', 'Ben');
    const opened = await world.run(ana, start);
    const lobby = opened.message;
    const seats = () => world.game(opened).seats.map(playerId);

    await world.press(ana, 'Add computer');
    await world.press(ana, 'Add computer');
    await world.press(ben, 'Join');
    const page = await turnTo('computer', world, ana, await optionsPageOf(world, ana, lobby));
    const choose = (label: string) =>
      world.choose(ana, page, optionsOf(page).find((it) => it.label === label)!.value);
    // A lobby that was posted before there were Options has this menu itself.
    const onLobby = async (member: typeof ana, id: string) =>
      privateAnswer(await world.settled(world.discord.forge(member, lobby, id, { values: ['1 remove'] })));
    expect(await onLobby(ben, idFor(page, 'computer')!)).toBe(refusal('host-only'));
    await choose('Make Computer 2 hard');
    const oldMenu = idFor(page, 'computer')!;
    await choose('Remove Computer 1');
    expect(seats()).toEqual([ana.id, 'computer:hard', ben.id]);

    expect(await onLobby(ana, oldMenu)).toBe(refusal('lobby-changed'));
    expect(seats()).toHaveLength(3);
  });

  test('two people take the last seat at once: one gets it, and the other is told', async () => {
    const world = await openWorld();
    const [ana, ben, cy] = world.people('Ana', 'Ben', 'Cy');
    const opened = await world.run(ana, start);
    const size = kind === 'snap' ? 6 : 4;
    while (world.game(opened).seats.length < size - 1) await world.press(ana, 'Add computer');
    world.discord.press(ben, opened.message, 'Join');
    const late = await world.settled(world.discord.press(cy, opened.message, 'Join'));
    expect(privateAnswer(late)).toBe(refusal('table-full'));
    expect(
      world
        .game(opened)
        .seats.map(playerId)
        .slice(size - 1),
    ).toEqual([ben.id]);
    expect(textOf(opened.message)).toContain('Ben');
  });

  test('a double-clicked Start deals once', async () => {
    const world = await openWorld();
    const [ana, ben] = world.people('Ana', 'Ben');
    const opened = await world.run(ana, start);
    await world.press(ben, 'Join');
    world.discord.press(ana, opened.message, 'Start');
    const second = await world.settled(world.discord.press(ana, opened.message, 'Start'));
    expect(second.outcome).toMatchObject({ type: 6 });
    expect(world.store.games.log(opened.id)).toHaveLength(1);
    expect(world.sees(ana).filter((it) => textOf(it).includes('YOUR HAND'))).toHaveLength(
      kind === 'snap' ? 0 : 1,
    );
  });

  test('a second start gets a private way back, and brings back a deleted lobby', async () => {
    const world = await openWorld();
    const [ana] = world.people('Ana');
    const opened = await world.run(ana, start);
    const again = await world.run(ana, start);
    expect(privateAnswer(again)).toContain('You already have a');
    expect(JSON.stringify(buttonsOf(again.message))).toContain(`/${world.channel.id}/${opened.message.id}`);
    expect(world.sees(null)).toHaveLength(1);

    world.discord.deleteMessage(opened.message);
    await world.run(ana, start);
    expect(textOf(world.table())).toContain('**Ana** (host)');
    await world.press(ana, 'Leave', again.message);
    expect(world.game(opened).status).toBe('stopped');
  });

  test('stop is for the host and for Manage Messages', async () => {
    const world = await openWorld();
    const [ana, ben] = world.people('Ana', 'Ben');
    const mod = world.discord.addMember(world.guild, 'Mo', {
      permissions: PermissionFlagsBits.ManageMessages,
    });
    expect(privateAnswer(await world.run(mod, `/${kind} stop`))).toBe(refusal('no-table'));
    for (const [stopper, words] of [
      [ana, 'Stopped by Ana.'],
      [mod, 'Stopped by a moderator.'],
    ] as const) {
      const opened = await world.run(ana, start);
      await world.press(ben, 'Join');
      await world.press(ana, 'Start');
      expect(privateAnswer(await world.run(ben, `/${kind} stop`))).toBe(refusal('host-stops'));
      await concede(world, stopper, `/${kind} stop`);
      expect(world.game(opened).status).toBe('stopped');
      expect(textOf(world.sees(null).at(-1)!)).toContain(words);
    }
    expect(world.bot.liveTables()).toBe(0);
  });

  test('a double-clicked Rematch opens one table, which the next player joins', async () => {
    const world = await openWorld();
    const [ana, ben, cy] = world.people('Ana', 'Ben', 'Cy');
    const opened = await world.run(ana, kind === 'snap' ? `${start} variant:irish` : `${start} goal:75`);
    await world.press(ben, 'Join');
    await world.press(ana, 'Start');
    await world.run(ana, `/${kind} stop`);
    const ending = world.withButton(null, 'Rematch')!;
    expect(privateAnswer(await world.press(cy, 'Rematch'))).toBe(refusal('not-seated'));
    const first = world.discord.press(ben, ending, 'Rematch');
    const second = await world.settled(world.discord.press(ben, ending, 'Rematch'));
    expect(second.message).toBe(ending);
    await world.press(ana, 'Rematch');
    expect(world.bot.liveTables()).toBe(1);
    expect(world.game(first)).toMatchObject({ hostId: ana.id, options: world.game(opened).options });
    expect(world.game(first).seats.map(playerId)).toEqual([ana.id, ben.id]);
    expect(textOf(first.message)).toContain('**Ana**');
  });

  test('Rematch against the computer starts at once, and only once', async () => {
    const world = await openWorld();
    const [ana] = world.people('Ana');
    await world.run(ana, `${start} computer:easy`);
    await world.run(ana, `/${kind} stop`);
    const ending = world.withButton(null, 'Rematch')!;
    const first = world.discord.press(ana, ending, 'Rematch');
    await world.settled(world.discord.press(ana, ending, 'Rematch'));
    expect(world.game(first).status).toBe('playing');
    expect(world.game(first).seats.map(playerId)).toEqual([ana.id, 'computer:easy']);
    expect(world.bot.liveTables()).toBe(1);
  });
});

test('four at Snarkas see their teams, and can try every pairing', async () => {
  const world = await openWorld();
  const [ana, ...guests] = world.people('Ana', 'Ben', 'Cy', 'Di');
  const { message } = await world.run(ana, '/snarkas start');
  for (const guest of guests) await world.press(guest, 'Join');
  const page = await optionsPageOf(world, guests[0], message);
  const partners = [];
  while (partners.length < 3) {
    partners.push(/\(host\) & \*\*(\w+)/.exec(textOf(message))?.[1]);
    await world.press(guests[0], 'Change teams', page);
  }
  expect(partners).toEqual(['Cy', 'Di', 'Ben']);
});

test('two start at once: a channel takes several Snarkas tables but one of Snap', async () => {
  const world = await openWorld();
  const [ana, ben, cy, di] = world.people('Ana', 'Ben', 'Cy', 'Di');
  const run = (member: typeof ana, line: string) => world.discord.run(member, world.channel, line);
  const opened = [run(ana, '/snarkas start'), run(ben, '/snarkas start'), run(cy, '/snap start')];
  const refused = await world.settled(run(di, '/snap start'));
  expect(opened.map((it) => world.game(it).status)).toEqual(['lobby', 'lobby', 'lobby']);
  expect(privateAnswer(refused)).toContain('already a Snap table here');
  expect(privateAnswer(await world.press(ana, 'Join', opened[1]!.message))).toBe(refusal('seated-elsewhere'));
});

test('a moderator chooses which of several tables to stop', async () => {
  const world = await openWorld();
  const [ana, ben] = world.people('Ana', 'Ben');
  const mod = world.discord.addMember(world.guild, 'Mo', { permissions: PermissionFlagsBits.ManageMessages });
  const games = [
    await SnarkasGame.start(world, [ana], 'computer:easy'),
    await SnarkasGame.start(world, [ben], 'computer:easy'),
  ];
  const { message } = await world.run(mod, '/snarkas stop');
  await world.choose(mod, message, optionsOf(message).find((it) => it.label === 'Ben, Computer')!.value);
  expect(textOf(message)).toContain('with Ben and Computer');
  await world.press(mod, 'Yes, stop', message);
  expect(games.map((game) => game.record.status)).toEqual(['playing', 'stopped']);
});

test('a moderator whose own table is elsewhere is asked before the one here is stopped', async () => {
  const world = await openWorld();
  const mod = world.discord.addMember(world.guild, 'Mo', { permissions: PermissionFlagsBits.ManageMessages });
  const own = world.game(await world.run(mod, '/snarkas start thread:true'));
  const others = await SnarkasGame.start(world, world.people('Ana', 'Ben'));
  const { message } = await world.run(mod, '/snarkas stop');
  expect(textOf(message)).toMatch(new RegExp(`with Ana and Ben[^]*Yours is in <#${own.channelId}>`));
  await world.press(mod, 'Cancel', message);
  expect(others.record.status).toBe('playing');
});

test('one person, and one server, can open only so many tables', async () => {
  const world = await openWorld();
  const [ana, ben] = world.people('Ana', 'Ben');
  const room = () => world.discord.addChannel(world.guild);
  for (const channel of range(TABLE_LIMITS.perPerson).map(room)) await world.run(ana, '/snap start', channel);
  expect(privateAnswer(await world.run(ana, '/snap start'))).toBe(refusal('too-many-for-person'));
  await world.run(ben, '/snap start');
  expect(privateAnswer(await world.press(ana, 'Join'))).toBe(refusal('too-many-for-person'));

  for (const index of range(TABLE_LIMITS.perServer - world.bot.liveTables()))
    world.discord.run(world.discord.addMember(world.guild, `P${index}`), room(), '/snarkas start');
  await world.settle();
  expect(privateAnswer(await world.run(ben, '/snap start', room()))).toBe(refusal('too-many-for-server'));
  const elsewhere = world.discord.addGuild();
  const stranger = world.discord.addMember(elsewhere, 'Cy');
  const opened = await world.run(stranger, '/snap start', world.discord.addChannel(elsewhere));
  expect(world.game(opened).status).toBe('lobby');
});

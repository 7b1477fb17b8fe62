import { PermissionFlagsBits as Permission } from 'discord.js';
import { expect, test } from 'vitest';
import { DUELS } from '../../../src/features/duels/list.js';
import { DAY, HOUR, MINUTE, SECOND } from '../../../src/lib/clock.js';
import { textOf } from '../../../src/local-discord/message-parts.js';
import type { Member } from '../../../src/local-discord/model.js';
import { connect } from '../../../src/store/database/sqlite.js';
import { openStore } from '../../../src/store/store.js';
import { restore } from '../../../src/store/transfer/restore.js';
import { checkFigures } from '../../support/invariants.js';
import { openWorld, privateAnswer } from '../../support/open-world.js';
import { exportOf, importText, newStore } from '../../support/sample-games.js';
import { play } from '../daily/players.js';
import { Match, pingsOf } from './duellists.js';

async function club() {
  const world = await openWorld({ record: true, rateLimits: false });
  const [ana, ben, cy, mo] = world.people('Ana', 'Ben', 'Cy', 'Mo');
  mo.permissions |= Permission.ManageGuild | Permission.ModerateMembers;
  world.guild.owner = mo;
  async function send(member: Member, line: string, id: string): Promise<void> {
    await world.settled(world.discord.forge(member, (await world.run(member, line)).message, id));
    await world.advance(2 * SECOND);
  }
  const scoreOf = async (): Promise<string | undefined> =>
    /\d–\d/.exec(privateAnswer(await world.run(ana, '/gems member:Ben')))?.[0];
  return { world, ana, ben, cy, send, scoreOf, moderate: (id: string) => send(mo, '/moderate', id) };
}

test('the three days stand still in an outage, and then who stopped half-way loses, and who never began does not', async () => {
  const { world, ana, ben, cy, scoreOf } = await club();
  const [begun, ignored, unplayed] = [
    await Match.open(world, ana, ben),
    await Match.open(world, ana, cy),
    await Match.open(world, ben, cy),
  ];
  const began = world.clock.now();
  for (const duel of [begun, ignored]) await duel.play(ana);
  const quitter = await begun.play(ben, { plays: 3 });

  await world.restart(2 * DAY);
  await world.advance(MINUTE);
  expect(begun.record.span.deadline).toBeGreaterThanOrEqual(began + 5 * DAY);
  expect(textOf(begun.card)).toContain(`<t:${Math.floor(begun.record.span.deadline / 1000)}:R>`);
  await world.skip(3 * DAY - HOUR);
  expect(begun.record.ending).toBeNull();
  await world.advance(2 * HOUR);

  expect(textOf(begun.card)).toContain('**Ana** wins, since the other round wasn’t finished');
  for (const { card } of [ignored, unplayed]) expect(textOf(card)).toContain('nobody wins');
  await play(world, [quitter], 1);
  expect(textOf(quitter.screen)).toContain('**Ana** wins');
  await world.restart(DAY);
  expect([ana, ben, cy].map((it) => pingsOf(world, it).length)).toEqual([2, 1, 2]);
  expect(await scoreOf()).toBe('1–0');
});

test('equal plays draw, and the result pings whoever finished first, days later and after a restart', async () => {
  const { world, ana, ben, scoreOf } = await club();
  const duel = await Match.open(world, ana, ben);
  await duel.play(ben);
  await world.skip(2 * DAY);
  await duel.play(ana);
  expect(pingsOf(world, ana)).toEqual([]);
  expect(pingsOf(world, ben).at(-1)).toContain('It is a draw');
  expect(privateAnswer(await world.press(ben, 'Compare'))).toContain('never parted');
  expect(await scoreOf()).toBeUndefined();
});

test.each([
  ['may not post', Permission.ViewChannel],
  ['can’t see the channel', 0n],
])('where the bot %s, tokens carry the pings and the score to beat', async (_, permissions) => {
  const { world, ana, ben } = await club();
  world.channel.botPermissions = permissions;
  const duel = await Match.open(world, ana, ben);
  expect(pingsOf(world, ben)).toHaveLength(1);
  await world.skip(DAY);
  await duel.play(ana);
  expect(world.sees(null).map(textOf).join()).toContain('the score to beat');
  await world.skip(DAY);
  await duel.play(ben, { habit: 1 });
  expect([ana, ben].map((it) => pingsOf(world, it).length)).toEqual([1, 1]);
  expect(duel.record.closed).toBe(true);
});

test('a deleted card comes back, and that of a deleted channel follows the next play', async () => {
  const { world, ana, ben } = await club();
  const channel = world.discord.addChannel(world.guild);
  const duel = await Match.open(world, ana, ben, channel);
  const first = await duel.play(ana, { plays: 1 });
  world.discord.deleteMessage(duel.card);
  await play(world, [first]);
  expect(textOf(world.table(channel))).toContain('the score to beat');

  world.discord.deleteChannel(channel);
  await world.settle();
  await duel.play(ben, { habit: 1, on: (await world.run(ben, '/play')).message });
  expect(world.sees(null).map(textOf)).toEqual([
    expect.stringContaining('wins the duel'),
    expect.stringContaining('your duel is over'),
  ]);
});

test('a void of either round takes the win back, a restored one returns it, and neither a hide nor a season does', async () => {
  const { world, ana, ben, cy, moderate, send, scoreOf } = await club();
  const duel = await Match.open(world, ana, ben);
  await duel.play(ana);
  await duel.play(ben, { habit: 1 });
  for (const { userId, roundId } of duel.record.sides) {
    await moderate(`moderate-void:${userId}:${roundId}:yes`);
    expect(await scoreOf()).toBeUndefined();
    expect(privateAnswer(await world.press(ana, 'Compare', duel.card))).toContain('voided');
    checkFigures(world.store);
    await moderate(`moderate-void:${userId}:${roundId}:undo`);
    expect(await scoreOf()).toBe('1–0');
  }
  await moderate(`moderate:${ben.id}:hide`);
  await send(world.guild.owner!, '/settings', 'settings-season:2');
  expect(await scoreOf()).toBe('1–0');

  const open = await Match.open(world, ana, cy);
  await open.play(ana);
  await moderate(`moderate-void:${ana.id}:${open.record.sides[0].roundId}:yes`);
  expect(textOf(open.card)).toContain('counts for nothing');
});

test('a bar or an erasure calls off every duel that waits for that person', async () => {
  const { world, ana, ben, cy, moderate, send } = await club();
  const barred = await Match.open(world, ana, cy);
  const hand = await barred.play(cy, { plays: 1 });
  await moderate(`moderate:${cy.id}:bar`);
  await play(world, [hand], 1);
  for (const message of [barred.card, hand.screen]) expect(textOf(message)).toContain('called off');
  expect(privateAnswer(await world.press(ana, 'New duel', barred.card))).toContain('can’t be challenged');
  expect(privateAnswer(await world.press(cy, 'New duel', barred.card))).toContain('barred you');

  const [di] = world.people('Di');
  const duels = [await Match.open(world, ana, ben), await Match.open(world, ben, di)];
  await duels[0]!.play(ana);
  await send(ben, '/forget-me', 'forget:yes');
  await world.eventually(() => world.store.erasures.underWay(world.guild.id).length === 0);
  await world.advance(2 * SECOND);
  for (const { card } of duels) expect(textOf(card)).toMatch(/Anonymous[^]*called off/);
  expect(pingsOf(world, ana)).toEqual([expect.stringContaining('called off')]);
  expect(exportOf(world.store)).not.toMatch(new RegExp(`${ben.id}|Ben`));
});

test('a restore gives nobody a second go at cards that they have seen, and an import brings the result back', async () => {
  const { world, ana, ben, cy, scoreOf } = await club();
  const [duel, untouched] = [await Match.open(world, ana, ben), await Match.open(world, ana, cy)];
  await duel.play(ana);
  const halfPlayed = await Match.open(world, ben, cy);
  const goesOn = await halfPlayed.play(cy, { plays: 1 });
  await untouched.play(cy, { plays: 1 });
  const backup = `${world.databasePath}.backup`;
  world.store.backup(backup);
  await play(world, [goesOn], 20);
  await duel.play(ben, { habit: 1 });
  const later = exportOf(world.store);

  await world.stopBot();
  const db = connect(backup);
  restore(
    {
      backup: db,
      database: world.databasePath,
      copies: [],
      withErasedServers: false,
      now: world.clock.now(),
    },
    world.modules,
  );
  db.close();
  await world.startBot();
  expect([duel, halfPlayed, untouched].map((it) => it.record.ending)).toEqual([
    'called-off',
    'called-off',
    null,
  ]);

  await world.stopBot();
  const store = openStore(world.databasePath, world.modules);
  importText(store, later);
  store.close();
  await world.startBot();
  expect(duel.record.ending).toBe('played');
  expect(await scoreOf()).toBe('1–0');
});

test('of two rounds that an import brings together for one side, the stored one counts', async () => {
  const { world, ana, ben } = await club();
  const duel = await Match.open(world, ana, ben);
  await duel.play(ana);
  const { roundId } = duel.record.sides[0];
  const text = exportOf(world.store);
  const copy = newStore();
  importText(copy, text);
  importText(copy, text.replaceAll(roundId!, '12345'));
  expect(DUELS.get(copy, duel.record)).toEqual(duel.record);
  expect([roundId!, '12345'].map((id) => copy.games.find(id)?.superseded)).toEqual([undefined, true]);
});

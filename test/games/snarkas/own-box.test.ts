import { expect, test } from 'vitest';
import { USUAL_BOX, type Box } from '../../../src/games/snarkas/rules/box.js';
import { MINUTE } from '../../../src/lib/clock.js';
import { buttonsOf, textOf } from '../../../src/local-discord/message-parts.js';
import { PermissionFlagsBits as Permission } from 'discord.js';
import { boxPageOf, enterBox, setBox } from '../../support/box.js';
import { openWorld, privateAnswer } from '../../support/open-world.js';
import { CLUB, exportOf, importText, newStore, playSnarkas } from '../../support/sample-games.js';
import { SnarkasGame } from '../../support/snarkas.js';
import type { World } from '../../support/world.js';

const OURS: Box = { '2': [1, 2], '7': [2, 4], '10': [4, 1], Z: [3, 5] };

const plain = (message: Parameters<typeof textOf>[0]) =>
  textOf(message)
    .replace(/\*\*/g, '')
    .replace(/\u00a0/g, ' ');
const managerIn = ({ discord, guild }: World) =>
  discord.addMember(guild, 'Mo', { permissions: Permission.ManageGuild });
const settingsIn = (text: string) =>
  (JSON.parse(text) as { settings: { snarkas: { gems?: unknown } }[] }).settings[0]!.snarkas;

test('a manager enters a box by menus, sees it whole, and goes back to the usual one', async () => {
  const world = await openWorld();
  const mo = managerIn(world);
  const page = await boxPageOf(world, mo);
  expect(buttonsOf(page).at(-1)).toMatchObject({ label: 'Use the usual box', disabled: true });
  await enterBox(world, mo, page, OURS);
  expect(settingsIn(exportOf(world.store)).gems).toEqual(OURS);
  expect(plain(page)).toContain(
    '> 1: – · 2: 1×2💎 · 3: –\n> 4: – · 5: – · 6: –\n> 7: 2×4💎 · 8: – · 9: –\n> 10: 4×1💎 · ZAP: 3×5💎',
  );
  expect(plain(page)).toContain('the cards carry 29💎');
  expect(privateAnswer(await world.run(mo, '/settings'))).toContain('This server’s own box');

  await world.press(mo, 'Use the usual box', page);
  await world.press(mo, 'Cancel', page);
  expect(settingsIn(exportOf(world.store)).gems).toEqual(OURS);
  await world.press(mo, 'Use the usual box', page);
  await world.press(mo, 'Use the usual box', page);
  expect(settingsIn(exportOf(world.store))).not.toHaveProperty('gems');

  setBox(world, OURS);
  await enterBox(world, mo, await boxPageOf(world, mo), USUAL_BOX);
  expect(settingsIn(exportOf(world.store))).not.toHaveProperty('gems');
});

test('only a manager changes it, and only to what the menus offer', async () => {
  const world = await openWorld();
  const [ana] = world.people('Ana');
  const mo = managerIn(world);
  const page = await boxPageOf(world, mo);
  const send = async (member: typeof mo, id: string, value: string, on = page) =>
    textOf(
      (await world.settled(world.discord.forge(member, on, `equipment-set:${id}`, { values: [value] })))
        .message,
    );
  for (const [id, value] of Object.entries({
    'snarkas:A:copies': '1',
    'snarkas:7:copies': '5',
    'snarkas:1:gems': '0',
    'snarkas:7:gems': '2',
    'snap:1:gems': '2',
  }))
    expect(await send(mo, id, value)).toContain('nothing was changed');
  expect(await send(ana, 'snarkas:7:copies', '1', (await world.run(ana, '/help')).message)).toContain(
    'Manage Server',
  );
  expect(world.store.settings.get(world.guild.id).snarkas).not.toHaveProperty('gems');
});

test('a lobby names the box, and keeps it through a change, its options and a restart, as its rules do', async () => {
  const world = await openWorld();
  const [ana, ben] = world.people('Ana', 'Ben');
  setBox(world, OURS);
  const opened = await world.run(ana, '/snarkas start');
  expect(textOf(opened.message)).toContain('This server’s own box');
  setBox(world, undefined);
  const { message: options } = await world.press(ana, 'Options', opened.message);
  await world.choose(ana, options, '75');
  await world.restart();
  await world.press(ben, 'Join');
  await world.press(ana, 'Start');
  expect(world.game(opened).state).toMatchObject({ options: { goal: 75, gems: OURS } });

  const gemPage = async (tableId: string) =>
    plain((await world.settled(world.discord.forge(ana, options, `help:${tableId}:snarkas:3`))).message);
  expect(await gemPage(opened.id)).toContain(
    'has 29💎:\n- 1💎 on 10 (all four)\n- 2💎 on 2 (1 of 4)\n- 4💎 on 7 (2 of 4)\n- 5💎 on ZAP (3 of 4)',
  );
  expect(await gemPage('')).toContain(
    'has 13💎:\n- 1💎 on 1 (all four), ZAP (all four)\n- 2💎 on 2 (1 of 4)',
  );
});

test('its faces are uploaded once for all tables, again after a failure, and a deck is text until it is whole', async () => {
  const world = await openWorld({ cardFaces: true });
  const { discord } = world;
  const usual = discord.emoji.size;
  let uploads = 0;
  discord.fault = ({ method, route }) =>
    method === 'POST' && route.endsWith('/emojis') && ++uploads === 3
      ? { kind: 'error', status: 403 }
      : undefined;
  const start = (name: string) =>
    SnarkasGame.start(world, world.people(name), 'computer:easy', discord.addChannel(world.guild));
  const hasFaces = (game: SnarkasGame) => textOf(game.handOf(game.people[0]!)!).includes('<:');
  const before = await start('Ana');
  setBox(world, OURS);
  const games = [before, await start('Ben'), await start('Cy')];
  expect(games.map(hasFaces)).toEqual([true, false, false]);

  await world.advance(MINUTE);
  for (const game of games) await game.play();
  expect(games.map(hasFaces)).toEqual([true, true, true]);
  expect([...discord.emoji.values()].slice(usual).map(({ name }) => name)).toEqual([
    'one_with_no_gems',
    'seven_with_4_gems',
    'ten_with_1_gem',
    'Zap_with_no_gems',
    'Zap_with_5_gems',
  ]);
  expect(uploads).toBe(6);
});

test('an import takes the box of the side with the later game, the usual one too', () => {
  const [old, recent] = [newStore(), newStore()];
  playSnarkas(old, 1, { plays: 2 });
  playSnarkas(recent, 2, { plays: 2 });
  old.settings.change(CLUB, { snarkas: { gems: OURS } });
  recent.settings.change(CLUB, { snarkas: { goal: 75 } });
  importText(recent, exportOf(old));
  expect(settingsIn(exportOf(recent))).not.toHaveProperty('gems');
  importText(old, exportOf(recent));
  expect(settingsIn(exportOf(old))).toEqual(settingsIn(exportOf(recent)));
});

test('an import that spells the usual box out leaves it out of the settings', () => {
  const [source, copy] = [newStore(), newStore()];
  source.settings.change(CLUB, { snarkas: { gems: OURS } });
  importText(copy, exportOf(source).replace(JSON.stringify(OURS), JSON.stringify(USUAL_BOX)));
  expect(settingsIn(exportOf(copy))).not.toHaveProperty('gems');
});

test.each([
  ['no state', () => undefined],
  ['its state', (state: object) => state],
  ['a state that has it too', (state: object, options: object) => ({ ...state, options })],
])('an imported game that spells the usual box out, with %s, is stored without it', (_, stateOf) => {
  const [source, copy] = [newStore(), newStore()];
  playSnarkas(source, 1);
  const file = JSON.parse(exportOf(source)) as { games: [{ options: object; state: object }] };
  const options = { ...file.games[0].options, gems: USUAL_BOX };
  const game = { ...file.games[0], options, state: stateOf(file.games[0].state, options) };
  importText(copy, JSON.stringify({ ...file, games: [game] }));
  expect(JSON.parse(exportOf(copy))).toEqual(file);
});

test.each([
  [{ A: [1, 1] }, 'gems: only "1" to "10" and "Z" can carry gems, not "A"'],
  [{ 7: [5, 1] }, 'gems.7[0]: expected how many copies carry gems, from 1 to 4 (found 5)'],
  [{ 7: [0, 1] }, 'gems.7[0]: expected how many copies carry gems, from 1 to 4 (found 0)'],
  [{ Z: [1, 1.5] }, 'gems.Z[1]: expected the gems on each copy, from 1 to 5 (found 1.5)'],
  [{ Z: [1, 1, 1] }, 'gems.Z: expected [copies, gems], such as [1, 3]'],
  [{ Z: 3 }, 'gems.Z: expected [copies, gems], such as [1, 3] (found 3)'],
  [null, 'gems: expected object (found null)'],
])('an import refuses the box %j', (gems, cause) => {
  const source = newStore();
  playSnarkas(source, 1, { plays: 2 });
  source.settings.change(CLUB, { snarkas: { goal: 75 } });
  const file = JSON.parse(exportOf(source)) as { settings: [object]; games: [{ options: object }] };
  const refusalOf = (change: object) => () => importText(newStore(), JSON.stringify({ ...file, ...change }));
  expect(refusalOf({ settings: [{ ...file.settings[0], snarkas: { gems } }] })).toThrow(
    `settings[0].snarkas.${cause}`,
  );
  expect(refusalOf({ games: [{ ...file.games[0], options: { gems } }] })).toThrow(
    `games[0].options.${cause}`,
  );
});

import { ComponentType, PermissionFlagsBits as Permission } from 'discord.js';
import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE } from '../../src/lib/clock.js';
import { buttonsOf, flatten, menusOf } from '../../src/local-discord/message-parts.js';
import { plain, sharedBot } from '../features/standings/server.js';
import { guestPageOf, idFor, optionsPageOf } from '../support/controls.js';
import { refusal } from '../support/english.js';
import { exportOf, importText, newStore } from '../support/sample-games.js';

const newServer = sharedBot();

test.each([
  ['snarkas', 'goal', 75, 'First to 75 gems'],
  ['snap', 'variant', 'irish', 'Irish Snap'],
])('the host of a %s lobby changes its %s, and those seated see that', async (kind, name, value, label) => {
  const server = await newServer();
  const { world, guild, channel, ana, ben, cy } = server;
  const opened = await world.run(ana, `/${kind} start`, channel);
  const lobby = opened.message;
  const id = `option:${opened.id}:${name}`;
  await world.press(ben, 'Join', lobby);
  const page = await optionsPageOf(world, ana, lobby);
  expect(page.onlyFor).not.toBeNull();
  expect(await server.forge(ana, page, id, ['nonsense'])).toContain(refusal('options-changed'));
  await server.choose(ana, page, id, String(value));
  expect(plain(lobby)).toContain(`Changed by the host: ${label}`);
  const copy = newStore();
  importText(copy, exportOf(world.store, [guild.id]));
  expect(copy.games.find(opened.id)).toEqual(world.game(opened));

  const bens = await optionsPageOf(world, ben, lobby);
  expect([plain(bens), menusOf(bens)]).toEqual([expect.stringContaining(refusal('host-sets-options')), []]);
  expect(await server.forge(ben, lobby, id, [String(value)])).toContain(refusal('host-sets-options'));
  expect(plain(await optionsPageOf(world, cy, lobby))).toBe(refusal('not-seated'));

  await world.press(ana, 'Start', lobby);
  expect(world.game(opened).options).toMatchObject({ [name]: value });
  expect(await server.forge(ana, page, id, [String(value)])).toBe(refusal('already-started'));
  await server.concede(ana, `/${kind} stop`);
});

test.each(['snarkas', 'snap'])(
  'a %s lobby has two rows of three buttons, however many sit there',
  async (kind) => {
    const { world, channel, ana } = await newServer();
    const { message } = await world.run(ana, `/${kind} start`, channel);
    for (let seats = 1; seats <= (kind === 'snap' ? 6 : 4); seats++) {
      if (seats > 1) await world.press(ana, 'Add computer', message);
      const rows = flatten(message.components).filter(({ type }) => type === ComponentType.ActionRow);
      expect([rows.length, buttonsOf(message).length, menusOf(message).length]).toEqual([2, 6, 0]);
    }
  },
);

test('a lobby that is made slow waits a day, and one that is made live again has its ten minutes', async () => {
  const server = await newServer();
  const { world, guild, channel, ana } = server;
  const opened = await world.run(ana, '/snarkas start', channel);
  const hours = async (value: string) =>
    server.choose(
      ana,
      await optionsPageOf(world, ana, world.table(channel)),
      `option:${opened.id}:turn_hours`,
      value,
    );
  await hours('24');
  expect(world.game(opened).wait?.deadline).toBe(world.clock.now() + DAY);
  await world.advance(2 * HOUR);
  expect([world.game(opened).status, world.store.games.waits.count(guild.id)]).toEqual(['lobby', 1]);

  await hours('0');
  expect(world.game(opened).options).not.toHaveProperty('turn_hours');
  expect(world.store.games.waits.count(guild.id)).toBe(0);
  await world.advance(5 * MINUTE);
  await world.restart();
  await world.advance(4 * MINUTE);
  expect(world.game(opened).status).toBe('lobby');
  await world.advance(2 * MINUTE);
  expect(world.game(opened).ending?.reason).toBe('expired');
});

test('a lobby stays live where the bot may not post, and a challenge keeps its options', async () => {
  const server = await newServer();
  const { world, guild, channel, ana, ben } = server;
  const challenge = await world.run(ben, '/snarkas start opponent:Cy', channel);
  expect(await server.forge(ben, challenge.message, `options:${challenge.id}`)).toBe(
    refusal('challenge-stands'),
  );

  guild.botPermissions &= ~Permission.SendMessages;
  const opened = await world.run(ana, '/snarkas start', channel);
  const page = await optionsPageOf(world, ana, opened.message);
  await server.choose(ana, page, `option:${opened.id}:turn_hours`, '24');
  expect(plain(page)).toMatch(/stays live.*View Channel or Send Messages\./);
  expect(world.game(opened).options).not.toHaveProperty('turn_hours');
});

test('the menu of members has a new id after each use, and Back leads to the options', async () => {
  const server = await newServer();
  const { world, channel, ana, ben } = server;
  const page = await guestPageOf(world, ana, await server.run(ana, '/snarkas start'));
  const ids = [idFor(page, 'invite')];
  await server.choose(ana, page, 'invite', [ben.id]);
  ids.push(idFor(page, 'invite'));
  await world.press(ana, 'Let anybody join', channel);
  expect(new Set([...ids, idFor(page, 'invite')]).size).toBe(3);
  await world.press(ana, 'Back', page);
  expect(idFor(page, 'option')).toBeDefined();
});

test('a slow lobby stays slow while somebody in it sits at a live table there', async () => {
  const server = await newServer();
  const { world, channel, ana } = server;
  const slow = await world.run(ana, '/snarkas start turn_hours:24', channel);
  await world.run(ana, '/snap start', channel);
  const page = await optionsPageOf(world, ana, slow.message);
  await server.choose(ana, page, `option:${slow.id}:turn_hours`, '0');
  expect(plain(page)).toContain(refusal('busy-for-live'));
  expect(world.game(slow).options).toHaveProperty('turn_hours', 24);
});

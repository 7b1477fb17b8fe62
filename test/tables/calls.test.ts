import { PermissionFlagsBits as Permission } from 'discord.js';
import { expect, test } from 'vitest';
import { HOUR, MINUTE, SECOND } from '../../src/lib/clock.js';
import { textOf } from '../../src/local-discord/message-parts.js';
import { sharedBot } from '../features/standings/server.js';
import { bar, watchPings } from './waiting.js';

const newServer = sharedBot();

test('a host is pinged for a join only after looking away, and not again for coming and going', async () => {
  const server = await newServer();
  const { world, channel, ana, ben, cy } = server;
  const pings = watchPings(server);
  const opened = await world.run(ana, '/snarkas start', channel);
  const comeAndGo = async () => {
    for (const label of ['Join', 'Leave']) await world.press(ben, label, opened.message);
    await world.advance(5 * SECOND);
  };
  await comeAndGo();
  await world.advance(2 * MINUTE);
  await world.press(ana, 'Options', opened.message);
  await comeAndGo();
  expect(pings()).toEqual([]);

  await world.advance(2 * MINUTE);
  await comeAndGo();
  await comeAndGo();
  await world.restart();
  await comeAndGo();
  expect(pings()).toEqual(['Ana']);

  await world.press(ana, 'Options', opened.message);
  await world.advance(2 * MINUTE);
  await world.press(cy, 'Join', opened.message);
  expect(pings()).toEqual(['Ana', 'Ana']);
  const ping = world.sees(null, channel).at(-1)!;
  expect(textOf(ping)).toContain('Cy');
  expect(textOf((await world.press(ana, 'Start', ping)).message)).toContain('YOUR HAND');
  expect(world.sees(null, channel)).not.toContain(ping);
  await server.concede(ana, '/snarkas stop');
});

test("a slow lobby's host is pinged after hours, and three times at most", async () => {
  const server = await newServer();
  const { world, channel, ana, ben } = server;
  const pings = watchPings(server);
  await server.run(ana, '/snarkas start turn_hours:24');
  for (let visit = 0; visit < 5; visit++) {
    await world.advance(2 * HOUR);
    for (const label of ['Join', 'Leave']) await world.press(ben, label, world.table(channel));
  }
  expect(pings()).toEqual(['Ana', 'Ana', 'Ana']);
  await server.concede(ana, '/snarkas stop');
});

test('Rematch pings those whom it awaits once, though not the barred, even where the bot may not post', async () => {
  const server = await newServer();
  const { world, guild, channel, ana, ben, cy } = server;
  guild.botPermissions &= ~Permission.SendMessages;
  await server.snarkas([ana, ben, cy]);
  await server.concede(ana, '/snarkas stop');
  await world.advance(5 * SECOND);
  const ending = world.withButton(null, 'Rematch', channel)!;
  bar(server, cy);
  const pings = watchPings(server);
  const first = await world.press(ana, 'Rematch', ending);
  await world.restart();
  await world.press(ben, 'Join', world.sees(null, channel).at(-1)!);
  expect(world.game(first).seats).toHaveLength(2);
  for (const member of [ben, ana]) await world.press(member, 'Leave', world.table(channel));
  await world.advance(5 * SECOND);
  expect(world.game(await world.press(ana, 'Rematch', ending)).status).toBe('lobby');
  expect(pings()).toEqual(['Ben']);
});

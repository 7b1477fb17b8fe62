import { PermissionFlagsBits } from 'discord.js';
import { expect, test } from 'vitest';
import { MINUTE } from '../../src/lib/clock.js';
import { optionsOf } from '../../src/local-discord/message-parts.js';
import { plain, sharedBot } from '../features/standings/server.js';

const newServer = sharedBot();

test.each(['snarkas', 'snap'])(
  'every screen of a voided game of %s says so, and names no winner',
  async (kind) => {
    const server = await newServer();
    const { world, ana, ben, cy } = server;
    ana.permissions |= PermissionFlagsBits.ModerateMembers;
    const game =
      kind === 'snap'
        ? await server.snap([ben, cy], 'minutes:1')
        : await server.snarkas([ben], 'computer:easy');
    if ('skip' in game) await game.skip();
    else {
      for (const member of [ben, cy, ben, cy, ben]) await server.winRace(game, member);
      await server.concede(cy, '/snap leave');
      await world.advance(MINUTE);
    }
    const page = await server.run(ana, `/moderate member:${ben.id}`);
    const open = async (id: string) => (await world.settled(world.discord.forge(ana, page, id))).message;
    const screens = async () => [
      optionsOf(await server.run(ana, '/replay'))[0]!.description,
      optionsOf(await open(`moderate-games:${ben.id}`)).find(({ value }) => value === game.id)!.description,
      plain(await open(`replay-step:${game.id}:last:9999`)),
      plain(await open(`moderate-void:${ben.id}:${game.id}`)),
    ];
    const WIN = /🏆|· \S+ won \S*\s?· \S+ (now|minute)/;
    const before = await screens();
    for (const screen of before) expect(screen).toMatch(WIN);

    await open(`moderate-void:${ben.id}:${game.id}:yes`);
    for (const screen of await screens()) {
      expect(screen).toMatch(/voided/);
      expect(screen).not.toMatch(WIN);
    }
    if (kind === 'snarkas') expect(plain(await open(`review:${game.id}`))).toContain('voided');

    await open(`moderate-void:${ben.id}:${game.id}:undo`);
    expect(await screens()).toEqual(before);
  },
);

import { ComponentType } from 'discord.js';
import { expect, test } from 'vitest';
import { textOf } from '../../src/local-discord/message-parts.js';
import { playerId } from '../../src/tables/record.js';
import { openWorld } from '../support/open-world.js';
import { SnarkasGame } from '../support/snarkas.js';

test('a rematch keeps partners together across a restart, and says whom it waits for', async () => {
  const world = await openWorld();
  const people = world.people('Ana', 'Ben', 'Cy', 'Di');
  const [ana, ben, cy, di] = people;
  const game = await SnarkasGame.start(world, people);
  await world.settled(world.discord.forge(ana, game.handOf(ana)!, `stop:${game.id}:yes`));
  const opened = await world.press(di, 'Rematch');
  expect(textOf(opened.message)).toMatch(/Rematch · Snarkas[^]*Waiting for Ana, Ben and Cy to join/);
  // Where Rematch was, there is no button.
  expect(opened.message.components.at(-1)!.type).toBe(ComponentType.TextDisplay);
  expect(textOf(opened.message)).toContain('no timer');

  await world.restart();
  await world.press(ben, 'Rematch');
  expect(textOf(world.table())).toMatch(/-# 60 s a turn[^]*Waiting for Ana and Cy/);
  await world.press(cy, 'Join');
  await world.press(ana, 'Rematch');
  expect(world.game(opened).seats.map(playerId)).toEqual(people.map(({ id }) => id));
  expect(world.game(opened).hostId).toBe(ana.id);
  expect(world.bot.liveTables()).toBe(1);
});

test('a host who comes back is host again', async () => {
  const world = await openWorld();
  const [ana, ben] = world.people('Ana', 'Ben');
  const game = await SnarkasGame.start(world, [ana, ben]);
  await world.settled(world.discord.forge(ana, game.handOf(ana)!, `quit:${game.id}:yes`));
  expect(game.record.hostId).toBe(ben.id);
  await world.restart();
  await world.press(ana, 'My hand', world.table());
  expect(game.record.hostId).toBe(ana.id);
});

import { expect, test } from 'vitest';
import { MINUTE } from '../../src/lib/clock.js';
import { buttonsOf, textOf } from '../../src/local-discord/message-parts.js';
import { openWorld, privateAnswer } from '../support/open-world.js';
import { SnarkasGame } from '../support/snarkas.js';

test('My hand on a neighbour’s table leads to one’s own, or to a new one', async () => {
  const world = await openWorld();
  const [ana, ben, cy] = world.people('Ana', 'Ben', 'Cy');
  const own = await SnarkasGame.start(world, [ana], 'computer:easy');
  await SnarkasGame.start(world, [ben], 'computer:easy');
  const neighbours = world.table();
  expect((await world.press(ana, 'My hand', neighbours)).message).toBe(own.handOf(ana));

  const refused = await world.press(cy, 'My hand', neighbours);
  const opened = await world.press(cy, 'Open a table', refused.message);
  await world.run(ana, '/gems');
  world.discord.chat(ben, world.channel, 'hello');
  await world.run(cy, '/snarkas hand');
  expect(buttonsOf(world.sees(cy).at(-1)!)).toContainEqual(
    expect.objectContaining({ custom_id: `join:${opened.id}` }),
  );
  await world.press(
    ana,
    'My hand',
    world.sees(ana).findLast(({ onlyFor }) => onlyFor),
  );
  expect(world.sees(ana).at(-1)).toBe(own.handOf(ana));
});

test('/snarkas hand finds a game elsewhere, even put away, and takes no seat that was left', async () => {
  const world = await openWorld();
  const [ana, ben] = world.people('Ana', 'Ben');
  const other = world.discord.addChannel(world.guild, 'other');
  await SnarkasGame.start(world, [ana], 'computer:easy', other);
  await world.advance(11 * MINUTE);
  const left = await SnarkasGame.start(world, [ana, ben]);
  await world.settled(world.discord.forge(ana, left.handOf(ana)!, `quit:${left.id}:yes`));
  expect(privateAnswer(await world.run(ana, '/snarkas hand'))).toContain(`<#${other.id}>`);
  expect(left.record.seats[0]).toMatchObject({ presence: 'left' });
});

test('a taken channel offers the same game in a thread, and a double tap opens one', async () => {
  const world = await openWorld();
  const [ana, ben, cy] = world.people('Ana', 'Ben', 'Cy');
  const threads = (): number => world.guild.channels.size - 1;
  await world.run(ana, '/snap start computer:easy');
  const { message } = await world.run(ben, '/snap start variant:irish minutes:7');
  const first = world.discord.press(ben, message, 'Start one in a thread');
  await world.press(ben, 'Start one in a thread', message);
  expect(world.game(first).options).toMatchObject({ variant: 'irish', minutes: 7 });
  expect(threads()).toBe(1);

  world.store.settings.change(world.guild.id, { alwaysThread: true });
  const help = (await world.run(cy, '/help')).message;
  world.discord.press(cy, help, 'Try Snarkas');
  await world.press(cy, 'Try Snarkas', help);
  await world.press(cy, 'Try Snarkas', help);
  expect(threads()).toBe(2);

  const rules = (await world.run(ana, '/snap rules')).message;
  expect(buttonsOf(rules).filter(({ label }) => label?.startsWith('Back to'))).toHaveLength(1);
  await world.press(ana, 'Back to the game', (await world.run(ana, '/gems')).message);
  expect(textOf(world.sees(ana).at(-1)!)).toBe(textOf(world.table()));
});

test('a second tap on Yes, leave keeps the answer, and its way back to the seat', async () => {
  const world = await openWorld();
  const [ana, ben] = world.people('Ana', 'Ben');
  const game = await SnarkasGame.start(world, [ana, ben]);
  await game.playUntil(() => game.plays.length >= 12);
  const { message } = await world.run(ben, '/snarkas leave');
  world.discord.press(ben, message, 'Yes, leave');
  await world.press(ben, 'Yes, leave', message);
  expect(textOf(message)).toContain('You have left');
  await world.press(ben, 'My hand', message);
  expect(game.record.seats[1]).toMatchObject({ presence: 'here' });
});

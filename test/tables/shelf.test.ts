import { expect, test } from 'vitest';
import { DAY, HOUR, SECOND } from '../../src/lib/clock.js';
import { range } from '../../src/lib/lists.js';
import { textOf } from '../../src/local-discord/message-parts.js';
import type { Member } from '../../src/local-discord/model.js';
import { TABLE_LIMITS } from '../../src/tables/registry/admission.js';
import { openWorld } from '../support/open-world.js';
import { SnarkasGame } from '../support/snarkas.js';

/** Ana has put a game away. `copy` stores more like it, each in a channel of its own unless one is given. */
async function shelf() {
  const world = await openWorld();
  const [ana] = world.people('Ana');
  const game = await SnarkasGame.start(world, [ana], 'computer:easy');
  await world.advance(HOUR, () => game.record.shelvedAt);
  let id = 1000;
  const copy = (owner: Member, channel = world.discord.addChannel(world.guild, 'more')) => {
    const { record } = game;
    const seats = record.seats.map((seat) => ('userId' in seat ? { ...seat, userId: owner.id } : seat));
    const like = { ...record, id: String(++id), channelId: channel.id, hostId: owner.id, seats };
    world.store.games.save(like, world.store.games.log(record.id), []);
    return channel;
  };
  const open = () => world.store.sql.rows('SELECT 1 FROM games WHERE ended_at IS NULL').length;
  return { world, ana, game, copy, open };
}

test('bringing games back counts towards the limits, by command and by an old menu', async () => {
  const { world, ana, game, copy } = await shelf();
  const channels = range(TABLE_LIMITS.perPerson + 1).map(() => copy(ana));
  const answers = [];
  for (const channel of channels) answers.push(await world.run(ana, '/snarkas hand', channel));
  expect(textOf(answers.at(-1)!.message)).toContain('which is the limit');
  expect(textOf((await game.play())!.message)).toContain('which is the limit');
  expect(world.bot.liveTables()).toBe(TABLE_LIMITS.perPerson);

  await world.run(ana, '/snarkas stop', channels[0]);
  await world.run(ana, '/snarkas hand');
  expect(game.record.shelvedAt).toBeNull();
});

test('a game is found among many that others have put away in its channel', async () => {
  const { world, copy } = await shelf();
  const people = world.people(...range(40).map((n) => `Player ${n}`));
  for (const person of people) copy(person, world.channel);
  expect(world.store.games.shelvedIn(world.channel.id, '1').length).toBeLessThan(people.length);
  await world.run(people.at(-1)!, '/snarkas hand');
  expect(world.game({ id: '1040' }).shelvedAt).toBeNull();
});

test('overdue games end a few each second, until none is left', async () => {
  const { world, ana, copy, open } = await shelf();
  range(49).forEach(() => copy(ana));
  await world.skip(8 * DAY);
  await world.advance(SECOND);
  expect(open()).toBeGreaterThan(25);
  await world.advance(2 * SECOND);
  expect(open()).toBe(0);
});

test('/forget-me ends however many games the person had put away', async () => {
  const { world, ana, copy, open } = await shelf();
  range(25).forEach(() => copy(ana));
  await world.press(ana, 'Yes, erase my data', (await world.run(ana, '/forget-me')).message);
  expect(world.store.sql.rows('SELECT 1 FROM games WHERE instr(seats, ?)', ana.id)).toEqual([]);
  await world.advance(HOUR + 2 * SECOND);
  expect(open()).toBe(0);
  expect(world.store.members.nameOf(world.guild.id, ana.id)).toBeNull();
});

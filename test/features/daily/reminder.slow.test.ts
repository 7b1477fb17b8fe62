import { PermissionFlagsBits } from 'discord.js';
import { expect, test } from 'vitest';
import { calendarOf } from '../../../src/features/daily/index.js';
import { HOUR, MINUTE, SECOND } from '../../../src/lib/clock.js';
import { at } from '../../../src/lib/lists.js';
import { seededRandom } from '../../../src/lib/random.js';
import { textOf } from '../../../src/local-discord/message-parts.js';
import { forgetMe, Host } from '../../support/host.js';
import { attemptOf, play, sitDown } from './players.js';
import { Ritual } from './ritual.js';

test('one ping, four hours before a streak would end, for those who asked and may still play', async () => {
  const club = await Ritual.open();
  const { world } = club;
  const host = new Host(world);
  const people = world.people('Ana', 'Played', 'Barred', 'Erased', 'Undid', 'Never asked');
  const [ana, played, barred, erased, undid] = people;
  await club.setZone('Los Angeles');
  const players = await sitDown(world, people);
  await play(world, players);
  for (const { member, screen } of players.slice(0, -1))
    expect(textOf((await world.press(member, 'Remind me', screen)).message)).toContain('🔔');
  await world.press(ana, 'Remind me', players[0]!.screen);
  const [backup, file] = [host.backup(), host.export()];
  await club.goTo('06-11T12:00');
  expect(textOf((await world.press(undid, 'Remind me', players[4]!.screen)).message)).toContain('🔕');
  await forgetMe(world, erased);
  await host.restore(backup);
  await host.import(file);
  await club.finish(played);
  await club.set(`moderate:${barred.id}:bar`);

  await club.goTo('06-12T02:59');
  expect(club.pings).toEqual([]);
  await world.advance(MINUTE);
  expect(club.pings.map((it) => it.pinged)).toEqual([[ana.id]]);
  expect(textOf(club.pings[0]!)).toContain('streak of 1 day ends');
  await host.import(file);
  await club.setZone('Honolulu');
  await club.goTo('06-12T07:00');
  expect(club.pings).toHaveLength(1);

  // Ana's streak is over, and the other's is at stake.
  await club.goTo('06-13T06:00');
  expect(club.pings.map((it) => it.pinged)).toEqual([[ana.id], [played.id]]);
  expect(textOf((await world.press(played, 'Remind me', club.pings[1]!)).message)).toContain('🔕');
});

test('no reminder is promised where the bot may not post', async () => {
  const club = await Ritual.open();
  const { world } = club;
  const [ana] = world.people('Ana');
  const result = await club.finish(ana);
  world.channel.botPermissions = PermissionFlagsBits.ViewChannel;
  expect(textOf((await world.press(ana, 'Remind me', result)).message)).toContain('may not post');
});

test.each([
  ['before', false],
  ['after', false],
  ['before', true],
  ['after', true],
] as const)(
  'a reminder comes once, though Discord fails %s taking it (with a restart: %s)',
  async (when, restarts) => {
    const club = await Ritual.open();
    const { world } = club;
    const [ana] = world.people('Ana');
    await world.press(ana, 'Remind me', await club.finish(ana));
    await club.goTo('06-11T19:59');
    world.discord.fault = ({ method, route }) =>
      method === 'POST' && route.endsWith('/messages') ? { kind: 'error', status: 500, when } : undefined;
    await world.advance(20 * MINUTE);
    expect(club.pings).toHaveLength(when === 'before' ? 0 : 1);
    world.discord.fault = undefined;
    if (restarts) await world.restart();
    await world.advance(HOUR);
    expect(club.pings.map((it) => it.pinged)).toEqual([[ana.id]]);
  },
);

test('whatever members and managers do, nobody is reminded unasked, twice in a day, or after playing', async () => {
  const club = await Ritual.open();
  const { world } = club;
  const random = seededRandom(1);
  const people = world.people('Ana', 'Ben', 'Cy');
  const asked = new Set(people);
  const sent: string[] = [];
  const faults: string[] = [];
  world.discord.on('message', ({ pinged }, change) => {
    for (const member of people.filter(({ id }) => change === 'created' && pinged.includes(id))) {
      const ping = `${member.name} ${calendarOf(world.store, world.guild.id).dayOf(world.clock.now())}`;
      if (!asked.has(member) || sent.includes(ping) || attemptOf(world, member)?.ending) faults.push(ping);
      sent.push(ping);
    }
  });
  const players = await sitDown(world, people);
  await play(world, players);
  for (const { member, screen } of players) await world.press(member, 'Remind me', screen);

  for (let step = 0; step < 80; step++) {
    const { member, screen } = at(players, random.int(players.length));
    const roll = random.int(10);
    if (roll < 4 && !attemptOf(world, member)) await club.finish(member);
    if (roll === 4) await club.setZone(at(['Pago Pago', 'Kolkata', 'Kiritimati', 'UTC'], random.int(4)));
    if (roll === 5) {
      if (!asked.delete(member)) asked.add(member);
      await world.press(member, 'Remind me', screen);
    }
    await world.skip(3 * HOUR);
    await world.advance(5 * SECOND);
  }
  expect(faults).toEqual([]);
  expect(sent.length).toBeGreaterThan(2);
});

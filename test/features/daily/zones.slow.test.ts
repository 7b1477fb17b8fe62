import { expect, test } from 'vitest';
import { ZONE_CHANGES } from '../../../src/features/daily/zone-changes.js';
import { optionsOf, textOf } from '../../../src/local-discord/message-parts.js';
import { exportText } from '../../../src/store/transfer/export.js';
import { forgetMe, Host } from '../../support/host.js';
import { attemptOf, play, sitDown } from './players.js';
import { Ritual } from './ritual.js';

test('time_zone suggests zones, takes a city, and refuses what is none', async () => {
  const club = await Ritual.open();
  const { world, mo } = club;
  const suggested = (typed: string) =>
    world.discord.autocomplete(mo, world.channel, `/settings time_zone:${typed}`);
  expect(await suggested('los an')).toEqual([
    { name: 'America/Los_Angeles (05:00)', value: 'America/Los_Angeles' },
  ]);
  expect(await suggested('a')).toHaveLength(25);
  expect(await suggested('')).toContainEqual({ name: 'UTC (12:00)', value: 'UTC' });
  expect(await suggested('zzz')).toEqual([]);
  expect(await club.setZone('**Mars** <@1>')).toMatch(/no time zone .*Mars.*nothing was changed/);
  expect(await club.setZone('Berl')).toContain('`Europe/Berlin`');
  expect(await club.read(mo, '/settings')).toContain('`UTC`');
  expect(await club.setZone('kiritimati')).toContain('It is 02:00 there');
  expect(await club.read(mo, '/daily')).toContain('June 11');
  expect(await club.setZone('Asia/Tokyo (21:00)')).toContain('`Asia/Tokyo`');
  const [ana] = world.people('Ana');
  const refused = await world.settled(
    world.discord.run(ana, world.channel, '/settings time_zone:UTC', { permitted: true }),
  );
  expect(textOf(refused.message)).toContain('Manage Server');
});

test.each([
  ['America/Los_Angeles', '03-08T07:50', '03-08T08:00', '03-09T06:59', '03-09T07:00'],
  ['Australia/Lord_Howe', '04-04T12:50', '04-04T13:00', '04-05T13:29', '04-05T13:30'],
])('in %s a streak runs through a change of the clocks', async (zone, eve, start, late, end) => {
  const club = await Ritual.open(eve);
  const [ana] = club.world.people('Ana');
  await club.setZone(zone);
  await club.finish(ana);
  await club.goTo(start);
  expect(textOf(await club.finish(ana))).toContain('2 days in a row');
  await club.goTo(late);
  expect(await club.read(ana, '/daily')).toContain('2 days in a row');
  await club.goTo(end);
  expect(await club.read(ana, '/daily')).toContain('extend your streak of 2 days');
});

test('across the date line and back nobody gets a second attempt, erased or not, and a streak goes on', async () => {
  const club = await Ritual.open();
  const { world } = club;
  const [ana, ben] = world.people('Ana', 'Ben');
  const host = new Host(world);
  await club.setZone('Pago Pago');
  await club.finish(ana);
  await club.finish(ben);
  await forgetMe(world, ben);
  const [backup, file] = [host.backup(), host.export()];
  const expectNoSecond = async (): Promise<void> => {
    expect(await club.read(ana, '/daily')).toMatch(/June 10[^]*1 day in a row/);
    expect(await club.read(ben, '/daily')).toContain('already had your attempt');
  };
  for (const zone of ['Kiritimati', 'Pago Pago', 'Kiritimati']) {
    await club.setZone(zone);
    await expectNoSecond();
  }
  await club.goTo('06-11T09:59');
  await expectNoSecond();
  await club.goTo('06-11T10:00');
  await host.restore(backup);
  await host.import(file);
  expect(textOf(await club.finish(ana))).toMatch(/June 12[^]*2 days in a row/);
});

test('a move east leaves an attempt its time, and the cards secret until then', async () => {
  const club = await Ritual.open();
  const { world } = club;
  const [ana, ben] = world.people('Ana', 'Ben');
  await club.finish(ana);
  const { id } = attemptOf(world, ana);
  const players = await sitDown(world, [ben]);
  const isExported = (): boolean =>
    JSON.parse([...exportText(world.store, undefined, ana.id)].join('')).games[0].log.length > 0;
  const replay = async (): Promise<string> =>
    textOf(
      (
        await world.settled(
          world.discord.forge(club.mo, (await world.run(club.mo, '/daily')).message, `replay:${id}`),
        )
      ).message,
    );
  await club.setZone('Tokyo');
  await club.goTo('06-10T23:00');
  expect(await club.read(ana, '/daily')).toContain('June 11');
  expect([isExported(), await replay()]).toEqual([false, expect.stringContaining('stay secret')]);
  await play(world, players);
  expect(textOf(players[0]!.screen)).toMatch(/June 10[^]*of 2/);
  expect([isExported(), await replay()]).toEqual([true, expect.not.stringContaining('stay secret')]);
});

test.each([
  ['06-11T02:00', 'America/Los_Angeles', '2026-06-10', 'June 11'],
  ['06-10T16:00', 'Asia/Tokyo', '2026-06-11', 'June 10'],
])('at %s a file from %s, where nobody played, leaves an attempt open', async (time, zone, day, date) => {
  const club = await Ritual.open(time);
  const { world } = club;
  const [ana] = world.people('Ana');
  const host = new Host(world);
  const change = { guildId: world.guild.id, at: world.clock.now() - 1000, zone, day };
  const players = await sitDown(world, [ana]);
  await host.import(JSON.stringify({ ...JSON.parse(host.export()), [ZONE_CHANGES.name]: [change] }));
  expect(optionsOf((await world.run(ana, '/daily')).message)).not.toEqual([]);
  await play(world, players);
  expect(textOf(players[0]!.screen)).toContain(date);
  expect(await club.read(club.mo, '/daily')).toContain('June 11');
});

test('the daily news comes after the server’s own midnight', async () => {
  const club = await Ritual.open();
  await club.setZone('Los Angeles');
  await club.set('honours-channel', club.world.channel.id);
  await club.finish(club.mo);
  await club.goTo('06-11T06:59');
  expect(club.cards).toEqual([]);
  await club.goTo('06-11T07:01');
  expect(club.cards.map(textOf)).toEqual([expect.stringMatching(/June 10[^]*Mo/)]);
});

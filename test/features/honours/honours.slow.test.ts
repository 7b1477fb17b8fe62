import { PermissionFlagsBits as Permission } from 'discord.js';
import { expect, test } from 'vitest';
import { StoredHonours } from '../../../src/features/honours/sql.js';
import { turnOf } from '../../../src/features/standings/rules/periods.js';
import { Tallies } from '../../../src/features/standings/sql/tallies.js';
import { GAMES } from '../../../src/games/index.js';
import { DAY, HOUR, MINUTE, SECOND } from '../../../src/lib/clock.js';
import { range } from '../../../src/lib/lists.js';
import { buttonsOf, optionsOf, textOf } from '../../../src/local-discord/message-parts.js';
import type { Member, Role } from '../../../src/local-discord/model.js';
import { openStore } from '../../../src/store/store.js';
import { higher } from '../../games/higher/index.js';
import { DAILY_DEAL } from '../../support/defaults.js';
import { turnTo } from '../../support/controls.js';
import { openWorld } from '../../support/open-world.js';
import { exportOf, importText } from '../../support/sample-games.js';
import { Cup } from '../../support/tournament.js';

/** A Sunday, an hour before the week turns. */
const NOW = turnOf('week', Date.UTC(2026, 5, 10))! - HOUR;

async function openServer() {
  const games = [higher, ...GAMES] as typeof GAMES;
  const world = await openWorld({ now: NOW, games });
  const { discord, guild } = world;
  const permissions = Permission.ManageGuild | Permission.ModerateMembers;
  const mo = discord.addMember(guild, 'Mo', { permissions });
  const staff = discord.addRole(guild, 'Staff', { position: 20, permissions: Permission.ManageRoles });
  mo.roles.add(staff);
  const open = async () => {
    const { message } = await world.run(mo, '/settings');
    await world.press(mo, 'Honours', message);
    return message;
  };
  const pick = async (customId: string, { id }: { id: string }) => {
    const page = await open();
    const gems = /\d+$/.exec(customId)?.[0];
    await turnTo(gems ? 'honours-gems' : customId, world, mo, page);
    if (gems) await world.settled(discord.choose(mo, page, gems, { customId: 'honours-gems' }));
    await world.settled(discord.choose(mo, page, id, { customId }));
    await world.advance(5 * SECOND);
    return textOf(page);
  };
  /** The first plays low and the second high, so both score. Returns the winners. */
  const play = async (people: Member[]) => {
    const opened = await world.startGame(people, '/higher start', world.channel);
    for (let turn = 0; !world.game(opened).ending; turn++) {
      const member = people[turn % 2]!;
      await world.advance(MINUTE, () => world.handInTurn(member));
      const { hands } = world.game(opened).state as { hands: number[][] };
      await world.choose(
        member,
        world.handInTurn(member)!,
        String((turn % 2 ? Math.max : Math.min)(...hands[turn % 2]!)),
      );
    }
    await world.advance(10 * SECOND);
    return world.game(opened).winners.map((seat) => people[seat]!);
  };
  const holders = (role: Role) => [...guild.members.values()].filter((it) => it.roles.has(role));
  return { world, discord, guild, games, mo, staff, open, pick, play, holders };
}

test('a week’s leaders and a season’s winners are announced once, and an outage leaves no backlog', async () => {
  const { world, discord, guild, mo, pick, play, open } = await openServer();
  const news = discord.addChannel(guild, 'news');
  const headings = () => world.sees(null, news).map((it) => textOf(it).split('\n')[0]);
  const people = world.people('Ana', 'Ben');
  await pick('honours-channel', news);
  await play(people);
  expect(headings()).toEqual([]);

  news.botPermissions = 0n;
  await world.advance(HOUR + 5 * MINUTE);
  expect(textOf(await open())).toContain('couldn’t post the last announcement');
  news.botPermissions = guild.botPermissions;
  await world.advance(HOUR);
  await world.restart(HOUR);
  await world.advance(HOUR);
  expect(headings()).toEqual(['## Last week’s leaders']);
  expect(textOf(world.sees(null, news)[0]!)).toMatch(/🥇 (Ana|Ben) · \*\*\d+💎/);

  // The week of this game is over two weeks before the bot is back, and nobody played in the last.
  await play(people);
  await world.restart(21 * DAY);
  const { message } = await world.run(mo, '/settings');
  await world.press(mo, 'Leaderboard', message);
  for (let presses = 0; presses < 2; presses++)
    await world.press(mo, buttonsOf(message).find(({ label }) => /season/.test(label!))!.label!, message);
  await world.advance(2 * HOUR);
  expect(headings()).toEqual(['## Last week’s leaders', '## The winners of season 1']);

  discord.deleteChannel(news);
  await world.eventually(() => world.store.settings.get(guild.id).honours!.channelId === null);
});

test('a role is refused if it moderates or the manager could not give it, and the bot says what it lacks', async () => {
  const { world, discord, guild, mo, staff, pick, open } = await openServer();
  const name = (options = {}, honour: string | number = 'champion') =>
    pick(`honours-role:${honour}`, discord.addRole(guild, 'Prize', options));
  const named = () => world.store.settings.get(guild.id).honours?.roles.length ?? 0;
  for (const permissions of [Permission.KickMembers, Permission.PinMessages, Permission.BypassSlowmode])
    expect(await name({ permissions })).toContain('moderating permissions');
  expect(await name({ managed: true })).toContain('managed by Discord');
  expect(await name({ position: 21 })).toContain('below your own highest role');
  staff.permissions = 0n;
  expect(await name()).toContain('You need **Manage Roles**');
  expect(named()).toBe(0);

  staff.permissions = Permission.ManageRoles;
  expect(await name({ position: 15 })).toContain('turn on **Manage Roles**');
  guild.botPermissions |= Permission.ManageRoles;
  expect(textOf(await open())).toContain('drag my role above it');
  for (const gems of [1, 10, 25, 50, 100]) await name({}, gems);
  const page = await open();
  const sixth = discord.forge(mo, page, 'honours-role:500', {
    values: [discord.addRole(guild, 'Sixth').id],
  });
  await world.settled(sixth);
  expect([textOf(page).includes('5 gem totals have a role already'), named()]).toEqual([true, 6]);
});

test('roles follow gems, the week’s leader and moderators, and go with /forget-me', async () => {
  const { world, discord, guild, mo, pick, play, holders } = await openServer();
  guild.botPermissions |= Permission.ManageRoles;
  const [leader, first, rich] = ['Leader', 'First gem', 'Rich'].map((it) => discord.addRole(guild, it)) as [
    Role,
    Role,
    Role,
  ];
  const [ana, ben] = world.people('Ana', 'Ben');
  for (const [honour, role] of [
    ['leader', leader],
    [1, first],
    [100, rich],
  ] as const)
    await pick(`honours-role:${honour}`, role);
  const winners = await play([ana, ben]);
  expect([leader, first, rich].map(holders)).toEqual([[], [ana, ben], []]);
  await world.advance(HOUR + MINUTE);
  expect(holders(leader)).toEqual(winners);

  const text = exportOf(world.store);
  const copy = openStore(`${world.databasePath}.copy`, world.modules);
  importText(copy, text);
  expect([new StoredHonours(copy).holdings(guild.id).length, JSON.parse(exportOf(copy))]).toEqual([
    2 + winners.length,
    JSON.parse(text),
  ]);
  copy.close();

  const { message } = await world.run(mo, '/moderate member:Ana');
  for (const [button, expected] of [
    [/^Hide/, 0],
    [/^Unhide/, 1],
    [/^Bar/, 0],
  ] as const) {
    await world.press(mo, buttonsOf(message).find(({ label }) => button.test(label!))!.label!, message);
    await world.advance(5 * SECOND);
    expect(Math.min(ana.roles.size, 1)).toBe(expected);
  }
  const asked = await world.run(ben, '/forget-me');
  await world.press(ben, buttonsOf(asked.message)[0]!.label!, asked.message);
  await world.advance(5 * SECOND);
  expect([ben.roles.size, new StoredHonours(world.store).holdings(guild.id)]).toEqual([0, []]);
});

test('the champion’s role passes on, but is not given once it has gained moderating permissions', async () => {
  const { world, discord, guild, pick, holders } = await openServer();
  guild.botPermissions |= Permission.ManageRoles;
  const role = discord.addRole(guild, 'Champion');
  await pick('honours-role:champion', role);
  const hold = async () => {
    const cup = await Cup.start(world, 4, 'rounds:1');
    await cup.hurry();
    return cup.people[cup.record.ending!.champion!]!;
  };
  const first = await hold();
  expect(holders(role)).toEqual([first]);
  role.permissions = Permission.BanMembers;
  const second = await hold();
  expect(holders(role)).toEqual([]);
  role.permissions = 0n;
  await world.advance(HOUR);
  expect(holders(role)).toEqual([second]);
});

test('yesterday’s daily deal is announced once, and a day that nobody played is not', async () => {
  const world = await openWorld({ now: NOW - DAY, dailyDeal: DAILY_DEAL });
  world.store.settings.change(world.guild.id, { honours: { channelId: world.channel.id, roles: [] } });
  const [ana] = world.people('Ana');
  const { message } = await world.run(ana, '/daily');
  await world.press(ana, 'Play', message);
  for (let option; (option = optionsOf(message)[0]);)
    await world.settled(world.discord.choose(ana, message, option.value));
  await world.advance(HOUR);
  expect(world.sees(null)).toEqual([]);
  await world.advance(10 * MINUTE);
  await world.restart(HOUR);
  await world.advance(DAY);
  const dailies = world
    .sees(null)
    .map(textOf)
    .filter((it) => !it.includes('Last week'));
  expect(dailies).toEqual([expect.stringContaining('🥇 Ana')]);
});

test.each([
  ['with a game after it', true],
  ['with none', false],
])('a new season %s changes nothing about who led the week', async (_, playsOn) => {
  const { world, discord, guild, mo, pick, play, holders } = await openServer();
  guild.botPermissions |= Permission.ManageRoles;
  const [news, role] = [discord.addChannel(guild, 'news'), discord.addRole(guild, 'Leader')];
  const newSeason = async (number: number) => {
    const { message } = await world.run(mo, '/settings');
    for (const label of ['Leaderboard', 'Start a new season', `Yes, start season ${number}`])
      await world.press(mo, label, message);
    await world.advance(10 * SECOND);
  };
  const board = async (period: string) =>
    textOf((await world.run(mo, `/leaderboard period:${period}`)).message);
  const rowsOf = (text: string) => text.match(/^(🥇|🥈).*💎/gmu)?.map((it) => it.replaceAll('*', ''));
  await pick('honours-channel', news);
  await pick('honours-role:leader', role);
  const people = world.people('Ana', 'Ben');
  for (let games = 0; games < 3; games++) await play(people);
  const [first] = rowsOf(await board('week'))!;
  const leader = people.find(({ name }) => first!.includes(name))!;

  await newSeason(2);
  if (playsOn) await play(world.people('Cy', 'Dee'));
  expect(await board('week')).toMatch(/began with the season/);
  await world.advance(HOUR + MINUTE);
  const posts = world.sees(null, news).map(textOf);
  expect(posts.filter((it) => it.includes('Last week')).map((it) => rowsOf(it)![0])).toEqual([first]);
  expect(holders(role)).toContain(leader);

  await newSeason(3);
  world.store.rebuild(guild.id);
  expect([rowsOf(await board('last-week'))![0], holders(role)]).toEqual([
    first,
    expect.arrayContaining([leader]),
  ]);
});

test('a role that was lost, as by leaving the server, comes back at its holder’s next command or press', async () => {
  const { world, discord, guild, pick, play, holders } = await openServer();
  guild.botPermissions |= Permission.ManageRoles;
  const role = discord.addRole(guild, 'First gem');
  const [ana, ben] = world.people('Ana', 'Ben');
  await pick('honours-role:1', role);
  await play([ana, ben]);
  ana.roles.clear();
  await world.run(ana, '/gems');
  await world.advance(5 * SECOND);
  expect(holders(role)).toEqual([ana, ben]);

  discord.removeMember(ben);
  const again = discord.addMember(guild, 'Ben', { id: ben.id });
  await world.press(again, 'Rematch');
  await world.advance(5 * SECOND);
  expect(holders(role)).toEqual([ana, again]);
});

/** Two have earned a role that the bot may give, once it is picked. */
async function withRoleDue() {
  const server = await openServer();
  const { world, discord, guild, mo, play } = server;
  guild.botPermissions |= Permission.ManageRoles;
  const people = world.people('Ana', 'Ben');
  await play(people);
  const overview = async () => textOf((await world.run(mo, '/settings')).message);
  return { ...server, people, overview, role: discord.addRole(guild, 'First gem') };
}

test('a server that requires 2FA is explained when a role is picked and in /settings, until it is mended', async () => {
  const { world, discord, guild, pick, open, holders, people, overview, role } = await withRoleDue();
  guild.requiresTwoFactor = true;
  expect(await pick('honours-role:champion', discord.addRole(guild, 'Not yet due'))).toContain('2FA');
  await pick('honours-role:1', role);
  await world.restart();
  await world.advance(5 * SECOND);
  expect(await overview()).toContain('turn on 2FA');

  discord.ownerHasTwoFactor = true;
  const page = await open();
  await world.advance(SECOND);
  expect(textOf(page) + (await overview())).not.toContain('⚠️');
  expect(holders(role)).toEqual(people);
});

test('any other refusal is told in Discord’s words, and keeps no other role from being given', async () => {
  const { world, discord, guild, pick, holders, people, overview, role } = await withRoleDue();
  discord.fault = ({ method, path }) =>
    method === 'PUT' && path.endsWith(role.id) ? { kind: 'error', status: 400, code: 40333 } : undefined;
  expect(await pick('honours-role:1', role)).toMatch(/couldn’t give or take <@&\d+>.*Discord said.*40333/);
  const leader = discord.addRole(guild, 'Leader');
  await pick('honours-role:leader', leader);
  await world.advance(HOUR + MINUTE);
  expect(holders(leader)).not.toEqual([]);
  expect(await overview()).toContain('40333');
  expect(world.logs.filter(({ code }) => code === 40333)).toHaveLength(1);

  // Given by hand, it counts as given. Whoever isn't due it keeps it.
  const [cy] = world.people('Cy');
  for (const member of [...people, cy]) {
    member.roles.add(role);
    await world.run(member, '/gems');
  }
  await world.advance(5 * SECOND);
  expect(await overview()).not.toContain('⚠️');
  discord.fault = undefined;
  await world.advance(2 * HOUR);
  expect(holders(role)).toEqual([...people, cy]);
});

test('a role that the bot can’t take back is told of, until it is taken by hand', async () => {
  const { world, guild, mo, pick, people, overview, role } = await withRoleDue();
  await pick('honours-role:1', role);
  guild.requiresTwoFactor = true;
  await world.press(mo, 'Hide', (await world.run(mo, '/moderate member:Ana')).message);
  await world.advance(5 * SECOND);
  expect(await overview()).toContain('2FA');
  people[0].roles.clear();
  await world.run(mo, '/gems member:Ana');
  await world.advance(5 * SECOND);
  expect(await overview()).not.toContain('⚠️');
});

test.each(['while the bot runs', 'while it is down'])(
  'a role that is deleted %s is no prize any more',
  async (when) => {
    const { world, discord, guild, pick, overview, role } = await withRoleDue();
    await pick('honours-role:1', role);
    if (when.endsWith('down')) await world.stopBot();
    discord.deleteRole(guild, role);
    if (when.endsWith('down')) await world.startBot();
    await world.eventually(() => new StoredHonours(world.store).settingsOf(guild.id).roles.length === 0);
    await world.advance(MINUTE);
    expect(await overview()).toContain('No roles for winners');
    expect(new StoredHonours(world.store).holdings(guild.id)).toEqual([]);
  },
);

test('an announcement that Discord refuses is told of with its cause', async () => {
  const { world, discord, guild, pick, overview } = await withRoleDue();
  const news = discord.addChannel(guild, 'news');
  await pick('honours-channel', news);
  discord.fault = ({ path }) =>
    path.includes(news.id) ? { kind: 'error', status: 400, code: 200000 } : undefined;
  await world.advance(HOUR + 5 * MINUTE);
  expect(await overview()).toMatch(/couldn’t post the last announcement.*Discord said.*200000/);
});

test('all who share last week’s lead get its role, though they fill more than a page', async () => {
  const { world, discord, guild, pick, holders } = await openServer();
  guild.botPermissions |= Permission.ManageRoles;
  const role = discord.addRole(guild, 'Leader');
  const people = world.people(...range(12).map((it) => `Player ${it}`));
  const tallies = new Tallies(world.store);
  for (const [index, { id }] of people.entries())
    tallies.add(
      { guildId: guild.id, userId: id, kind: 'higher', time: NOW - 7 * DAY },
      { gems: index ? 5 : 4 },
    );
  await pick('honours-role:leader', role);
  await world.advance(MINUTE);
  expect(holders(role)).toEqual(people.slice(1));
});

import { PermissionFlagsBits } from 'discord.js';
import { describe, expect, it } from 'vitest';
import { DAY } from '../../../src/lib/clock.js';
import { range } from '../../../src/lib/lists.js';
import { buttonsOf, menusOf } from '../../../src/local-discord/message-parts.js';
import { savePastGame } from './past-games.js';
import { expectHarmless, HOSTILE_NAMES, plain, rowsOf, sharedBot } from './server.js';

const newServer = sharedBot();

describe('/leaderboard', () => {
  it.each(['gems', 'wins', 'rating', 'time'])('by %s is empty in a new server, and private', async (by) => {
    const server = await newServer();
    const message = await server.run(server.ben, `/leaderboard by:${by}`);
    expect(plain(message)).toMatch(/Nobody is on this board yet.*Your place: none yet/s);
    expect(message.onlyFor).toBe(server.ben.id);
  });

  it('gives equal scores one rank, and skips the next', async () => {
    const server = await newServer();
    const { ana, ben, cy, di } = server;
    server.past([
      [ana, 50],
      [ben, 30],
    ]);
    server.past([
      [cy, 30],
      [di, 7],
    ]);
    const board = await server.read(cy, '/leaderboard');
    expect(rowsOf(board)).toEqual(['🥇 Ana · 50💎', '🥈 Ben · 30💎', '🥈 Cy (you) · 30💎', '`#4` Di · 7💎']);
    expect(board).toContain('Both games · All time');
    expect(board).toContain('Your place: #2 of 4 · 30💎');
    expect(await server.read(ben, '/gems')).toContain('Rank #2 of 4');
  });

  it('tells apart two people of one name, on whichever pages they are', async () => {
    const server = await newServer();
    const names = ['Sam', ...range(10).map((it) => `Player ${it}`), 'sam'];
    const people = names.map((name) => server.world.discord.addMember(server.guild, name));
    for (const [index, member] of people.entries())
      server.past([
        [member, 50 - index],
        [server.ana, 0],
      ]);
    const message = await server.run(server.ana, '/leaderboard');
    expect(rowsOf(plain(message))[0]).toBe('🥇 Sam \\(1\\) · 50💎');
    await server.world.press(server.ana, '▶', message);
    expect(rowsOf(plain(message)).at(-1)).toBe('`#12` sam \\(2\\) · 39💎');
  });

  it('ranks by each measure, for either game or both', async () => {
    const server = await newServer();
    const { ana, ben, cy, di } = server;
    server.past([
      [ana, 50],
      [ben, 45],
    ]);
    server.past(
      [
        [ben, 12, 410],
        [ana, 3, 388],
      ],
      { kind: 'snap' },
    );
    server.past(
      [
        [ben, 11, 502],
        [cy, 0],
      ],
      { kind: 'snap' },
    );
    const boards = {
      'by:gems': ['🥇 Ben · 68💎', '🥈 Ana · 53💎'],
      'by:gems game:snarkas': ['🥇 Ana · 50💎', '🥈 Ben · 45💎'],
      'by:gems game:snap': ['🥇 Ben · 23💎', '🥈 Ana · 3💎'],
      'by:wins': ['🥇 Ben · 2 wins', '🥈 Ana · 1 win'],
      'by:wins game:snarkas': ['🥇 Ana · 1 win'],
      'by:rating game:snarkas': ['🥇 Ana · 1,105?', '🥈 Ben · 895?'],
      'by:rating game:snap': ['🥇 Ben · 1,195?', '🥈 Cy · 904?', '🥉 Ana · 895?'],
      'by:rating': ['🥇 Ben · 1,195?', '🥈 Ana · 1,105?', '🥉 Cy · 904?'],
      'by:time': ['🥇 Ana · 388 ms', '🥈 Ben · 410 ms'],
    };
    for (const [options, rows] of Object.entries(boards))
      expect(rowsOf(await server.read(di, `/leaderboard ${options}`)), options).toEqual(rows);
  });

  it('changes one part of the choice at a time, in the same message', async () => {
    const server = await newServer();
    const { ana, ben } = server;
    server.past([
      [ana, 50],
      [ben, 45],
    ]);
    server.past(
      [
        [ben, 12],
        [ana, 3],
      ],
      { kind: 'snap' },
    );
    const message = await server.run(ana, '/gems');
    await server.world.press(ana, 'Leaderboard', message);
    await server.choose(ana, message, 'board:choose', 'snap');
    await server.choose(ana, message, 'board:choose', 'week');
    await server.choose(ana, message, 'board:choose', 'wins');
    expect(rowsOf(plain(message))).toEqual(['🥇 Ben · 1 win']);
    expect(menusOf(message)[0]!.placeholder).toBe('By wins · Snap · This week');
  });

  it('pages through a tie without losing anybody, and always shows the caller’s place', async () => {
    const server = await newServer();
    const people = range(24).map((index) => server.member(`P${index}`));
    const gemsOf = (index: number) => (index >= 8 && index <= 12 ? 90 : 100 - index);
    for (const index of range(12).map((pair) => pair * 2))
      server.past([
        [people[index]!, gemsOf(index)],
        [people[index + 1]!, gemsOf(index + 1)],
      ]);
    const me = people[22]!;
    const message = await server.run(me, '/leaderboard');
    const rows: string[] = [];
    for (const page of [1, 2, 3]) {
      if (page > 1) await server.world.press(me, '▶', message);
      expect(plain(message)).toContain('Your place: #23 of 24 · 78💎');
      expect(buttonsOf(message).map(({ label }) => label)).toContain(`${page} / 3`);
      rows.push(...rowsOf(plain(message)));
    }
    expect(rows.map((row) => /P\d+/.exec(row)?.[0])).toEqual(people.map(({ name }) => name));
    expect(rows.slice(8, 14).map((row) => row.split(' ')[0])).toEqual([...Array(5).fill('`#9`'), '`#14`']);

    await server.world.press(me, 'Top', message);
    expect(plain(message)).toContain('🥇 P0');
    await server.world.press(me, 'Me', message);
    expect(plain(message)).toContain('P22 (you)');
  });

  it('tells a hidden member why they have no place', async () => {
    const server = await newServer();
    const { ana, ben } = server;
    server.past([
      [ben, 50],
      [ana, 45],
    ]);
    ana.permissions |= PermissionFlagsBits.ModerateMembers;
    await server.world.press(ana, 'Hide', await server.run(ana, `/moderate member:${ben.id}`));
    const board = await server.read(ben, '/leaderboard');
    expect(board).toContain('Taken off the boards by a moderator');
    expect(board).not.toContain('none yet');
  });

  it('shows the channel a page, which stays as it is when somebody asks for their own place', async () => {
    const server = await newServer();
    const { world, ana, ben } = server;
    ana.nick = HOSTILE_NAMES[0]!;
    server.past(
      [
        [ben, 12],
        [ana, 3],
      ],
      { kind: 'snap' },
    );
    const own = await server.run(ana, '/leaderboard by:wins');
    const shared = (await world.press(ana, 'Show everybody', own)).message;
    const before = plain(shared);
    await world.press(ana, 'Show everybody', own);
    expect(world.sees(null, server.channel)).toEqual([shared]);
    expect(rowsOf(before)).toEqual(['🥇 Ben · 1 win']);
    expectHarmless(shared);
    const answer = (await world.press(ben, 'My place', shared)).message;
    expect(answer.onlyFor).toBe(ben.id);
    expect(plain(answer)).toContain('Your place: #1 of 1 · 1 win');
    expect(plain(shared)).toBe(before);
  });

  it('tells long names apart that start alike', async () => {
    const server = await newServer();
    server.past([
      [server.member('Alexandria the Magnificent One'), 9],
      [server.member('Alexandria the Magnificent Two'), 5],
    ]);
    const board = await server.read(server.ana, '/leaderboard');
    expect(rowsOf(board)).toEqual(['🥇 Alexandria…t One · 9💎', '🥈 Alexandria…t Two · 5💎']);
  });

  it('keeps a member who left, and follows a change of name', async () => {
    const server = await newServer();
    const { world, ana, ben, cy, di } = server;
    server.past([
      [ana, 50],
      [ben, 40],
      [cy, 30],
    ]);
    world.discord.removeMember(ana);
    ben.nick = 'Benjamin';
    cy.name = 'Cyril';
    await world.press(cy, 'Rules', await server.run(ben, '/snap start'));
    expect(rowsOf(await server.read(di, '/leaderboard'))).toEqual([
      '🥇 Ana · 50💎',
      '🥈 Benjamin · 40💎',
      '🥉 Cyril · 30💎',
    ]);
  });

  it('prints hostile names as text, one row each', async () => {
    const server = await newServer();
    const people = HOSTILE_NAMES.map((name) => server.member(name));
    server.past(
      people.map((member) => [member, 5]),
      { kind: 'snap' },
    );
    for (const member of people) {
      const message = await server.run(member, '/leaderboard');
      expectHarmless(message);
      expect(rowsOf(plain(message)).filter((row) => row.endsWith(' · 5💎'))).toHaveLength(people.length);
      expectHarmless(await server.run(member, '/gems'));
    }
  });

  it('keeps servers apart, for one person in both', async () => {
    const [here, there] = [await newServer(), await newServer()];
    const alias = there.member('Anna', here.ana.id);
    here.past([
      [here.ana, 50],
      [here.ben, 5],
    ]);
    there.past([
      [there.ben, 60],
      [alias, 9],
    ]);
    expect(rowsOf(await there.read(alias, '/leaderboard'))).toEqual(['🥇 Ben · 60💎', '🥈 Anna (you) · 9💎']);
    expect(rowsOf(await here.read(here.cy, '/leaderboard'))).toEqual(['🥇 Ana · 50💎', '🥈 Ben · 5💎']);
    expect(await there.read(alias, '/gems')).toMatch(/rating 895\?\n1 game · 0 wins · 9💎/);
  });

  it.each([
    'board',
    'board:next:gems:both:all:999999999999999999999',
    'board:back:gems:both:all:-4',
    'board:next:constructor:__proto__:last-season:NaN',
    'board:__proto__:gems; DROP TABLE gems:both:all:Infinity',
  ])('shows the main board for the made-up button %s', async (id) => {
    const server = await newServer();
    server.past([
      [server.ana, 50],
      [server.ben, 5],
    ]);
    const board = await server.forge(server.cy, await server.run(server.cy, '/gems'), id, ['x']);
    expect(rowsOf(board)).toEqual(['🥇 Ana · 50💎', '🥈 Ben · 5💎']);
  });

  it('counts weeks from Monday and months from the 1st, at 00:00 UTC, and says when they turn', async () => {
    const server = await newServer();
    const { world, ana, ben, cy } = server;
    const monday = Date.UTC(2026, 7, 3);
    world.clock.advance(monday + 2 * DAY - world.clock.now());
    const earn = (gems: number, at: number) =>
      server.past(
        [
          [ana, gems],
          [ben, 0],
        ],
        { ago: world.clock.now() + 1 - at },
      );
    earn(1, monday - 7 * DAY - 1);
    earn(2, monday - 7 * DAY);
    earn(4, Date.UTC(2026, 7, 1) - 1);
    earn(8, Date.UTC(2026, 7, 1));
    earn(16, monday - 1);
    earn(32, monday);
    const board = (period: string) => server.read(cy, `/leaderboard period:${period}`);
    const nextWeek = `The week turns <t:${(monday + 7 * DAY) / 1000}:R>`;
    expect(await board('all')).toMatch(/Ana · 63💎(?!.*turns)/s);
    expect(await board('week')).toMatch(new RegExp(`Ana · 32💎.*${nextWeek}`, 's'));
    expect(await board('last-week')).toMatch(new RegExp(`Ana · 30💎.*${nextWeek}`, 's'));
    expect(await board('month')).toMatch(
      new RegExp(`Ana · 56💎.*The month turns <t:${Date.UTC(2026, 8) / 1000}:R>`, 's'),
    );

    world.clock.advance(monday + 7 * DAY - world.clock.now());
    expect(rowsOf(await board('week'))).toEqual([]);
    expect(rowsOf(await board('last-week'))).toEqual(['🥇 Ana · 32💎']);
  });
});

describe('/gems', () => {
  it('gives somebody with wins and no gems their rank by wins', async () => {
    const server = await newServer();
    const { ana, ben, guild, world } = server;
    savePastGame(world.store, { guildId: guild.id, at: world.clock.now(), players: [ana, ben] });
    expect(await server.read(ana, '/gems')).toMatch(/Rank #1 of \d by wins here/);
  });

  it('tells a newcomer how to begin, and stores nothing about them', async () => {
    const server = await newServer();
    const message = await server.run(server.ben, '/gems');
    expect(plain(message)).toMatch(/Ben\n# 0💎.*No rank here yet.*won by playing/s);
    expect(buttonsOf(message).map(({ label }) => label)).toContain('Main menu');
    expect(message.onlyFor).toBe(server.ben.id);
    expect(server.world.store.members.nameOf(server.guild.id, server.ben.id)).toBeNull();
  });

  it('shows practice apart, and a streak that practice neither adds to nor breaks', async () => {
    const server = await newServer();
    const { ana, ben } = server;
    server.past([
      [ana, 50],
      [ben, 10],
    ]);
    server.past([
      [ben, 50],
      [ana, 20],
    ]);
    server.past(
      [
        [ana, 12, 450],
        [ben, 1],
      ],
      { kind: 'snap' },
    );
    server.past([[ana, 1000]]);
    server.past([
      [ana, 55],
      [ben, 10],
    ]);
    const profile = await server.read(ben, '/gems member:Ana');
    for (const line of [
      '## Ana\n# 137💎',
      '1,000💎 from practice',
      'Rank #1 of 2 here',
      'Win streak: 2',
      '3 games · 2 wins · 125💎',
      'Practice: 1 game · 1 win · 1,000💎',
      'Snap · rating 1,105?\n1 game · 1 win · 12💎\nBest time: 450 ms',
    ])
      expect(profile).toContain(line);
    expect(await server.read(ben, '/gems')).toContain('Win streak: 0');
  });

  it('shows a member who has left the server', async () => {
    const server = await newServer();
    const { world, channel, ana, ben } = server;
    server.past([
      [ana, 50],
      [ben, 10],
    ]);
    world.discord.removeMember(ana);
    const asked = await world.settled(world.discord.run(ben, channel, '/gems', { options: { member: ana } }));
    expect(plain(asked.message)).toContain('## Ana\n# 50💎');
  });
});

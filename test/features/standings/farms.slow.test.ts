import { PermissionFlagsBits } from 'discord.js';
import { describe, expect, it } from 'vitest';
import { Moderation } from '../../../src/features/moderation/sql.js';
import { DAY, MINUTE, SECOND } from '../../../src/lib/clock.js';
import { range } from '../../../src/lib/lists.js';
import { optionsOf } from '../../../src/local-discord/message-parts.js';
import type { Member } from '../../../src/local-discord/model.js';
import { isSanctioned } from '../../../src/store/sanctions.js';
import {
  BEN,
  CLUB,
  exportOf,
  importText,
  newStore,
  NO_TABLES,
  NOON,
  playSnarkas,
} from '../../support/sample-games.js';
import { savePastGame } from './past-games.js';
import { plain, rowsOf, sharedBot, type Server } from './server.js';

const newServer = sharedBot();

async function forget(server: Server, member: Member): Promise<string> {
  const { message } = await server.world.press(
    member,
    'Yes, erase my data',
    await server.run(member, '/forget-me'),
  );
  return plain(message);
}

/** The winner's figures afterwards. */
function beat(server: Server, ...people: Member[]) {
  server.past(people.map((member, seat) => [member, seat === 0 ? 10 : 1]));
  return server.profile(people[0]!).games.snarkas!;
}

/** Ana moderates Ben. */
async function moderating(server: Server) {
  const { world, ana } = server;
  ana.permissions |= PermissionFlagsBits.ModerateMembers;
  // The bot may make only so many requests a second.
  await world.advance(SECOND);
  const page = await server.run(ana, '/moderate member:Ben');
  const press = async (label: string) => plain((await world.press(ana, label, page)).message);
  const pick = async (label: string) => {
    await press('Void');
    await press('All against one opponent');
    const option = optionsOf(page).find((it) => it.label === label);
    expect(
      option,
      optionsOf(page)
        .map((it) => it.label)
        .join(),
    ).toBeDefined();
    return plain((await world.choose(ana, page, option!.value)).message);
  };
  return { page, press, pick };
}

describe('a second account that erases itself after each game', () => {
  it('gives three rated games a day and no established rating, and is traced as one opponent', async () => {
    const server = await newServer();
    const { world, ben, cy, di } = server;
    const after = [];
    for (let game = 0; game < 6; game++) {
      after.push(beat(server, ben, cy));
      await forget(server, cy);
    }
    expect(new Set(after.map(({ rating }) => rating)).size).toBe(3);
    for (let day = 0; day < 3; day++) {
      world.clock.advance(DAY);
      beat(server, ben, cy);
      await forget(server, cy);
    }
    beat(server, ben, di);
    expect(beat(server, ben, di)).toMatchObject({ wins: 11, provisional: true });
    expect(plain((await moderating(server)).page)).toMatch(
      /opponent: erased members \(counted as one\)\n\W+Games: 9 of 11/,
    );

    const live = server.profile(ben);
    world.store.rebuild(server.guild.id);
    expect(server.profile(ben)).toEqual(live);
    world.clock.advance(DAY);
    expect(beat(server, ben, server.ana).provisional).toBe(false);
  });

  it('matches anybody in its own seat only, and the ending says why a stranger’s game isn’t rated', async () => {
    const server = await newServer();
    const { ana, ben, cy, di } = server;
    for (const people of [
      [ben, cy],
      [ben, cy, di],
    ])
      range(3).forEach(() => beat(server, ...people));
    await forget(server, cy);
    const isRated = (...people: Member[]) =>
      server.profile(people[0]!).total.rating !== beat(server, ...people).rating;
    expect([isRated(ben, ana, di), isRated(ben, ana, server.member('Ed')), isRated(di, ana)]).toEqual([
      false,
      true,
      true,
    ]);

    const game = await server.snarkas([ben, ana]);
    await game.playUntil(() => game.state.turnNumber === 12);
    await server.concede(ana, '/snarkas leave');
    await server.concede(ben, '/snarkas stop');
    expect(server.ending()).toMatch(/not rated[^]*erased their data/);
  });

  it('takes nothing from what was earned before an erasure, even when that is worked out again', async () => {
    const server = await newServer();
    const { world, ana, ben, cy, di } = server;
    beat(server, ben, ana);
    for (const rival of [cy, cy, di, di, ana]) beat(server, ben, rival);
    const earned = server.profile(ben).games;
    expect(earned.snarkas).toMatchObject({ provisional: false });
    for (const member of [cy, di]) await forget(server, member);
    const { press, pick } = await moderating(server);
    await pick('Ana · void 2 games');
    await press('Yes, void');
    await pick('Ana · restore 2 games');
    await press('Yes, restore');
    expect(server.profile(ben).games).toEqual(earned);
    world.store.rebuild(server.guild.id);
    expect(server.profile(ben).games).toEqual(earned);
  });

  it('keeps what a release gave it, and is held to the rules from then on', () => {
    const [release, store] = [newStore(), newStore()];
    const players = (id: string) => ['1', id].map((it) => ({ id: it, name: 'Somebody' }));
    for (const n of range(5))
      savePastGame(release, { guildId: CLUB, at: NOON + n, players: players(`anonymous:${n}`) });
    // These games have no log to check, so they are copied as an upgrade would find them.
    for (const { id } of release.sql.rows<{ id: string }>('SELECT id FROM games'))
      store.games.save(release.games.find(id)!, [], []);
    store.rebuild(CLUB);
    savePastGame(store, { guildId: CLUB, at: NOON + 9, players: players('2') });
    const results = `SELECT provisional FROM results WHERE user_id = '1' ORDER BY ended_at`;
    expect(store.sql.rows<{ provisional: number }>(results).map((it) => it.provisional)).toEqual([
      1,
      1,
      0,
      0,
      0,
      null,
    ]);
  });
});

it('a farm that is longer than /moderate looks back still shows as all that was seen', async () => {
  const server = await newServer();
  server.world.store.sql.write(() =>
    range(520).forEach(() =>
      server.past([
        [server.ben, 1],
        [server.cy, 1],
      ]),
    ),
  );
  expect(plain((await moderating(server)).page)).toMatch(/Games: 500 of 500 \(100%\)[^]*latest 500 games/);
});

describe('a hide and a bar', () => {
  it('outlast /forget-me, which says so, and can be lifted without the id being stored', async () => {
    const server = await newServer();
    const { world, guild, ben, cy } = server;
    beat(server, ben, cy);
    const { press } = await moderating(server);
    await press('Hide');
    await press('Bar');
    expect(await server.read(ben, '/forget-me')).toMatch(/stay off the boards[^]*stay barred/);
    expect(await forget(server, ben)).not.toContain('afresh');
    expect(await server.read(ben, '/snap start computer:easy')).toContain('barred you');
    const again = await moderating(server);
    await again.press('Unbar');
    expect(exportOf(world.store, [guild.id])).not.toContain(ben.id);

    beat(server, ben, cy);
    const board = async () => rowsOf(await server.read(cy, '/leaderboard')).join();
    expect(await board()).not.toContain('Ben');
    await forget(server, ben);
    expect(exportOf(world.store, [guild.id])).not.toContain(ben.id);
    beat(server, ben, cy);
    expect(await board()).not.toContain('Ben');
    await again.press('Unhide');
    expect(await board()).toContain('Ben');
    expect(await forget(server, ben)).toContain('afresh');
    expect(server.profile(ben).hidden).toBe(false);
  });

  it('stay lifted when a backup from before that gets a later export', async () => {
    const [source, backup] = [newStore(), newStore()];
    playSnarkas(source, 1);
    const hide = { guildId: CLUB, moderatorId: '9', measure: 'hide', targetId: BEN.userId } as const;
    new Moderation(source).act({ ...hide, id: '1', undone: false });
    importText(backup, exportOf(source));
    new Moderation(source).act({ ...hide, id: '2', undone: true });
    await source.erasures.erasePerson(CLUB, BEN.userId, NO_TABLES);
    importText(backup, exportOf(source));
    expect(exportOf(backup)).not.toContain(BEN.userId);
    expect(isSanctioned(backup, CLUB, 'hide', BEN.userId)).toBe(false);
  });

  it('travel in an export, and a release’s bar under a plain id is lifted like any other', async () => {
    const server = await newServer();
    const { world, guild, ana, ben, cy } = server;
    await (await moderating(server)).press('Hide');
    await forget(server, ben);
    const file = JSON.parse(exportOf(world.store, [guild.id]));
    file.moderation.push({
      guildId: guild.id,
      id: '5',
      moderatorId: ana.id,
      measure: 'bar',
      targetId: ben.id,
      undone: false,
    });
    world.store.erasures.eraseGuild(guild.id);
    importText(world.store, JSON.stringify(file));
    expect(await server.read(ben, '/snap start computer:easy')).toContain('barred you');
    await (await moderating(server)).press('Unbar');
    expect(world.store.games.isBarred(guild.id, ben.id)).toBe(false);
    beat(server, ben, cy);
    expect(await server.read(cy, '/leaderboard')).not.toContain('Ben');
  });
});

describe('all games against one opponent', () => {
  it('are voided and restored at once, as one act in the history', async () => {
    const server = await newServer();
    const { world, ben, cy, di } = server;
    world.store.sql.write(() =>
      range(120).forEach(() =>
        server.past([
          [ben, 10],
          [cy, 1],
        ]),
      ),
    );
    beat(server, ben, di);
    const before = [ben, cy, di].map((it) => server.profile(it));
    const { press, pick } = await moderating(server);
    expect(await pick('Cy · void 120 games')).toContain('Void 120 games of Ben against Cy?');
    expect(await press('Yes, void')).toContain('1 game · 1 win · 10💎');
    expect(server.profile(ben).total.rating).toBe(1105);
    expect((await press('History')).match(/voided.*/g)).toEqual([
      expect.stringMatching(/^voided 120 games .*Ben and Cy/),
    ]);
    await press('Back');
    await pick('Cy · restore 120 games');
    await press('Yes, restore');
    expect([ben, cy, di].map((it) => server.profile(it))).toEqual(before);
  });

  it('take the erased as one', async () => {
    const server = await newServer();
    const { ben, cy, di } = server;
    for (const losers of [[cy], [di], [cy, di]]) {
      beat(server, ben, ...losers);
      for (const loser of losers) await forget(server, loser);
    }
    beat(server, ben, cy);
    const { page, press, pick } = await moderating(server);
    expect(plain(page)).toContain('Games: 3 of 4');
    await pick('erased members (counted as one) · void 3 games');
    expect(await press('Yes, void')).toContain('1 game · 1 win');
  });

  it('can be told apart in the list', async () => {
    const server = await newServer();
    for (let game = 0; game < 5; game++) {
      beat(server, server.ben, server.cy);
      server.world.clock.advance(MINUTE);
    }
    server.world.clock.advance(3 * DAY);
    const { page, press } = await moderating(server);
    await press('Void');
    for (const part of ['label', 'description'] as const)
      expect(new Set(optionsOf(page).map((it) => it[part])).size).toBe(5);
  });
});

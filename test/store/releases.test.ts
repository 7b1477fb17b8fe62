import { copyFileSync, readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { MODULES } from '../../src/features/index.js';
import { MINUTE } from '../../src/lib/clock.js';
import { isConversation } from '../../src/lib/club-ids.js';
import { packageFile } from '../../src/lib/package-files.js';
import type { Channel } from '../../src/local-discord/model.js';
import { connect } from '../../src/store/database/sqlite.js';
import { openStore } from '../../src/store/store.js';
import { importExport } from '../../src/store/transfer/import.js';
import { isOpen, isPerson, type TableRecord } from '../../src/tables/record.js';
import { play } from '../features/daily/players.js';
import { Server } from '../features/standings/server.js';
import { checkStore } from '../support/invariants.js';
import { openWorld } from '../support/open-world.js';
import { exportOf } from '../support/sample-games.js';
import { scratch } from '../support/scratch.js';
import { SnarkasGame } from '../support/snarkas.js';

const fixture = (file: string) => packageFile(`test/fixtures/${file}`);
const RELEASES = readdirSync(fixture('')).flatMap((file) => /^(.+)\.db$/.exec(file)?.[1] ?? []);

test.each([
  ['help::snarkas:1', [], 'Snarkas · Collecting'],
  ['help::irish:0', [], 'Irish Snap · How to play'],
  ['help::overview:2', [], 'Help · Between games'],
  ['help::overview:3:privacy', [], 'Help · Privacy'],
  ['help-variant::classic', ['slapjack'], 'Slapjack · How to play'],
  ['practice:snap:single', [], 'Single Pile Snap'],
  ['practice:snarkas', [], 'Snarkas · round 1'],
  ['board:open:time:both:week:0', [], 'Leaderboard · Snap time'],
  ['board:game:wins:both:all:0', ['snarkas'], '-# Snarkas · All time'],
  ['settings:snap', [], 'Settings · Snap'],
  ['forget:no', [], 'Nothing was erased'],
])('the control %s that release 1.0.0 posted still works', async (customId, values, answer) => {
  const server = new Server(await openWorld());
  await server.world.settle();
  const message = await server.run(server.ana, '/help');
  expect(await server.forge(server.ana, message, customId, values.length > 0 ? values : undefined)).toContain(
    answer,
  );
});

describe.each(RELEASES)('what release %s stored', (release) => {
  const exported = JSON.parse(readFileSync(fixture(`${release}.json`), 'utf8'));

  test.each(['database', 'export'])('opens whole from its %s', (form) => {
    const path = `${scratch()}/copy.db`;
    if (form === 'database') copyFileSync(fixture(`${release}.db`), path);
    const store = openStore(path, MODULES);
    if (form === 'export') importExport(store, [readFileSync(fixture(`${release}.json`))]);
    expect(JSON.parse(exportOf(store))).toMatchObject(exported);
    checkStore(store);
    const old = connect(fixture(`${release}.db`), { readonly: true });
    const results = 'SELECT game_id, user_id, won, practice, mu, sigma FROM results ORDER BY 1, 2';
    expect(store.sql.rows(results)).toEqual(old.prepare(results).all());
    // Release 1.0.0 had a column for each game.
    const tallies =
      release === '1.0.0'
        ? [
            `SELECT span, user_id, snarkas_gems + snap_gems, snarkas_wins + snap_wins FROM tallies`,
            `SELECT span, user_id, gems, wins FROM tallies WHERE kind = 'both'`,
          ]
        : Array(2).fill(
            'SELECT span, user_id, kind, gems, games, wins, practice_gems, feats, rating, provisional, best_ms FROM tallies',
          );
    const [then, now] = [old, store.sql.db].map((db, index) =>
      db.prepare(`${tallies[index]} ORDER BY 1, 2, 3`).raw().all(),
    );
    expect(then!.length).toBeGreaterThan(0);
    // The releases kept a week under its season's name.
    const rekeyed = (then as string[][]).map(([span, ...rest]) => [
      span!.replace(/^season \d+ week/, 'week'),
      ...rest,
    ]);
    expect(now).toEqual(rekeyed);
    old.close();
    store.close();
  });

  test('every open game plays on', async () => {
    const games: Pick<TableRecord, 'id' | 'guildId' | 'channelId' | 'createdAt' | 'status'>[] =
      exported.games;
    const channels = new Map<string, Channel>();
    const world = await openWorld({
      now: Math.max(...games.map((game) => game.createdAt)) + MINUTE,
      prepare(path, discord) {
        copyFileSync(fixture(`${release}.db`), path);
        const guild = discord.addGuild('Old Club', games.find((it) => !isConversation(it.guildId))!.guildId);
        for (const { guildId, channelId } of new Map(games.map((it) => [it.channelId, it])).values())
          channels.set(
            channelId,
            isConversation(guildId)
              ? discord.addConversation('group', 'Old friends', channelId)
              : discord.addChannel(guild, 'cards', channelId),
          );
      },
    });
    const open = games.map((game) => world.game(game)).filter(isOpen);
    expect(open.length).toBeGreaterThanOrEqual(5);
    expect(open).toHaveLength(games.filter(({ status }) => ['lobby', 'playing'].includes(status)).length);
    for (const record of open.reverse()) {
      const channel = channels.get(record.channelId)!;
      const people = record.seats
        .filter(isPerson)
        .map(({ name, userId }) => world.discord.addMember(channel.guild, name, { id: userId }));
      for (const member of people) world.discord.install(member);
      const logged = () => world.store.games.log(record.id).length;
      const before = logged();
      await world.advance(500);
      if (record.status === 'lobby') {
        await world.press(people[0]!, 'Add computer', channel);
        await world.press(people[0]!, 'Start', channel);
        expect(world.game(record).status).toBe('playing');
      } else if (record.origin) {
        const member = people[0]!;
        const { message: screen } = await world.run(member, '/snarkas hand', channel);
        await play(world, [{ member, screen, habit: 0 }], 4);
        expect(logged()).toBe(before + 8);
      } else if (record.kind === 'snap') {
        await world.press(people[0]!, 'Resume', channel);
        expect(await world.advance(MINUTE, () => logged() > before + 4)).toBe(true);
      } else {
        for (const member of people) await world.run(member, '/snarkas hand', channel);
        const game = new SnarkasGame(world, record.id, people, channel);
        await game.playUntil(() => logged() > before + 8);
        game.expectShown();
      }
    }
    checkStore(world.store);
  });
});

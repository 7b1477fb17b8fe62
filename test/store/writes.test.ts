import { readFileSync } from 'node:fs';
import { describe, expect, it, onTestFinished } from 'vitest';
import { startSeason } from '../../src/features/standings/sql/seasons.js';
import { Standings } from '../../src/features/standings/sql/standings.js';
import { textOf } from '../../src/local-discord/message-parts.js';
import { connect } from '../../src/store/database/sqlite.js';
import type { Store } from '../../src/store/store.js';
import { SaveFailed } from '../../src/tables/table-store.js';
import { savePastGame } from '../features/standings/past-games.js';
import { Server } from '../features/standings/server.js';
import { ANA, BEN, CLUB, dump, newStore, NOON, playSnarkas } from '../support/sample-games.js';
import { World } from '../support/world.js';

/** Each returns what ends the trouble. */
function lockFile({ sql }: Store): () => void {
  const other = connect(sql.db.name).exec('BEGIN IMMEDIATE');
  return () => other.close();
}

function fillDisk({ sql }: Store): () => void {
  sql.db.exec('VACUUM; PRAGMA max_page_count = 1');
  return () => sql.db.pragma('max_page_count = 1000000');
}

describe('a write that fails', () => {
  it.each([lockFile, fillDisk])('after %o stores nothing of the game, its log or its gems', (trouble) => {
    const store = newStore();
    playSnarkas(store, 1);
    const before = dump(store);
    const mend = trouble(store);
    expect(() => playSnarkas(store, 2)).toThrow(SaveFailed);
    expect(dump(store)).toEqual(before);
    mend();
    playSnarkas(store, 2);
    expect(new Standings(store).profile(CLUB, ANA.userId, NOON).games.snarkas!.games).toBe(2);
  });

  it('waits for a locked file once, for under 100 ms, and then not at all until a write succeeds', () => {
    const store = newStore();
    const patience = () => store.sql.db.pragma('busy_timeout', { simple: true }) as number;
    const write = () => startSeason(store, CLUB, NOON);
    const first = patience();
    expect(first).toSatisfy((ms: number) => ms > 0 && ms < 100);
    const mend = lockFile(store);
    expect(write).toThrow(SaveFailed);
    expect(patience()).toBe(0);
    mend();
    write();
    expect(patience()).toBe(first);
  });

  it('is told to whoever asked for it, while reading goes on', async () => {
    const world = await World.start();
    onTestFinished(() => world.close());
    const server = new Server(world);
    const { ana, ben } = server;
    server.past([
      [ana, 50],
      [ben, 20],
    ]);
    const game = await server.snarkas([ben, server.cy]);
    const [settings, forget] = [await server.run(ana, '/settings'), await server.run(ana, '/forget-me')];
    const before = dump(world.store);

    const mend = lockFile(world.store);
    const answers = [
      textOf((await game.play())!.message),
      await server.forge(ana, settings, 'settings-set:goal:snarkas', ['75']),
      await server.forge(ana, settings, 'settings-season:2'),
      await server.forge(ana, forget, 'forget:yes'),
    ];
    for (const answer of answers) expect(answer).toMatch(/couldn.t save/);
    ana.nick = 'Anna';
    expect(await server.read(ana, '/gems')).toContain('Anna\n# 50💎');
    expect(dump(world.store)).toEqual(before);

    mend();
    await game.play();
    expect(game.state.turnNumber).toBe(1);
  });
});

it('forgetting somebody wipes the old versions of their rows from the files too', () => {
  const store = newStore();
  playSnarkas(store, 1);
  store.members.rename(CLUB, { ...BEN, name: 'Benjamin' });
  const traces = () => {
    const bytes = Buffer.concat(['', '-wal'].map((suffix) => readFileSync(store.sql.db.name + suffix)));
    return [BEN.userId, BEN.name, 'Benjamin'].filter((it) => bytes.includes(it));
  };
  expect(traces()).toHaveLength(3);
  store.erasures.eraseAtOnce(CLUB, BEN.userId);
  expect(traces()).toEqual([]);
});

describe('the ledger', () => {
  it('credits a game, person and reason once, and counts an ending once', () => {
    const store = newStore();
    playSnarkas(store, 1);
    const before = dump(store);
    const credit = { userId: ANA.userId, gems: 99, reason: 'round 1', practice: false, at: NOON };
    store.games.save(store.games.find('1')!, [], [credit]);
    expect(dump(store)).toEqual(before);
  });

  it('gives the same ratings whichever of two games is saved first', () => {
    const [ana, ben] = [
      { id: '1', name: 'Ana' },
      { id: '2', name: 'Ben' },
    ];
    const games = [
      { guildId: CLUB, at: NOON, players: [ana, ben] },
      { guildId: CLUB, at: NOON + 1, players: [ben, ana] },
    ];
    const [inOrder, reversed] = [games, games.toReversed()].map((order) => {
      const store = newStore();
      for (const game of order) savePastGame(store, game);
      return [ana, ben].map(({ id }) => new Standings(store).profile(CLUB, id, NOON));
    });
    expect(reversed).toEqual(inOrder);
    expect(inOrder![1]!.games.snarkas!.rating).toBeGreaterThan(1000);
  });
});

describe('what is kept in memory', () => {
  it('follows any write to its table', () => {
    const { locales, sql } = newStore();
    locales.set(CLUB, ANA.userId, 'de');
    expect(locales.get(CLUB, ANA.userId)).toBe('de');
    sql.write(() => sql.run('DELETE FROM locales'));
    expect(locales.get(CLUB, ANA.userId)).toBeNull();
  });

  it('forgets what a transaction read before it was rolled back', () => {
    const { locales, sql } = newStore();
    const broken = () => {
      locales.set(CLUB, ANA.userId, 'de');
      throw new Error(`Read ${locales.get(CLUB, ANA.userId)}`);
    };
    expect(() => sql.write(broken)).toThrow('Read de');
    expect(locales.get(CLUB, ANA.userId)).toBeNull();
  });
});

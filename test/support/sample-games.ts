import { join } from 'node:path';
import { inflateRawSync } from 'node:zlib';
import { onTestFinished } from 'vitest';
import { MODULES } from '../../src/features/index.js';
import { startSeason } from '../../src/features/standings/sql/seasons.js';
import { snap } from '../../src/games/snap/rules/game.js';
import type { SnapRecord } from '../../src/games/snap/table/table-view.js';
import { snarkas } from '../../src/games/snarkas/rules/game.js';
import { formatPlay, legalPlays } from '../../src/games/snarkas/rules/plays.js';
import type { SnarkasRecord } from '../../src/games/snarkas/table/snarkas-table.js';
import { seededRandom } from '../../src/lib/random.js';
import { readLog } from '../../src/store/games/game-rows.js';
import { openStore, type Store } from '../../src/store/store.js';
import { exportText } from '../../src/store/transfer/export.js';
import { importExport } from '../../src/store/transfer/import.js';
import { isPerson, isSolo, playerId, type Seat } from '../../src/tables/record.js';
import { judge } from '../../src/tables/verdict.js';
import { SNAP_DEFAULTS, SNARKAS_DEFAULTS } from './defaults.js';
import { createDatabase } from './empty-database.js';
import { scratch } from './scratch.js';
import { asSurveyed } from './surveyed.js';

export const CLUB = '900000000000000001';
export const CAFE = '900000000004194305';
export const ANA = { userId: '700000000000000001', name: 'Ana "Zoë" 🃏\u202e', presence: 'here' } as const;
export const BEN = {
  userId: '700000000000000002',
  name: "Ben'); DROP TABLE gems",
  presence: 'here',
} as const;
export const NOON = Date.UTC(2026, 5, 10, 12);

/** For an erasure where no table is open. */
export const NO_TABLES = { withdraw() {}, reloadSeats() {} };

export function newStore(path?: string) {
  if (path === undefined) createDatabase((path = join(scratch(), 'test.db')));
  const store = openStore(path, MODULES);
  onTestFinished(() => store.close());
  return store;
}

export const exportOf = (...what: Parameters<typeof exportText>) => [...exportText(...what)].join('');
export const importText = (store: Store, text: string | Buffer) => importExport(store, [Buffer.from(text)]);

/** Every row of every table, the derived ones too, but for those that make each file or each run unique. */
export const dump = (store: Store) => asSurveyed(store, () => rowsIn(store));

function rowsIn({ sql }: Store) {
  const tables = sql.rows<{ name: string }>(
    `SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT IN ('stamp', 'unwiped', 'locales', 'threads', 'pulse', 'outages', 'logins', 'deferrals', 'follow_ups', 'welcoming')`,
  );
  const cell = (value: unknown) => {
    const text = String(value instanceof Buffer ? inflateRawSync(value) : value);
    return /^[[{]/.test(text) ? JSON.parse(text) : value;
  };
  const rowsOf = (table: string) =>
    sql.rows<object>(`SELECT * FROM ${table} ORDER BY 1, 2`).map((row) => Object.values(row).map(cell));
  // Equal logs may differ in the order of their keys, and so in their bytes.
  const packed = sql.rows<{ id: string }>('SELECT DISTINCT game_id AS id FROM packed_logs ORDER BY 1');
  const logs = packed.map(({ id }) => [id, readLog(sql, id)]);
  return Object.fromEntries(tables.map(({ name }) => [name, name === 'packed_logs' ? logs : rowsOf(name)]));
}

function opened(id: number, guildId: string, seats: readonly Seat[]) {
  return {
    id: String(id),
    guildId,
    channelId: guildId === CLUB ? '800000000000000001' : '800000000000000002',
    status: 'playing',
    hostId: ANA.userId,
    seats,
    winners: [],
    createdAt: NOON + id * 1000,
    shelvedAt: null,
    ending: null,
  } as const;
}

/** Stores a game of Snarkas. The id is its seed, so that two databases can hold it at different points. */
export function playSnarkas(...what: Parameters<typeof snarkasGame>) {
  const { record, log, credits } = snarkasGame(...what);
  what[0].games.save(record, log, credits);
}

/** The same, not yet stored. */
export function snarkasGame(
  store: Store,
  id: number,
  { plays = Infinity, guildId = CLUB, seats = [ANA, BEN] as Seat[], choice = 0, from = NOON } = {},
) {
  const random = seededRandom(id);
  let { state, entries } = snarkas.start(SNARKAS_DEFAULTS, seats.length, random);
  let record: SnarkasRecord = {
    ...opened(id, guildId, seats),
    createdAt: from + id * 1000,
    kind: 'snarkas',
    options: SNARKAS_DEFAULTS,
    state,
  };
  const log = [...entries];
  const credits = [];
  while (!state.winners && state.turnNumber < plays) {
    const before = state;
    const seat = state.turn;
    const at = record.createdAt + state.turnNumber;
    const play = formatPlay(legalPlays(snarkas.view(state, seat)).at(choice)!);
    const step = snarkas.apply(state, { seat, play, by: playerId(seats[seat]!), at }, random);
    if ('refused' in step) throw new Error(step.refused);
    ({ state, entries } = step);
    log.push(...entries);
    record = { ...record, state };
    for (const { seat, gems, reason } of snarkas.earnings({
      before,
      state,
      seats,
      ends: false,
      winners: [],
      log: () => log,
    }))
      if (isPerson(seats[seat]))
        credits.push({ userId: playerId(seats[seat]), gems, reason, practice: isSolo(record), at });
    if (state.winners) {
      const ending = {
        reason: 'played-out',
        by: null,
        at,
        standings: snarkas.standings(state, seats),
      } as const;
      record = { ...record, status: 'finished', winners: state.winners, ending };
    }
  }
  const tookPart = (seat: number) => snarkas.tookPart(log, seat);
  const judged =
    record.ending &&
    judge(record, record.ending, { log, credits, tookPart, repeat: store.games.isRepeat(record) });
  return { record: { ...record, ...judged }, log, credits };
}

/** Stores a game of Snap whose first flip is on its way to Discord. */
export function beginSnap(store: Store, id: number) {
  const random = seededRandom(id);
  const deal = snap.start(SNAP_DEFAULTS, 2, random);
  const flip = snap.apply(deal.state, { type: 'flip', at: NOON }, random);
  if ('refused' in flip) throw new Error(flip.refused);
  const seats = [ANA, { level: 'easy' } as const];
  const record: SnapRecord = {
    ...opened(id, CLUB, seats),
    kind: 'snap',
    options: SNAP_DEFAULTS,
    state: flip.state,
  };
  store.games.save(record, [...deal.entries, ...flip.entries], []);
}

/** Two servers, with a row in every table. */
export function fill(store: Store) {
  playSnarkas(store, 1);
  startSeason(store, CLUB, NOON + 1900);
  store.preferences.change(CLUB, ANA.userId, { cardsAsWords: true });
  playSnarkas(store, 2, { plays: 50 });
  beginSnap(store, 3);
  const lobby = { ...opened(4, CLUB, [ANA]), status: 'lobby', state: null } as const;
  store.games.save({ ...lobby, kind: 'snap', options: SNAP_DEFAULTS }, [], []);
  playSnarkas(store, 5, { guildId: CAFE, seats: [ANA, { level: 'hard' }] });
  store.settings.change(CLUB, { snarkas: { goal: 75 }, channelIds: ['800000000000000001'] });
  store.members.rename(CLUB, { ...BEN, name: 'Ben\ufeffjamin' });
  store.placements.save([{ gameId: '2', where: '{"messageId":"600000000000000001"}', tokens: null }]);
  return store;
}

import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { disagreementOf } from '../../src/features/tournaments/index.js';
import { TOURNAMENTS } from '../../src/features/tournaments/list.js';
import type { Match, Tournament } from '../../src/features/tournaments/rules/types.js';
import type { SnapState } from '../../src/games/snap/rules/types.js';
import type { SnarkasState } from '../../src/games/snarkas/rules/types.js';
import { findGames } from '../../src/store/games/game-rows.js';
import { openStore, type Store } from '../../src/store/store.js';
import { isAnonymous } from '../../src/tables/anonymous.js';
import { gameOf } from '../../src/tables/game.js';
import {
  isOpen,
  isPerson,
  isSeated,
  seatOf,
  type TableEntry,
  type TableRecord,
} from '../../src/tables/record.js';
import { clashing } from '../../src/tables/registry/clashes.js';
import { recount } from './recount.js';
import { asSurveyed } from './surveyed.js';

/** Throws unless what is stored is consistent. Games that ended before `since` are taken as checked. */
export function checkStore(store: Store, since = 0): void {
  const games = findGames(store.sql, 'ended_at IS NULL OR ended_at >= ?', since);
  const open = games.filter((game) => isOpen(game) && !game.private);
  assert.deepEqual(
    clashing(open, store.modules.games, () => false).map(({ id }) => id),
    [],
  );
  for (const game of games) checkGame(store, game);
  for (const cup of TOURNAMENTS.where(store, 'ended_at IS NULL OR ended_at >= ?', since))
    assert.equal(
      disagreementOf(cup, (id) => store.games.find(id)),
      undefined,
    );
}

function checkGame(store: Store, game: TableRecord): void {
  const { id, kind, seats, status, ending } = game;
  const { rules, seating } = gameOf(store.modules.games, game);
  assert.ok(seats.length <= seating.max, `${id} has too many seats`);
  assert.equal(ending === null, isOpen(game), `${id} is ${status}`);
  assert.notEqual(ending?.reason, 'fault', `${id} ended in a fault`);
  assert.ok(!isOpen(game) || isSeated(game, game.hostId), `${id} has no host`);
  assert.ok(!game.wait || isOpen(game), `${id} has ended, and still waits`);
  assert.ok(!game.guests?.removed.some((it) => isSeated(game, it)), `${id} seats somebody who was removed`);
  if (status === 'finished' && game.verdict?.why !== 'called-off')
    assert.deepEqual(game.winners.length > 0, true, `${id} has no winner`);

  const log = store.games.log(id);
  // A replay refuses a log that loses or duplicates a card, or that has a play out of turn.
  // A flip is logged once it is shown, so only a game of Snap that is over must agree with its log.
  if (game.state && (kind !== 'snap' || rules.winners(game.state)))
    assert.deepEqual(rules.replay(game.options, seats.length, log), game.state);
  if (kind !== 'snap' && kind !== 'snarkas') return;
  if (kind === 'snarkas' && game.state) {
    const { rounds, options } = game.state as SnarkasState;
    const scored = rounds.map(({ scores }) => scores.map(({ gems }) => gems));
    assert.deepEqual(scored, recount(log, seats.length, options.gems), `${id} differs from a recount`);
  }

  const credits = store.sql.rows<{ userId: string; reason: string; gems: number }>(
    'SELECT user_id AS userId, reason, gems FROM gems WHERE game_id = ?',
    id,
  );
  for (const { userId, reason, gems } of credits)
    assert.equal(gems, owed(game, seatOf(game, userId), reason), `${id} credited ${userId} for ${reason}`);
}

function owed(game: TableRecord, seat: number | null, reason: string): number | undefined {
  if (seat === null || !game.state) return undefined;
  if (game.kind === 'snap') {
    const { players, result } = game.state as SnapState;
    if (reason === 'races') return players[seat]?.racesWon;
    return result?.winners.includes(seat) && result.cause !== 'walkover' ? 10 : undefined;
  }
  const state = game.state as SnarkasState;
  const side = state.sides.findIndex(({ seats }) => seats.includes(seat));
  return state.rounds[Number(reason.replace('round ', '')) - 1]?.scores[side]?.gems;
}

/** Throws unless a rebuild, made on a copy, gives the very rows that are live. No long job may be under way. */
export function checkFigures(store: Store): void {
  const folder = mkdtempSync(join(tmpdir(), 'snarkas-rebuild-'));
  const path = join(folder, 'copy.db');
  store.sql.db.prepare('VACUUM INTO ?').run(path);
  const copy = openStore(path, store.modules);
  try {
    for (const guildId of copy.sql.column('SELECT DISTINCT guild_id FROM games')) copy.rebuild(guildId);
    const [live, rebuilt] = [asSurveyed(store, () => rowsOf(store)), asSurveyed(copy, () => rowsOf(copy))];
    const only = (rows: Set<string>, others: Set<string>): string[] =>
      [...rows].filter((it) => !others.has(it)).slice(0, 5);
    assert.deepEqual(only(live, rebuilt), only(rebuilt, live), 'The live figures differ from a rebuild');
  } finally {
    copy.close();
    rmSync(folder, { recursive: true });
  }
}

/** Those of every table that belongs to a server. A tally of nothing is no figure. */
function rowsOf({ sql }: Store): Set<string> {
  const isFigure = (row: object): boolean =>
    Object.values(row).some((it) => typeof it === 'number' && it !== 0);
  return new Set(
    sql.tablesWith('guild_id').flatMap((table) =>
      sql
        .rows<object>(`SELECT * FROM ${table}`)
        .filter((row) => table !== 'tallies' || isFigure(row))
        .map((row) => `${table} ${JSON.stringify(row)}`),
    ),
  );
}

/** Throws unless each tournament's matches agree with their games. Returns how many had a game that is over. */
export function checkMatches(store: Store): number {
  let checked = 0;
  for (const state of store.sql.column('SELECT state FROM tournaments')) {
    const cup = JSON.parse(state) as Tournament;
    for (const match of cup.rounds.flatMap(({ matches }) => matches)) {
      const game = match.gameId === null ? null : store.games.find(match.gameId);
      if (game) checkMatch(store, cup, match, game);
      if (game?.ending && match.result) checked++;
    }
  }
  return checked;
}

function checkMatch(store: Store, cup: Tournament, { pair, result }: Match, game: TableRecord): void {
  const what = `The match of ${game.id}, with ${JSON.stringify([result, game.ending, game.verdict])},`;
  const known = (userId = ''): string | null => (isAnonymous(userId) ? null : userId);
  assert.deepEqual(
    game.seats.filter(isPerson).map(({ userId }) => known(userId)),
    pair.map((entrant) => known(cup.entrants[entrant]?.userId)),
    `${what} is between other people than its game`,
  );
  // A game that outlasts its tournament counts for no match.
  if (!result) return assert.ok(cup.ending ?? !game.ending, `${what} has no result`);

  assert.ok(game.ending, `${what} has a result before its game has`);
  const quitter = quitterIn(store.games.log(game.id) as TableEntry[]);
  if (quitter !== null)
    assert.equal(result.points[quitter], 0, `${what} gives points to whoever left or stopped first`);

  const results = game.verdict?.findings.map((it) => it.result) ?? [];
  const share = 1 / results.filter((it) => it === 'won').length;
  const points = results.map((it) => (it === 'won' ? share : 0));
  assert.deepEqual(result.points, points, `${what} differs from its game's verdict`);
}

/** The seat that left or stopped a game of two, unless the other had walked away by then. */
function quitterIn(log: readonly TableEntry[]): number | null {
  const presences = ['here', 'here'];
  for (const entry of log) {
    if (entry.type === 'presence') presences[entry.seat] = entry.presence;
    const quits = entry.type === 'stop' || (entry.type === 'presence' && entry.presence === 'left');
    if (quits && entry.seat !== null) return presences[1 - entry.seat] === 'here' ? entry.seat : null;
  }
  return null;
}

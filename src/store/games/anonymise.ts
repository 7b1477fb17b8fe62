// Takes an erased person out of games, which stay for the sake of the others.
import { DISCORD_EPOCH } from '../../lib/snowflake.js';
import { ANONYMOUS_NAME } from '../../tables/anonymous.js';
import { nameIn, withOutsiderNames } from '../../tables/names.js';
import { isPerson, isSolo, outsidersOf, withoutOutsider, type TableRecord } from '../../tables/record.js';
import type { Connection } from '../database/connection.js';
import { erasureTime } from '../lists/erased.js';
import { erasuresUnderWay, reaches, ROWS_PER_STEP } from '../lists/people.js';
import type { Erasure, Search, Steps, StoreCore } from '../stored-feature.js';
import { findGame, findGames, renameInLog, unshelved, writeGame } from './game-rows.js';

/** Whether a game names `@userId`. */
export const NAMES_THEM = `(host_id = @userId OR instr(seats, '"userId":' || json_quote(@userId))
  OR instr(extras, json_quote(@userId)))`;
const HAS_THEIR_TOKEN = `instr((SELECT tokens FROM placements WHERE game_id = games.id), json_quote(@userId))`;

/** Which of a club's games a walk goes through: those before the last that it met, in this order. */
type Walk = readonly [before: string, order: string];
const OPEN: Walk = ['ended_at IS NULL AND id < @id', 'id DESC'];
const ENDED: Walk = ['(ended_at, id) < (@endedAt, @id)', 'ended_at DESC, id DESC'];

export function peopleOfGame(game: TableRecord): string[] {
  return [game.hostId, ...game.seats.filter(isPerson).map(({ userId }) => userId), ...outsidersOf(game)];
}

/** Tokens count too: a lobby keeps those of somebody who has left it. */
export function* anyGameNames({ sql }: StoreCore, guildId: string, userId: string): Search {
  for (const walk of [OPEN, ENDED])
    for (const page of pagesOf(sql, { guildId, userId }, walk, `${NAMES_THEM} OR ${HAS_THEIR_TOKEN}`)) {
      if (page.length > 0) return true;
      yield;
    }
  return false;
}

export function anonymiseLiveGames({ sql }: StoreCore, erasure: Erasure): void {
  for (const game of findGames(sql, unshelved(`guild_id = @guildId AND ${NAMES_THEM}`), erasure))
    anonymise(sql, game, erasure);
}

export function* anonymiseEndedGames({ sql }: StoreCore, erasure: Erasure): Steps {
  yield* anonymiseTokens(sql, erasure);
  yield* anonymiseAll(sql, erasure, ENDED);
}

export function anonymisePutAway(sql: Connection, erasure: Erasure): Steps {
  return anonymiseAll(sql, erasure, OPEN);
}

export function anonymised(game: TableRecord, { userId, alias }: Erasure): TableRecord {
  const seats = game.seats.map((seat) =>
    isPerson(seat) && seat.userId === userId ? { ...seat, userId: alias, name: ANONYMOUS_NAME } : seat,
  );
  const hostId = game.hostId === userId ? alias : game.hostId;
  const verdict = game.verdict && {
    ...game.verdict,
    findings: game.verdict.findings.map((it, seat) =>
      seats[seat] === game.seats[seat] ? it : { ...it, gems: 0, practiceGems: 0 },
    ),
  };
  const renamed = withOutsiderNames(withoutOutsider(game, userId, alias), (id) => nameIn(game, id));
  // Nobody can bring their solo game back, so it is due for the next sweep.
  const shelvedAt = game.shelvedAt && isSolo(game) ? DISCORD_EPOCH : game.shelvedAt;
  return { ...renamed, seats, hostId, verdict, shelvedAt };
}

/** A stored game as it may be shown while an erasure has yet to reach it. An ended one is not to be stored so. */
export function withoutErased(store: StoreCore, game: TableRecord): TableRecord {
  if (!game.ending && game.shelvedAt === null) return game;
  const erasures = erasuresUnderWay(store.sql, game.guildId);
  return erasures.reduce(game.ending ? anonymised : (it, erasure) => reachNow(store, it, erasure), game);
}

/** A game that is put away may be played on, and the walk would then pass it by. */
function reachNow(store: StoreCore, game: TableRecord, erasure: Erasure): TableRecord {
  const { sql } = store;
  const [theirs] = findGames(sql, `id = @id AND ${NAMES_THEM}`, { id: game.id, userId: erasure.userId });
  // They may have begun it since.
  if (!theirs || game.createdAt > erasureTime(store, erasure)) return game;
  sql.write(() => anonymise(sql, theirs, erasure));
  return anonymised(game, erasure);
}

function anonymise(sql: Connection, game: TableRecord, erasure: Erasure): void {
  if (!reaches(erasure, game.createdAt)) return;
  writeGame(sql, anonymised(game, erasure));
  renameInLog(sql, game.id, erasure.userId, erasure.alias);
}

/** A live table, or a lobby that they have left, keeps tokens under its players' ids. */
function* anonymiseTokens(sql: Connection, erasure: Erasure): Steps {
  const page = `SELECT max(rowid) AS last FROM (SELECT rowid FROM placements WHERE rowid > ? ORDER BY rowid LIMIT ${ROWS_PER_STEP})`;
  for (let after = 0, last; (last = sql.row<{ last: number | null }>(page, after)?.last); after = last) {
    sql.run(
      `UPDATE placements SET tokens = replace(tokens, json_quote(@userId), json_quote(@alias))
       WHERE rowid > @after AND rowid <= @last AND instr(tokens, json_quote(@userId))
         AND (SELECT guild_id FROM games WHERE id = game_id) = @guildId`,
      { after, last, ...erasure },
    );
    yield;
  }
}

function* anonymiseAll(sql: Connection, erasure: Erasure, walk: Walk): Steps {
  const theirs = `${NAMES_THEM} AND coalesce(ended_at, shelved_at) IS NOT NULL`;
  for (const page of pagesOf(sql, erasure, walk, theirs)) {
    for (const id of page) {
      const game = findGame(sql, id);
      if (game) anonymise(sql, game, erasure);
      yield;
    }
    yield;
  }
}

/** The ids of those that meet a condition, page by page. It walks backwards, so it never reaches one that is played meanwhile. */
function* pagesOf(
  sql: Connection,
  who: Pick<Erasure, 'guildId' | 'userId'>,
  [before, order]: Walk,
  condition: string,
): Generator<string[]> {
  const query = `SELECT id, ended_at AS endedAt, ${condition} AS meets
    FROM games WHERE guild_id = @guildId AND ${before} ORDER BY ${order} LIMIT ${ROWS_PER_STEP}`;
  for (let last: object | undefined = { id: '~', endedAt: Infinity }; last;) {
    const page: { id: string; meets: number | null }[] = sql.rows(query, { ...who, ...last });
    yield page.flatMap(({ id, meets }) => (meets ? id : []));
    last = page[ROWS_PER_STEP - 1];
  }
}

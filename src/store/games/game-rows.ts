import { deflateRawSync, inflateRawSync } from 'node:zlib';
import { isPerson, isSeated, isWaiting, outsidersOf, type TableRecord } from '../../tables/record.js';
import type { LogEntry } from '../../tables/rules.js';
import type { Connection } from '../database/connection.js';
import { deflateLog, inflateLog } from './log-text.js';

/** Four fill a page. A log in one piece would often leave half of its page empty. */
const PART_BYTES = 960;

/** The fields of a record that are stored as they are. */
const PLAIN = ['id', 'guildId', 'channelId', 'kind', 'status', 'hostId', 'createdAt', 'shelvedAt'];
const FIELDS = `id, guild_id AS guildId, channel_id AS channelId, kind, options, status, host_id AS hostId, seats, state,
  winners, created_at AS createdAt, shelved_at AS shelvedAt, ending, extras`;

/** The others are JSON. `state` is deflated once the game has ended, and `extras` has those without a column. */
type GameRow = Record<'options' | 'seats' | 'winners' | 'extras', string> & {
  ending: string | null;
  state: string | Buffer | null;
};

/** In a query of `games`: whether the row is a private round, and no table. */
export const IS_PRIVATE = `(extras -> '$.private' IS NOT NULL)`;

/** A condition for open games that aren't put away. By itself SQLite would pass over all that are. */
export function unshelved(condition: string): string {
  return `rowid IN (SELECT rowid FROM games INDEXED BY games_unshelved
    WHERE ended_at IS NULL AND shelved_at IS NULL AND ${condition})`;
}

export function findGames(sql: Connection, where: string, ...values: unknown[]): TableRecord[] {
  return sql.rows<GameRow>(`SELECT ${FIELDS} FROM games WHERE ${where}`, ...values).map(recordOf);
}

export function findGame(sql: Connection, id: string): TableRecord | null {
  return findGames(sql, 'id = ?', id)[0] ?? null;
}

/** When a game of that club last ended, or one that is in play began; 0 if there is none. */
export function latestGameTime(sql: Connection, guildId: string): number {
  const query = `SELECT max(ended_at) FROM games WHERE guild_id = @guildId
    UNION ALL SELECT max(created_at) FROM games WHERE ${unshelved('guild_id = @guildId')}`;
  return Math.max(...sql.column<number | null>(query, { guildId }).map(Number));
}

export function readLog(sql: Connection, gameId: string): LogEntry[] {
  return JSON.parse(logText(sql, gameId)) as LogEntry[];
}

/** An ended game's log is compressed. */
export function packLog(sql: Connection, gameId: string, text = logText(sql, gameId)): void {
  for (const table of ['log', 'packed_logs']) sql.run(`DELETE FROM ${table} WHERE game_id = ?`, gameId);
  if (text === '[]') return;
  const bytes = deflateLog(text);
  const insert = 'INSERT INTO packed_logs VALUES (?, ?, ?)';
  for (let at = 0; at < bytes.length; at += PART_BYTES)
    sql.run(insert, gameId, at / PART_BYTES, bytes.subarray(at, at + PART_BYTES));
}

/** Changes who made the plays. */
export function renameInLog(sql: Connection, gameId: string, from: string, to: string): void {
  const [before, after] = [from, to].map((id) => `"by":${JSON.stringify(id)}`) as [string, string];
  const packed = packedText(sql, gameId);
  if (packed?.includes(before)) packLog(sql, gameId, logText(sql, gameId, packed).replaceAll(before, after));
  const update = 'UPDATE log SET entry = replace(entry, ?, ?) WHERE game_id = ? AND instr(entry, ?)';
  sql.run(update, before, after, gameId, before);
}

function packedText(sql: Connection, gameId: string): string | undefined {
  const parts = sql.column<Buffer>('SELECT bytes FROM packed_logs WHERE game_id = ? ORDER BY part', gameId);
  return parts[0] && inflateLog(Buffer.concat(parts));
}

/** As a JSON list. */
function logText(sql: Connection, gameId: string, packed = packedText(sql, gameId)): string {
  const entries = sql.column('SELECT entry FROM log WHERE game_id = ? ORDER BY seq', gameId);
  return `[${[...(packed ? [packed.slice(1, -1)] : []), ...entries].join()}]`;
}

export function appendLog(sql: Connection, gameId: string, entries: readonly LogEntry[]): void {
  const insert =
    'INSERT INTO log VALUES (?, coalesce((SELECT max(seq) + 1 FROM log WHERE game_id = ?), 0), ?)';
  for (const entry of entries) sql.run(insert, gameId, gameId, JSON.stringify(entry));
}

/** Stores a record, and tells whether it is new or has changed its status. */
export function writeGame(sql: Connection, record: TableRecord): boolean {
  const row = rowOf(record);
  // Nearly every save is this one, which names no indexed column and so rewrites no index.
  const updated = sql.run(
    `UPDATE games SET host_id = @hostId, options = @options, seats = @seats, winners = @winners, state = @state,
       extras = @extras
     WHERE id = @id AND status = @status AND channel_id = @channelId AND shelved_at IS @shelvedAt
       AND wake_at IS @wakeAt`,
    row,
  );
  if (updated === 0 || isWaiting(record)) indexPeople(sql, record);
  if (updated > 0) return false;
  const [before] = sql.column('SELECT status FROM games WHERE id = ?', record.id);
  sql.run(
    `INSERT OR REPLACE INTO games VALUES (@id, @guildId, @channelId, @kind, @status, @hostId, @createdAt,
       @shelvedAt, @endedAt, @options, @seats, @winners, @ending, @state, @extras, @wakeAt)`,
    row,
  );
  return before !== record.status;
}

/** Deletes games with what is kept by game alone, such as their logs, and tells how many there were. */
export function deleteGames(sql: Connection, ids: readonly string[]): number {
  const among = 'IN (SELECT value FROM json_each(?))';
  const ofClubs = sql.tablesWith('guild_id');
  for (const table of sql.tablesWith('game_id').filter((it) => !ofClubs.includes(it)))
    sql.run(`DELETE FROM ${table} WHERE game_id ${among}`, JSON.stringify(ids));
  return sql.run(`DELETE FROM games WHERE id ${among}`, JSON.stringify(ids));
}

/** Lets a game that is waiting be found by the people in it. */
export function indexPeople(sql: Connection, record: TableRecord): void {
  const { id, guildId, seats } = record;
  sql.run('DELETE FROM waiting_people WHERE game_id = ?', id);
  if (!isWaiting(record)) return;
  for (const userId of new Set([...seats.filter(isPerson).map((it) => it.userId), ...outsidersOf(record)]))
    sql.run(
      'INSERT INTO waiting_people VALUES (?, ?, ?, ?)',
      id,
      guildId,
      userId,
      Number(isSeated(record, userId)),
    );
}

function rowOf({ options, seats, winners, ending, state, ...rest }: TableRecord): GameRow {
  const extras = Object.fromEntries(Object.entries(rest).filter(([field]) => !PLAIN.includes(field)));
  return Object.assign(rest, {
    options: JSON.stringify(options),
    seats: JSON.stringify(seats),
    winners: JSON.stringify(winners),
    ending: ending && JSON.stringify(ending),
    state: state && (ending ? deflateRawSync(JSON.stringify(state)) : JSON.stringify(state)),
    extras: JSON.stringify(extras),
    endedAt: ending?.at ?? null,
    wakeAt: rest.wait?.wakeAt ?? null,
  });
}

function recordOf({ extras, ...row }: GameRow): TableRecord {
  return Object.assign(row, JSON.parse(extras), {
    options: JSON.parse(row.options),
    seats: JSON.parse(row.seats),
    winners: JSON.parse(row.winners),
    ending: JSON.parse(row.ending ?? 'null'),
    state: readState(row.state),
  }) as TableRecord;
}

/** SQLite has no checksums. A damaged state stops its own table, and must not keep the others from loading. */
function readState(stored: GameRow['state']): unknown {
  try {
    return JSON.parse(String(stored instanceof Buffer ? inflateRawSync(stored) : stored));
  } catch {
    return null;
  }
}

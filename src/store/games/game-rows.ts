import { deflateRawSync, inflateRawSync } from 'node:zlib';
import type { TableRecord } from '../../tables/record.js';
import type { LogEntry } from '../../tables/rules.js';
import type { Connection } from '../database/connection.js';
import { deflateLog, inflateLog } from './log-text.js';

/** Four fill a page. A log in one piece would often leave half of its page empty. */
const PART_BYTES = 960;

interface GameRow {
  id: string;
  guild_id: string;
  channel_id: string;
  kind: string;
  status: string;
  host_id: string;
  created_at: number;
  shelved_at: number | null;
  ended_at: number | null;
  options: string;
  seats: string;
  winners: string;
  ending: string | null;
  /** Deflated once the game has ended. */
  state: string | Buffer | null;
  extras: string;
  wake_at: number | null;
}

/** In a query of `games`: whether the row is a private round, and no table. */
export const IS_PRIVATE = `(extras -> '$.private' IS NOT NULL)`;

/** A condition for open games that aren't put away. By itself SQLite would pass over all that are. */
export function unshelved(condition: string): string {
  return `rowid IN (SELECT rowid FROM games INDEXED BY games_unshelved
    WHERE ended_at IS NULL AND shelved_at IS NULL AND ${condition})`;
}

export function findGames(sql: Connection, where: string, ...values: unknown[]): TableRecord[] {
  return sql.rows<GameRow>(`SELECT * FROM games WHERE ${where}`, ...values).map(recordOf);
}

export function findGame(sql: Connection, id: string): TableRecord | null {
  return findGames(sql, 'id = ?', id)[0] ?? null;
}

export function readLog(sql: Connection, gameId: string): LogEntry[] {
  return JSON.parse(logText(sql, gameId)) as LogEntry[];
}

/** An ended game's log is compressed. */
export function packLog(sql: Connection, gameId: string, text = logText(sql, gameId)): void {
  for (const table of ['log', 'packed_logs']) sql.run(`DELETE FROM ${table} WHERE game_id = ?`, gameId);
  if (text === '[]') return;
  const bytes = deflateLog(text);
  for (let part = 0; part * PART_BYTES < bytes.length; part++)
    sql.run(
      'INSERT INTO packed_logs VALUES (?, ?, ?)',
      gameId,
      part,
      bytes.subarray(part * PART_BYTES, (part + 1) * PART_BYTES),
    );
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
  const parts = sql.rows<{ bytes: Buffer }>(
    'SELECT bytes FROM packed_logs WHERE game_id = ? ORDER BY part',
    gameId,
  );
  return parts[0] && inflateLog(Buffer.concat(parts.map(({ bytes }) => bytes)));
}

/** As a JSON list. */
function logText(sql: Connection, gameId: string, packed = packedText(sql, gameId)): string {
  const rows = sql.rows<{ entry: string }>('SELECT entry FROM log WHERE game_id = ? ORDER BY seq', gameId);
  return `[${[...(packed ? [packed.slice(1, -1)] : []), ...rows.map(({ entry }) => entry)].join()}]`;
}

export function appendLog(sql: Connection, gameId: string, entries: readonly LogEntry[]): void {
  for (const entry of entries)
    sql.run(
      `INSERT INTO log (game_id, seq, entry)
       VALUES (?, coalesce((SELECT max(seq) + 1 FROM log WHERE game_id = ?), 0), ?)`,
      gameId,
      gameId,
      JSON.stringify(entry),
    );
}

/** Stores a record, and tells whether it is new or has changed its status. */
export function writeGame(sql: Connection, record: TableRecord): boolean {
  const row = rowOf(record);
  // Nearly every save is this one, which names no indexed column and so rewrites no index.
  const updated = sql.run(
    `UPDATE games SET host_id = @host_id, options = @options, seats = @seats, winners = @winners, state = @state,
       extras = @extras
     WHERE id = @id AND status = @status AND channel_id = @channel_id AND shelved_at IS @shelved_at
       AND wake_at IS @wake_at`,
    row,
  );
  if (updated > 0) return false;
  const before = sql.row<Pick<GameRow, 'status'>>('SELECT status FROM games WHERE id = ?', record.id);
  sql.run(
    `INSERT OR REPLACE INTO games VALUES (@id, @guild_id, @channel_id, @kind, @status, @host_id, @created_at,
       @shelved_at, @ended_at, @options, @seats, @winners, @ending, @state, @extras, @wake_at)`,
    row,
  );
  return before?.status !== record.status;
}

function rowOf(record: TableRecord): GameRow {
  const {
    id,
    guildId,
    channelId,
    kind,
    status,
    hostId,
    createdAt,
    shelvedAt,
    options,
    seats,
    winners,
    ending,
    state,
    ...extras
  } = record;
  return {
    id,
    guild_id: guildId,
    channel_id: channelId,
    kind,
    status,
    host_id: hostId,
    created_at: createdAt,
    shelved_at: shelvedAt,
    ended_at: ending?.at ?? null,
    options: JSON.stringify(options),
    seats: JSON.stringify(seats),
    winners: JSON.stringify(winners),
    ending: ending && JSON.stringify(ending),
    state: state && (ending ? deflateRawSync(JSON.stringify(state)) : JSON.stringify(state)),
    extras: JSON.stringify(extras),
    wake_at: record.wait?.wakeAt ?? null,
  };
}

function recordOf(row: GameRow): TableRecord {
  return {
    id: row.id,
    guildId: row.guild_id,
    channelId: row.channel_id,
    kind: row.kind,
    options: JSON.parse(row.options),
    status: row.status,
    hostId: row.host_id,
    seats: JSON.parse(row.seats),
    state: readState(row.state),
    winners: JSON.parse(row.winners),
    createdAt: row.created_at,
    shelvedAt: row.shelved_at,
    ending: JSON.parse(row.ending ?? 'null'),
    ...JSON.parse(row.extras),
  } as TableRecord;
}

/** SQLite has no checksums. A damaged state stops its own table, and must not keep the others from loading. */
function readState(stored: GameRow['state']): unknown {
  try {
    return JSON.parse(String(stored instanceof Buffer ? inflateRawSync(stored) : stored));
  } catch {
    return null;
  }
}

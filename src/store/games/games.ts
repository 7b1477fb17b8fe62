import { isAnonymous } from '../../tables/anonymous.js';
import type { Credit, TableRecord } from '../../tables/record.js';
import type { LogEntry } from '../../tables/rules.js';
import type { Sleeper, TableStore } from '../../tables/table-store.js';
import type { Connection } from '../database/connection.js';
import {
  appendLog,
  findGame,
  findGames,
  IS_DAILY,
  packLog,
  readLog,
  unshelved,
  writeGame,
} from './game-rows.js';
import { isInForce } from '../measures.js';
import type { Scorer } from '../scorer.js';
import { StoredPreferences } from '../clubs/stored-preferences.js';
import { isRepeat, readCredits, withVerdict } from './verdicts.js';
import { Waits } from './waits.js';

/** As many as a menu holds. A channel may have thousands, and every command in it reads these. */
const OTHERS_LISTED = 25;
/** Whether somebody knows a variant is judged by this many of their latest games, alone and with others. */
const REMEMBERED = 500;

/** Games, their logs and the gem ledger. */
export class Games implements TableStore {
  readonly waits: Waits;
  /** Hears of each game that ends, inside the transaction that stores its ending. */
  onEnded: (record: TableRecord) => void = () => undefined;

  constructor(
    private readonly sql: Connection,
    private readonly scorer: Scorer,
  ) {
    this.waits = new Waits(sql);
  }

  save(record: TableRecord, entries: readonly LogEntry[], credits: readonly Credit[]): void {
    const work = (): void => {
      const statusChanged = writeGame(this.sql, record);
      appendLog(this.sql, record.id, entries);
      if (statusChanged) this.scorer.rememberNames(record);
      for (const credit of credits) this.credit(record, credit);
      if (statusChanged) this.scorer.countEnding(record);
      if (statusChanged && record.ending) packLog(this.sql, record.id);
      if (statusChanged && record.ending) this.onEnded(record);
    };
    if (credits.length > 0) this.sql.writeDurably(work, [record.guildId, record.channelId]);
    else this.sql.write(work);
  }

  find(id: string): TableRecord | null {
    return findGame(this.sql, id);
  }

  log(id: string): LogEntry[] {
    return readLog(this.sql, id);
  }

  credits(id: string): Credit[] {
    return readCredits(this.sql, id);
  }

  isRepeat(record: TableRecord): boolean {
    return isRepeat(this.sql, record);
  }

  isBarred(guildId: string, userId: string): boolean {
    return isInForce(this.sql, guildId, 'bar', userId);
  }

  wantsPingAtOnce(guildId: string, userId: string): boolean {
    return new StoredPreferences(this.sql).get(guildId, userId).pingAtOnce;
  }

  withVerdict(record: TableRecord): TableRecord {
    return withVerdict(this.sql, record);
  }

  hasPlayed({ guildId, kind, options }: TableRecord, userId: string): boolean {
    const query = `SELECT 1 FROM (
        SELECT game_id FROM results WHERE guild_id = ? AND user_id = ? AND practice = ?
        ORDER BY ended_at DESC LIMIT ${REMEMBERED})
      CROSS JOIN games ON id = game_id WHERE kind = ? AND options ->> 'variant' IS ? ->> 'variant' LIMIT 1`;
    return [1, 0].some((practice) =>
      this.sql.row(query, guildId, userId, practice, kind, JSON.stringify(options)),
    );
  }

  challengesBy(guildId: string, userId: string, since: number): TableRecord[] {
    const theirs = 'guild_id = @guildId AND host_id = @userId AND created_at > @since AND state IS NULL';
    return [unshelved(theirs), `ended_at > @since AND ${theirs}`]
      .flatMap((where) => findGames(this.sql, where, { guildId, userId, since }))
      .filter(({ opponentId }) => opponentId);
  }

  awake(ownsGuild: (guildId: string) => boolean = () => true): TableRecord[] {
    // Each shard asks, and must not pay for reading the others' games.
    const query = `SELECT id, guild_id AS guildId FROM games WHERE ${unshelved(`wake_at IS NULL AND NOT ${IS_DAILY}`)}
      UNION ALL SELECT id, guild_id FROM games WHERE ended_at IS NOT NULL
        AND id IN (SELECT game_id FROM placements EXCEPT SELECT id FROM games WHERE wake_at IS NOT NULL)`;
    return this.sql
      .rows<Sleeper>(query)
      .flatMap(({ id, guildId }) => (ownsGuild(guildId) && this.find(id)) || []);
  }

  shelvedIn(channelId: string, userId: string): TableRecord[] {
    const here = 'channel_id = ? AND shelved_at IS NOT NULL AND ended_at IS NULL';
    return [
      ...findGames(this.sql, `${here} AND host_id = ?`, channelId, userId),
      ...findGames(this.sql, `${here} AND host_id != ? LIMIT ${OTHERS_LISTED}`, channelId, userId),
    ];
  }

  shelvedBy(guildId: string, userId: string, count: number): TableRecord[] {
    const theirs = 'host_id = ? AND shelved_at IS NOT NULL AND ended_at IS NULL AND +guild_id = ?';
    return findGames(this.sql, `${theirs} LIMIT ?`, userId, guildId, count);
  }

  *shelvedBefore(time: number): Generator<TableRecord> {
    const query = `SELECT id, shelved_at AS since, rowid FROM games
      WHERE ended_at IS NULL AND shelved_at < @time AND (shelved_at, rowid) > (@since, @rowid)
      ORDER BY shelved_at, rowid LIMIT 1`;
    const after = (last: object): { id: string } | undefined => this.sql.row(query, { time, ...last });
    for (let row = after({ since: -1, rowid: 0 }); row; row = after(row))
      yield this.find(row.id) as TableRecord;
    // An unfinished daily deal is as good as put away from the moment that it is dealt.
    const dailies = `SELECT id FROM games WHERE ${unshelved(`wake_at IS NULL AND created_at < ? AND ${IS_DAILY}`)}`;
    for (const { id } of this.sql.rows<{ id: string }>(dailies, time))
      yield* findGames(this.sql, 'id = ?', id);
  }

  /** A server's latest games that were played to their end or conceded, newest first. Daily deals would crowd them out. */
  recentlyFinished(guildId: string, count: number): TableRecord[] {
    return findGames(
      this.sql,
      `guild_id = ? AND ended_at IS NOT NULL AND (status = 'finished' OR EXISTS (SELECT 1 FROM results WHERE game_id = id))
       AND NOT ${IS_DAILY} ORDER BY ended_at DESC, id DESC LIMIT ?`,
      guildId,
      count,
    );
  }

  private credit(record: TableRecord, credit: Credit): void {
    if (isAnonymous(credit.userId)) return;
    const isNew = this.sql.run(
      `INSERT INTO gems (game_id, user_id, reason, guild_id, gems, practice, at) VALUES (?, ?, ?, ?, ?, ?, ?)
       ON CONFLICT DO NOTHING`,
      record.id,
      credit.userId,
      credit.reason,
      record.guildId,
      credit.gems,
      Number(credit.practice),
      credit.at,
    );
    if (isNew) this.scorer.countGems(record, credit);
  }
}

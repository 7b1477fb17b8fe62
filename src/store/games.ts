import { isAnonymous } from '../standings/anonymous.js';
import type { Credit, TableRecord } from '../tables/record.js';
import type { LogEntry } from '../tables/rules.js';
import type { TableStore } from '../tables/table-store.js';
import type { Connection } from './connection.js';
import { appendLog, findGame, findGames, readLog, writeGame } from './game-rows.js';
import type { Scorer } from './scorer.js';

/** Games, their logs and the gem ledger. */
export class Games implements TableStore {
  constructor(
    private readonly sql: Connection,
    private readonly scorer: Scorer,
  ) {}

  save(record: TableRecord, entries: readonly LogEntry[], credits: readonly Credit[]): void {
    const work = (): void => {
      const statusChanged = writeGame(this.sql, record);
      appendLog(this.sql, record.id, entries);
      if (statusChanged) this.scorer.rememberNames(record);
      for (const credit of credits) this.credit(record, credit);
      if (statusChanged) this.scorer.countEnding(record);
    };
    if (credits.length > 0) this.sql.writeDurably(work);
    else this.sql.write(work);
  }

  find(id: string): TableRecord | null {
    return findGame(this.sql, id);
  }

  log(id: string): LogEntry[] {
    return readLog(this.sql, id);
  }

  awake(): TableRecord[] {
    return [
      ...findGames(this.sql, 'ended_at IS NULL AND shelved_at IS NULL'),
      ...findGames(this.sql, 'id IN (SELECT game_id FROM placements) AND ended_at IS NOT NULL'),
    ];
  }

  shelvedIn(channelId: string): TableRecord[] {
    return findGames(this.sql, 'channel_id = ? AND shelved_at IS NOT NULL AND ended_at IS NULL', channelId);
  }

  shelvedBefore(time: number): TableRecord[] {
    return findGames(this.sql, 'ended_at IS NULL AND shelved_at < ?', time);
  }

  /** A server's latest games that were played to their end, newest first. */
  recentlyFinished(guildId: string, count: number): TableRecord[] {
    return findGames(
      this.sql,
      `guild_id = ? AND ended_at IS NOT NULL AND status = 'finished' ORDER BY ended_at DESC, id DESC LIMIT ?`,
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

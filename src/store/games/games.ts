import { counted } from '../../lib/progress.js';
import { isAnonymous } from '../../tables/anonymous.js';
import type { Challenge } from '../../tables/guests.js';
import {
  isPerson,
  isSeated,
  type Credit,
  type Origin,
  type Person,
  type TableRecord,
} from '../../tables/record.js';
import type { LogEntry } from '../../tables/rules.js';
import type { Afterwards, Sleeper, TableStore } from '../../tables/table-store.js';
import { Locales } from '../clubs/locales.js';
import { Members } from '../clubs/members.js';
import { StoredPreferences } from '../clubs/preferences.js';
import { UNAWAITED, type Connection } from '../database/connection.js';
import { onlyGame } from '../database/syncs.js';
import { isSanctioned } from '../sanctions.js';
import type { StoreCore, StoredFeature } from '../stored-feature.js';
import { withoutErased } from './anonymise.js';
import { originTypeOf } from './format.js';
import {
  appendLog,
  findGame,
  findGames,
  indexPeople,
  IS_PRIVATE,
  packLog,
  readLog,
  unshelved,
  writeGame,
} from './game-rows.js';
import { addCredit, readCredits } from './gems.js';
import { writeMissingVerdicts } from './missing-verdicts.js';
import { noteThread } from './named-threads.js';
import { Waits } from './waits.js';

/** As many as a menu holds. A channel may have thousands, and every command in it reads these. */
const OTHERS_LISTED = 25;

/** Games, their logs and the gem ledger. */
export class Games implements TableStore {
  readonly waits: Waits;

  private readonly sql: Connection;
  private readonly features: readonly StoredFeature[];

  constructor(private readonly store: StoreCore) {
    this.sql = store.sql;
    this.features = store.modules.features;
    this.waits = new Waits(store.sql);
  }

  save(
    record: TableRecord,
    entries: readonly LogEntry[],
    credits: readonly Credit[],
    isFleeting = false,
  ): void {
    const work = (): void => {
      const inLobby = record.state ? [] : (this.find(record.id)?.seats.filter(isPerson) ?? []);
      const statusChanged = writeGame(this.sql, record);
      for (const { userId } of inLobby)
        if (!isSeated(record, userId)) new Locales(this.store).release(record.guildId, userId);
      appendLog(this.sql, record.id, entries);
      if (statusChanged) this.rememberPeople(record);
      for (const credit of credits) this.credit(record, credit);
      if (!statusChanged || !record.ending) return;
      for (const feature of this.features) feature.gameEnded?.(this.store, record);
      packLog(this.sql, record.id);
      this.store.changed(record.guildId);
    };
    const isAwaited = !isFleeting || credits.length > 0 || record.ending;
    this.sql.write(work, isAwaited ? [record.guildId, record.channelId, onlyGame(record.id)] : UNAWAITED);
  }

  amendEnded(id: string, fields: Afterwards): void {
    const update = 'UPDATE games SET extras = json_patch(extras, ?) WHERE id = ?';
    this.sql.run(update, JSON.stringify(fields), id);
  }

  find(id: string): TableRecord | null {
    return findGame(this.sql, id);
  }

  withoutErased(record: TableRecord): TableRecord {
    return withoutErased(this.store, record);
  }

  misnaming(guildId: string, { userId, name }: Person): string[] {
    const misnames = `guild_id = @guildId AND (instr(seats, @id) AND NOT instr(seats, @id || ',"name":' || @name)
      OR instr(extras, @id) AND NOT instr(extras, @name))`;
    const values = { guildId, id: JSON.stringify(userId), name: JSON.stringify(name) };
    return this.sql.column(`SELECT id FROM games WHERE ${unshelved(misnames)}`, values);
  }

  log(id: string): LogEntry[] {
    return readLog(this.sql, id);
  }

  credits(id: string): Credit[] {
    return readCredits(this.sql, id);
  }

  isRepeat(record: TableRecord): boolean {
    return this.features.some((it) => it.isRepeat?.(this.store, record));
  }

  isDecisive(record: TableRecord): boolean {
    return this.features.some((it) => it.isDecisive?.(this.store, record));
  }

  isBarred(guildId: string, userId: string): boolean {
    return isSanctioned(this.store, guildId, 'bar', userId);
  }

  wantsPingAtOnce(guildId: string, userId: string): boolean {
    return new StoredPreferences(this.store).get(guildId, userId).pingAtOnce;
  }

  hasPlayed(like: TableRecord, userId: string): boolean {
    return this.features.some((it) => it.hasPlayed?.(this.store, like, userId));
  }

  earnsPractice(origin: Origin): boolean {
    return originTypeOf(this.store.modules, origin)?.private?.practice ?? true;
  }

  challengesBy(userId: string, since: number): Challenge[] {
    const theirs = `host_id = ? AND created_at > ? AND state IS NULL AND extras -> '$.opponentId' IS NOT NULL`;
    const atTables = findGames(this.sql, theirs, userId, since).flatMap(({ opponentId, createdAt }) =>
      opponentId ? { opponentId, createdAt } : [],
    );
    return [...atTables, ...this.features.flatMap((it) => it.challenges?.(this.store, userId, since) ?? [])];
  }

  awake(ownsGuild: (guildId: string) => boolean = () => true): TableRecord[] {
    // Each shard asks, and must not pay for reading the others' games.
    const query = `SELECT id, guild_id AS guildId FROM games WHERE ${unshelved(`wake_at IS NULL AND NOT ${IS_PRIVATE}`)}
      UNION ALL SELECT id, guild_id FROM games WHERE ended_at IS NOT NULL
        AND id IN (SELECT game_id FROM placements EXCEPT SELECT id FROM games WHERE wake_at IS NOT NULL)`;
    return this.sql
      .rows<Sleeper>(query)
      .flatMap(({ id, guildId }) => (ownsGuild(guildId) && this.find(id)) || []);
  }

  shelvedIn(channelId: string, userId: string): TableRecord[] {
    const here = 'channel_id = ? AND shelved_at IS NOT NULL AND ended_at IS NULL';
    const asGuest = 'SELECT game_id FROM waiting_people WHERE person_id = ? AND seated';
    return [
      ...findGames(this.sql, `${here} AND host_id = ?`, channelId, userId),
      ...findGames(
        this.sql,
        `id IN (${asGuest}) AND +channel_id = ? AND +shelved_at IS NOT NULL`,
        userId,
        channelId,
      ),
      ...findGames(this.sql, `${here} AND host_id != ? LIMIT ${OTHERS_LISTED}`, channelId, userId),
    ];
  }

  shelvedIdsIn(channelId: string): string[] {
    return this.sql.column(
      'SELECT id FROM games WHERE channel_id = ? AND shelved_at IS NOT NULL AND ended_at IS NULL',
      channelId,
    );
  }

  /** The table that the bot made this thread for, if it made it for one. */
  firstIn(threadId: string): TableRecord | null {
    const [id] = this.sql.column<string>('SELECT game_id FROM named_threads WHERE thread_id = ?', threadId);
    return id ? this.find(id) : null;
  }

  /** Those that have an open table. */
  channelsInUse(guildId: string): string[] {
    const query = `SELECT DISTINCT channel_id FROM games WHERE guild_id = ? AND ended_at IS NULL AND NOT ${IS_PRIVATE}`;
    return this.sql.column(query, guildId);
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
  }

  *idleBefore(time: number): Generator<TableRecord> {
    yield* this.shelvedBefore(time);
    const rounds = `SELECT id FROM games WHERE ${unshelved(`wake_at IS NULL AND created_at < ? AND ${IS_PRIVATE}`)}`;
    for (const id of this.sql.column(rounds, time)) {
      const round = this.find(id);
      if (round && !round.ending) yield round;
    }
    const unposted = `SELECT game_id FROM placements
      WHERE (SELECT ended_at < ? AND wake_at IS NULL FROM games WHERE id = game_id)`;
    for (const id of this.sql.column(unposted, time)) {
      const game = this.find(id);
      if (game) yield game;
    }
  }

  /** Works out again all that is derived from a club's games. The caller holds a transaction. */
  rebuild(guildId: string): void {
    writeMissingVerdicts(this.sql, guildId);
    for (const origin of this.features.flatMap((it) => it.origins ?? []))
      for (const id of origin.superseded?.(this.store, guildId) ?? [])
        this.sql.run(
          `UPDATE games SET extras = json_set(extras, '$.superseded', json('true')) WHERE id = ?`,
          id,
        );
    for (const record of this.waits.in({ guildId })) indexPeople(this.sql, record);
    // The latest name is the one to keep.
    const query = 'SELECT id FROM games WHERE guild_id = ? ORDER BY ended_at DESC NULLS FIRST, id DESC';
    for (const id of counted('the names in game', this.sql.column(query, guildId)))
      this.rememberPeople(this.find(id) as TableRecord);
    for (const feature of this.features) feature.rebuild?.(this.store, guildId);
  }

  private rememberPeople(record: TableRecord): void {
    noteThread(this.sql, record);
    new Members(this.store).remember(record);
    for (const feature of this.store.modules.features) feature.seated?.(this.store, record);
  }

  private credit(record: TableRecord, credit: Credit): void {
    const row = { gameId: record.id, guildId: record.guildId, ...credit };
    if (isAnonymous(credit.userId) || !addCredit(this.sql, row)) return;
    for (const feature of this.features) feature.credited?.(this.store, record, credit);
  }
}

import { SaveFailed } from '../tables/table-store.js';
import type { Tables } from '../tables/tables.js';
import type { Connection } from './database/connection.js';
import { anonymisePutAway, NAMES_THEM } from './games/anonymise.js';
import { anonymiseThreads } from './games/named-threads.js';
import { listsOf } from './lists/all.js';
import { NO_CLUB, noteErased } from './lists/erased.js';
import { changeTheirRows, erasuresUnderWay, newAlias } from './lists/people.js';
import type { Erasure, Steps, StoreCore } from './stored-feature.js';

const THEIRS = 'guild_id = @guildId AND user_id = @userId';
const OWE_WIPE = 'REPLACE INTO unwiped VALUES (1)';
const WIPED = 'DELETE FROM unwiped';

/** Erases people and servers. An erasure is written down first, so one that is cut short can be finished. */
export class Erasures {
  /** By alias. Asking again joins the one under way: a second walk could outlast it, and reach into their new games. */
  private readonly running = new Map<string, Promise<boolean>>();
  /** Those that this process has begun. */
  private readonly begun: Erasure[] = [];
  private readonly sql: Connection;

  constructor(private readonly store: StoreCore) {
    this.sql = store.sql;
  }

  /**
   * Takes a person from a club's tables and erases them there, a slice at a time. Before it returns they are anonymous
   * at every live table; if that can't be stored it throws SaveFailed. Resolves to whether the files hold no trace of
   * them by now. If they do, `resume` finishes the job.
   */
  erasePerson(
    guildId: string,
    userId: string,
    tables: Pick<Tables, 'withdraw' | 'reloadSeats'>,
    now = Date.now(),
  ): Promise<boolean> {
    tables.withdraw(guildId, userId);
    const erasing = this.finish(this.begin({ guildId, userId, alias: newAlias() }, now));
    tables.reloadSeats(guildId);
    return erasing.finally(() => this.sql.db.open && tables.reloadSeats(guildId));
  }

  /** Erases somebody who is at no table, in one go. */
  eraseAtOnce(guildId: string, userId: string): void {
    this.begin({ guildId, userId, alias: newAlias() }, Date.now());
    this.finishAtOnce();
    this.wipeAtOnce();
  }

  /** Repeats an erasure that another copy of the data has had. The caller holds a transaction, and notes its time. */
  repeat(erasure: Erasure): void {
    this.takeFromLive(erasure);
    Array.from(this.steps(erasure));
  }

  /** Finishes, in one go, all that are under way. */
  finishAtOnce(): void {
    for (const erasure of this.unfinished()) this.sql.write(() => Array.from(this.steps(erasure)));
  }

  /** Finishes what a stop or a failed write cut short. */
  async resume(): Promise<void> {
    if (this.running.size > 0) return;
    for (const erasure of this.unfinished()) await this.finish(erasure);
    if (this.sql.db.open && this.isWipeDue) await this.wipe();
  }

  /** Deletes all of a server, in one go: every row that names it or one of its games. */
  eraseGuild(guildId: string, now = Date.now()): boolean {
    const { sql } = this;
    sql.write(() => {
      const afterwards = this.store.modules.features.flatMap(
        (it) => it.eraseClub?.(this.store, guildId) ?? [],
      );
      noteErased(this.store, guildId, undefined, now);
      // Its people's erasures must still hold if it is ever brought back.
      sql.run('UPDATE erased SET guild_id = ? WHERE guild_id = ?', NO_CLUB, guildId);
      const ofGuild = sql.tablesWith('guild_id');
      for (const table of sql.tablesWith('game_id').filter((name) => !ofGuild.includes(name)))
        sql.run(`DELETE FROM ${table} WHERE game_id IN (SELECT id FROM games WHERE guild_id = ?)`, guildId);
      for (const table of ofGuild) sql.run(`DELETE FROM ${table} WHERE guild_id = ?`, guildId);
      for (const step of afterwards) step();
      sql.run(OWE_WIPE);
    });
    return this.wipeAtOnce();
  }

  get isWipeDue(): boolean {
    return this.sql.row('SELECT 1 FROM unwiped') !== undefined;
  }

  /**
   * Removes what is left of deleted rows from the files: their old versions in the log, and the stray copies in pages
   * that SQLite has rearranged, which `secure_delete` misses. If it can't, it says so, and `resume` tries again.
   */
  async wipe(): Promise<boolean> {
    const { sql } = this;
    try {
      if (sql.db.open) sql.run(OWE_WIPE);
      if (!(await sql.flushJournal()) || !(await sql.vacuum()) || !sql.db.open) return false;
      sql.run(WIPED);
      return await sql.flushJournal();
    } catch (err) {
      if (err instanceof SaveFailed) return false;
      throw err;
    }
  }

  /** Does the wipe that is due, if any, in one go. */
  wipeAtOnce(): boolean {
    const { sql } = this;
    if (!this.isWipeDue) return true;
    if (!sql.vacuumAtOnce()) return false;
    sql.run(WIPED);
    return sql.checkpoint();
  }

  /** The people whose erasure has begun and not ended. */
  underWay(guildId: string): string[] {
    return erasuresUnderWay(this.sql, guildId).map(({ userId }) => userId);
  }

  /** Tells, whenever it is asked, whether one has begun since now: anywhere, in that club, or of that person there. */
  watch(guildId?: string, userId?: string): () => boolean {
    const { begun } = this;
    const { length } = begun;
    return () =>
      begun
        .slice(length)
        .some((it) => (!guildId || it.guildId === guildId) && (!userId || it.userId === userId));
  }

  /** How many games a server has, or a person in it. */
  countGames(guildId: string, userId?: string): number {
    const query = `SELECT count(*) AS count FROM games WHERE guild_id = @guildId AND (@userId IS NULL OR ${NAMES_THEM})`;
    return this.sql.row<{ count: number }>(query, { guildId, userId: userId ?? null })?.count ?? 0;
  }

  /** Whether there is anything of a person to erase. */
  knows(guildId: string, userId: string): boolean {
    const { store, sql } = this;
    const isIn = (table: string): unknown =>
      sql.row(`SELECT 1 FROM ${table} WHERE ${THEIRS}`, { guildId, userId });
    if (sql.tablesWith('guild_id', 'user_id').some(isIn) || this.countGames(guildId, userId) > 0) return true;
    for (const list of store.modules.features.flatMap((it) => it.lists ?? []))
      for (const item of list.items(store, guildId)) if (list.peopleIn(item).includes(userId)) return true;
    return false;
  }

  unfinished(): Erasure[] {
    return this.sql.rows('SELECT guild_id AS guildId, user_id AS userId, alias FROM erasures');
  }

  private begin(asked: Erasure, now: number): Erasure {
    const { store, sql } = this;
    this.begun.push(asked);
    return sql.write(() => {
      const [alias = asked.alias] = sql.column(`SELECT alias FROM erasures WHERE ${THEIRS}`, asked);
      const erasure = { ...asked, alias };
      sql.run('INSERT OR IGNORE INTO erasures VALUES (@guildId, @userId, @alias)', erasure);
      noteErased(store, erasure.guildId, erasure.userId, now);
      this.takeFromLive(erasure);
      store.changed(erasure.guildId);
      return erasure;
    });
  }

  private takeFromLive(erasure: Erasure): void {
    const { store } = this;
    for (const feature of store.modules.features) feature.erasureBegins?.(store, erasure);
    for (const list of listsOf(store.modules)) list.anonymiseLive?.(store, erasure);
  }

  private finish(erasure: Erasure): Promise<boolean> {
    const { running } = this;
    const work =
      running.get(erasure.alias) ?? this.carryOut(erasure).finally(() => running.delete(erasure.alias));
    running.set(erasure.alias, work);
    return work;
  }

  private async carryOut(erasure: Erasure): Promise<boolean> {
    try {
      await this.sql.writeInSlices(this.steps(erasure));
      this.store.changed(erasure.guildId);
      return await this.wipe();
    } catch (err) {
      if (err instanceof SaveFailed) return false;
      throw err;
    }
  }

  private *steps(erasure: Erasure): Steps {
    const { store, sql } = this;
    // These go first, because one that ended meanwhile would bring their name and figures back.
    yield* anonymisePutAway(sql, erasure);
    for (const feature of store.modules.features) yield* feature.erase?.(store, erasure) ?? [];
    yield* anonymiseThreads(sql, erasure);
    const lists = listsOf(store.modules);
    const declared = ['erasures', ...lists.map(({ name }) => name)];
    for (const table of sql.tablesWith('guild_id', 'user_id'))
      if (!declared.includes(table)) yield* changeTheirRows(sql, `DELETE FROM ${table}`, erasure);
    // The games come last: what players can see of the person goes before that long walk.
    for (const list of lists.reverse()) yield* list.erase(store, erasure);
    sql.run(`DELETE FROM erasures WHERE ${THEIRS}`, erasure);
    sql.run(OWE_WIPE);
  }
}

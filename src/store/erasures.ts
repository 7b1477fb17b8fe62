import { SaveFailed } from '../tables/table-store.js';
import type { Tables } from '../tables/tables.js';
import { deleteClub, forgetIfDeserted } from './clubs/deserted.js';
import { clubsKnowing, knows, personalTables } from './clubs/whereabouts.js';
import type { Connection } from './database/connection.js';
import { anonymisePutAway, NAMES_THEM } from './games/anonymise.js';
import { anonymiseThreads } from './games/named-threads.js';
import { listsOf } from './lists/all.js';
import { ANY_CLUB, erasureTime, NO_CLUB, noteErased } from './lists/erased.js';
import { changeTheirRows, newAlias, UNFINISHED } from './lists/people.js';
import type { Erasure, Steps, StoreCore } from './stored-feature.js';

const THEIRS = 'guild_id = @guildId AND user_id = @userId';
const OWE_WIPE = 'REPLACE INTO unwiped VALUES (1)';
const WIPED = 'DELETE FROM unwiped';
/** A watch that is older than so many erasures takes it that one of them was its own. */
const BEGUN_KEPT = 10_000;

type Seats = Pick<Tables, 'withdraw' | 'reloadSeats'>;

/** Erases people and clubs. An erasure is written down first, so one that is cut short can be finished. */
export class Erasures {
  /** By alias. Asking again joins the one under way: a second walk could outlast it, and reach into their new games. */
  private readonly walks = new Map<string, Promise<void>>();
  /** The same, with the wipe that follows. */
  private readonly running = new Map<string, Promise<boolean>>();
  /** The latest that this process has begun, and how many came before those. */
  private readonly begun: Erasure[] = [];
  private earlier = 0;
  private readonly sql: Connection;
  /** A running bot's. An erasure from every club waits for them, since it has tables to leave. */
  private tables: Seats | undefined;

  constructor(private readonly store: StoreCore) {
    this.sql = store.sql;
  }

  /**
   * Takes a person from a club's tables and erases them there, a slice at a time. Before it returns they are anonymous
   * at every live table; if that can't be stored it throws SaveFailed. Resolves to whether the files hold no trace of
   * them by now. If they do, `resume` finishes the job.
   */
  erasePerson(guildId: string, userId: string, tables: Seats, now = Date.now()): Promise<boolean> {
    return this.leaving(guildId, userId, tables, now, (it) => this.finish(it));
  }

  /** The same in each club that knows them, one after another. The others keep no trace of it. */
  eraseEverywhere(userId: string, tables: Seats, now: number): Promise<boolean> {
    this.tables = tables;
    return this.finish(
      this.sql.write(() => this.note({ guildId: ANY_CLUB, userId, alias: newAlias() }, now)),
    );
  }

  /** Erases somebody who is at no table, in one go; with ANY_CLUB, everywhere. Returns whether no trace is left. */
  eraseAtOnce(guildId: string, userId: string): boolean {
    this.begin({ guildId, userId, alias: newAlias() }, Date.now());
    this.finishAtOnce();
    return this.wipeAtOnce();
  }

  /** Repeats an erasure that another copy of the data has had. The caller holds a transaction, and notes its time. */
  repeat(erasure: Erasure): void {
    this.takeFromLive(erasure);
    Array.from(this.anonymise(erasure));
    this.end(erasure);
  }

  /** Finishes, in one go, all that are under way. */
  finishAtOnce(): void {
    for (const erasure of this.unfinished()) this.sql.write(() => Array.from(this.steps(erasure)));
  }

  /** Finishes what a stop or a failed write cut short. */
  async resume(tables = this.tables): Promise<void> {
    this.tables = tables;
    if (this.running.size > 0) return;
    for (const erasure of this.unfinished())
      if (tables || erasure.guildId !== ANY_CLUB) await this.finish(erasure);
    if (this.sql.db.open && this.isWipeDue) await this.wipe();
  }

  /** Deletes all of a club, in one go. */
  eraseGuild(guildId: string, now = Date.now()): boolean {
    const { sql } = this;
    sql.write(() => {
      const afterwards = this.store.modules.features.flatMap(
        (it) => it.eraseClub?.(this.store, guildId) ?? [],
      );
      noteErased(this.store, guildId, undefined, now);
      // Its people's erasures must still hold if it is ever brought back.
      deleteClub(sql, guildId, NO_CLUB);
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

  /** The people whose erasure from a club has begun and not ended, be it from that one or from all. */
  underWay(guildId: string): string[] {
    return this.sql.column(
      'SELECT DISTINCT user_id FROM erasures WHERE guild_id IN (?, ?)',
      guildId,
      ANY_CLUB,
    );
  }

  /** Tells, whenever it is asked, whether one has begun since now: anywhere, in that club, or of that person there. */
  watch(guildId?: string, userId?: string): () => boolean {
    const { begun } = this;
    const count = this.earlier + begun.length;
    const isThere = (it: Erasure): boolean => !guildId || it.guildId === guildId;
    const isMeant = (it: Erasure): boolean =>
      userId ? it.userId === userId && (isThere(it) || it.guildId === ANY_CLUB) : isThere(it);
    return () => count < this.earlier || begun.slice(count - this.earlier).some(isMeant);
  }

  /** How many games a club has, or a person in it. */
  countGames(guildId: string, userId?: string): number {
    const query = `SELECT count(*) AS count FROM games WHERE guild_id = @guildId AND (@userId IS NULL OR ${NAMES_THEM})`;
    return this.sql.row<{ count: number }>(query, { guildId, userId: userId ?? null })?.count ?? 0;
  }

  /** Whether there is anything of a person to erase. */
  knows(guildId: string, userId: string): boolean {
    const search = knows(this.store, guildId, userId);
    for (;;) {
      const step = search.next();
      if (step.done) return step.value;
    }
  }

  unfinished(): Erasure[] {
    return this.sql.rows(UNFINISHED);
  }

  /** Takes them from a club's tables, and begins an erasure there for `carryOut` to finish. */
  private leaving<T>(
    guildId: string,
    userId: string,
    tables: Seats,
    now: number,
    carryOut: (erasure: Erasure) => Promise<T>,
  ): Promise<T> {
    tables.withdraw(guildId, userId);
    const erasure = this.begin({ guildId, userId, alias: newAlias() }, now);
    tables.reloadSeats(guildId);
    return carryOut(erasure).finally(() => this.sql.db.open && tables.reloadSeats(guildId));
  }

  private begin(asked: Erasure, now: number): Erasure {
    return this.sql.write(() => {
      const erasure = this.note(asked, now);
      this.takeFromLive(erasure);
      this.store.changed(erasure.guildId);
      return erasure;
    });
  }

  /** Writes an erasure down. One that is under way keeps its alias. */
  private note(asked: Erasure, now: number): Erasure {
    const { store, sql } = this;
    if (this.begun.push(asked) > BEGUN_KEPT) this.earlier += this.begun.splice(0, 1).length;
    const [alias = asked.alias] = sql.column(`SELECT alias FROM erasures WHERE ${THEIRS}`, asked);
    const erasure = { ...asked, alias };
    sql.run('INSERT OR IGNORE INTO erasures VALUES (@guildId, @userId, @alias)', erasure);
    // One that is only taken up again keeps its time, or an import would take it for a later one.
    if (alias === asked.alias || now > erasureTime(store, erasure))
      noteErased(store, erasure.guildId, erasure.userId, now);
    return erasure;
  }

  private takeFromLive(erasure: Erasure): void {
    const { store } = this;
    for (const feature of store.modules.features) feature.erasureBegins?.(store, erasure);
    for (const list of listsOf(store.modules)) list.anonymiseLive?.(store, erasure);
  }

  private finish(erasure: Erasure): Promise<boolean> {
    return joined(this.running, erasure.alias, async () => {
      try {
        await this.walk(erasure);
        return await this.wipe();
      } catch (err) {
        if (err instanceof SaveFailed) return false;
        throw err;
      }
    });
  }

  private walk(erasure: Erasure): Promise<void> {
    return joined(this.walks, erasure.alias, async () => {
      if (erasure.guildId === ANY_CLUB) return this.walkClubs(erasure, this.tables as Seats);
      await this.sql.writeInSlices(this.steps(erasure));
      this.store.changed(erasure.guildId);
    });
  }

  /** A table stores its own changes, so this can't be one job in slices. */
  private async walkClubs(erasure: Erasure, tables: Seats): Promise<void> {
    const { userId } = erasure;
    for await (const guildId of this.sql.readInSlices(clubsKnowing(this.store, userId)))
      await this.leaving(guildId, userId, tables, erasureTime(this.store, erasure), (it) => this.walk(it));
    this.end(erasure);
  }

  private *steps(erasure: Erasure): Steps {
    const { store } = this;
    const { guildId, userId } = erasure;
    if (guildId === ANY_CLUB) {
      for (const id of clubsKnowing(store, userId))
        if (id)
          yield* this.steps(
            this.begin({ guildId: id, userId, alias: newAlias() }, erasureTime(store, erasure)),
          );
    } else {
      yield* this.anonymise(erasure);
      yield* forgetIfDeserted(store, guildId);
    }
    this.end(erasure);
  }

  private *anonymise(erasure: Erasure): Steps {
    const { store, sql } = this;
    // These go first, because one that ended meanwhile would bring their name and figures back.
    yield* anonymisePutAway(sql, erasure);
    for (const feature of store.modules.features) yield* feature.erase?.(store, erasure) ?? [];
    yield* anonymiseThreads(sql, erasure);
    const lists = listsOf(store.modules);
    for (const table of personalTables(store))
      if (!lists.some(({ name }) => name === table))
        yield* changeTheirRows(sql, `DELETE FROM ${table}`, erasure);
    // The games come last: what players can see of the person goes before that long walk.
    for (const list of lists.reverse()) yield* list.erase(store, erasure);
  }

  private end(erasure: Erasure): void {
    this.sql.write(() => {
      this.sql.run(`DELETE FROM erasures WHERE ${THEIRS}`, erasure);
      this.sql.run(OWE_WIPE);
    });
  }
}

/** The work that is under way for a key, or else new work. */
function joined<T>(underWay: Map<string, Promise<T>>, key: string, begin: () => Promise<T>): Promise<T> {
  const work = underWay.get(key) ?? begin().finally(() => underWay.delete(key));
  underWay.set(key, work);
  return work;
}

import { randomBytes } from 'node:crypto';
import { ANONYMOUS_NAME, anonymousId } from '../tables/anonymous.js';
import { isPerson, renameOutsiders, type TableRecord } from '../tables/record.js';
import { SaveFailed } from '../tables/table-store.js';
import type { Connection } from './database/connection.js';
import { findGame, findGames, renameInLog, unshelved, writeGame } from './games/game-rows.js';
import { isInForce } from './measures.js';
import { StoredTournaments } from './tournaments.js';

/**
 * A person's rows are deleted from every table that has a `guild_id` and a `user_id`, so a new table needs no
 * line here unless it is an exception. `anonymised` rows stay, under the person's random id.
 */
const EXCEPTIONS: Partial<Record<string, 'anonymised' | 'kept'>> = {
  // The others' ratings can only be recomputed from an unbroken chain of games.
  results: 'anonymised',
  // The thread is renamed once the bot sees that.
  named_threads: 'anonymised',
  erasures: 'kept',
};

/** What one step handles. */
const ROWS = 100;

/** The earliest time that an export may hold. */
const LONG_AGO = Date.UTC(2015, 0);

const THEIRS = 'guild_id = @guildId AND user_id = @userId';
const IN_GAME = `(host_id = @userId OR instr(seats, '"userId":' || json_quote(@userId))
  OR instr(extras, json_quote(@userId)))`;

interface Erasure {
  readonly guildId: string;
  readonly userId: string;
  /** All their seats get this same random id. */
  readonly alias: string;
}

/** Erases people and servers. An erasure is written down first, so one that is cut short can be finished. */
export class Erasures {
  private running = 0;

  constructor(private readonly sql: Connection) {}

  /**
   * Erases a person from one server, a slice at a time. Before it returns they are anonymous at every live table;
   * if that can't be stored it throws SaveFailed. Resolves to whether the files hold no trace of them by now. If
   * they do, `resume` and the next checkpoint finish the job.
   */
  erasePerson(guildId: string, userId: string): Promise<boolean> {
    return this.finish(this.begin(guildId, userId));
  }

  /** Like `erasePerson`, in one go, for when no bot is running. */
  erasePersonAtOnce(guildId: string, userId: string): boolean {
    this.sql.writeDurably(() => Array.from(this.steps(this.begin(guildId, userId))));
    return this.sql.checkpoint('TRUNCATE');
  }

  /** Finishes what a stop or a failed write cut short. */
  async resume(): Promise<void> {
    if (this.running > 0) return;
    const query = 'SELECT guild_id AS guildId, user_id AS userId, alias FROM erasures';
    for (const erasure of this.sql.rows<Erasure>(query)) await this.finish(erasure);
  }

  /** Deletes all of a server, in one go: every row that names it or one of its games. */
  eraseGuild(guildId: string): boolean {
    const { sql } = this;
    sql.writeDurably(() => {
      const ofGuild = sql.tablesWith('guild_id');
      for (const table of sql.tablesWith('game_id').filter((name) => !ofGuild.includes(name)))
        sql.run(`DELETE FROM ${table} WHERE game_id IN (SELECT id FROM games WHERE guild_id = ?)`, guildId);
      for (const table of ofGuild) sql.run(`DELETE FROM ${table} WHERE guild_id = ?`, guildId);
    });
    return sql.checkpoint('TRUNCATE');
  }

  /** How many games a server has, or a person in it. */
  countGames(guildId: string, userId?: string): number {
    const query = `SELECT count(*) AS count FROM games WHERE guild_id = @guildId AND (@userId IS NULL OR ${IN_GAME})`;
    return this.sql.row<{ count: number }>(query, { guildId, userId: userId ?? null })?.count ?? 0;
  }

  /** Whether there is anything of a person to erase. */
  knows(guildId: string, userId: string): boolean {
    const isIn = (table: string): unknown =>
      this.sql.row(`SELECT 1 FROM ${table} WHERE ${THEIRS}`, { guildId, userId });
    const isEntrant = new StoredTournaments(this.sql).naming(guildId, userId).length > 0;
    return (
      isEntrant ||
      this.sql.tablesWith('guild_id', 'user_id').some(isIn) ||
      this.countGames(guildId, userId) > 0
    );
  }

  private begin(guildId: string, userId: string): Erasure {
    const { sql } = this;
    const ids = { guildId, userId };
    return sql.writeDurably(() => {
      const begun = sql.row<Pick<Erasure, 'alias'>>(`SELECT alias FROM erasures WHERE ${THEIRS}`, ids);
      const erasure = { ...ids, alias: begun?.alias ?? anonymousId(randomBytes(8).toString('hex')) };
      sql.run('INSERT OR IGNORE INTO erasures VALUES (@guildId, @userId, @alias)', erasure);
      const live = unshelved(`guild_id = @guildId AND ${IN_GAME}`);
      for (const game of findGames(sql, live, ids)) this.anonymise(game, erasure);
      new StoredTournaments(sql).anonymise(guildId, userId, erasure.alias).next();
      return erasure;
    });
  }

  private async finish(erasure: Erasure): Promise<boolean> {
    this.running++;
    try {
      await this.sql.writeInSlices(this.steps(erasure));
      return await this.sql.flushJournal();
    } catch (err) {
      if (err instanceof SaveFailed) return false;
      throw err;
    } finally {
      this.running--;
    }
  }

  /** Every step may be repeated. */
  private *steps(erasure: Erasure): Generator<void> {
    const { sql } = this;
    yield* this.anonymiseTokens(erasure);
    // These go first, because one that ended meanwhile would bring their name and figures back.
    yield* this.anonymiseAll(erasure, 'ended_at IS NULL AND id < @id', 'id DESC');
    for (const table of sql.tablesWith('guild_id', 'user_id')) {
      const fate = EXCEPTIONS[table];
      if (fate === 'kept') continue;
      const change = fate ? `UPDATE ${table} SET user_id = @alias` : `DELETE FROM ${table}`;
      while (sql.run(`${change} WHERE ${THEIRS} LIMIT ${ROWS}`, erasure) === ROWS) yield;
      yield;
    }
    this.anonymiseModeration(erasure);
    yield* new StoredTournaments(sql).anonymise(erasure.guildId, erasure.userId, erasure.alias);
    yield* this.anonymiseAll(erasure, '(ended_at, id) < (@endedAt, @id)', 'ended_at DESC, id DESC');
    sql.run(`DELETE FROM erasures WHERE ${THEIRS}`, erasure);
  }

  /** A live table, or a lobby that they have left, keeps tokens under its players' ids. */
  private *anonymiseTokens(erasure: Erasure): Generator<void> {
    const page = `SELECT max(rowid) AS last FROM (SELECT rowid FROM placements WHERE rowid > ? ORDER BY rowid LIMIT ${ROWS})`;
    for (
      let after = 0, last;
      (last = this.sql.row<{ last: number | null }>(page, after)?.last);
      after = last
    ) {
      this.sql.run(
        `UPDATE placements SET tokens = replace(tokens, json_quote(@userId), json_quote(@alias))
         WHERE rowid > @after AND rowid <= @last AND instr(tokens, json_quote(@userId))
           AND (SELECT guild_id FROM games WHERE id = game_id) = @guildId`,
        { after, last, ...erasure },
      );
      yield;
    }
  }

  /** Walks backwards through some of the server's games, so it never reaches one that they play meanwhile. */
  private *anonymiseAll(erasure: Erasure, before: string, order: string): Generator<void> {
    const query = `SELECT id, ended_at AS endedAt, ${IN_GAME} AND coalesce(ended_at, shelved_at) IS NOT NULL AS theirs
      FROM games WHERE guild_id = @guildId AND ${before} ORDER BY ${order} LIMIT ${ROWS}`;
    for (let last: object | undefined = { id: '~', endedAt: Infinity }; last; yield) {
      const page: { id: string; theirs: number }[] = this.sql.rows(query, { ...erasure, ...last });
      for (const { id } of page.filter(({ theirs }) => theirs)) {
        this.anonymise(findGame(this.sql, id) as TableRecord, erasure);
        yield;
      }
      last = page.at(-1);
    }
  }

  /** A bar outlasts the erasure, and so keeps their id. */
  private anonymiseModeration(erasure: Erasure): void {
    const barred = Number(isInForce(this.sql, erasure.guildId, 'bar', erasure.userId));
    const update = (column: string): string =>
      `UPDATE moderation SET ${column} = @alias WHERE guild_id = @guildId AND ${column} = @userId`;
    this.sql.run(update('moderator_id'), erasure);
    this.sql.run(`${update('target_id')} AND NOT (measure = 'bar' AND @barred)`, { barred, ...erasure });
  }

  private anonymise(game: TableRecord, { userId, alias }: Erasure): void {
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
    const renamed = renameOutsiders(game, (id) => (id === userId ? alias : id));
    // Nobody can bring their put-away game back, so it is due for the next sweep.
    writeGame(this.sql, { ...renamed, seats, hostId, verdict, shelvedAt: game.shelvedAt && LONG_AGO });
    renameInLog(this.sql, game.id, userId, alias);
  }
}

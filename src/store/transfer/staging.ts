import type { z } from 'zod';
import { gameOf, type Game } from '../../tables/game.js';
import type { Connection } from '../database/connection.js';
import { withDetails } from './details.js';
import { FORMAT, listFormats, type FullGame, type Item, type ListFormats, type ListName } from './format.js';
import { faultOfGame } from './game-checks.js';
import { Damaged, readJsonLists } from './json-lists.js';

/** What makes an item the only one of its kind. */
const KEYS: { [Name in ListName]: (item: Item<Name>) => unknown[] } = {
  games: ({ id }) => [id],
  gems: ({ gameId, userId, reason }) => [gameId, userId, reason],
  members: ({ guildId, userId }) => [guildId, userId],
  settings: ({ guildId }) => [guildId],
  preferences: ({ guildId, userId }) => [guildId, userId],
  moderation: ({ guildId, id }) => [guildId, id],
  seasons: ({ guildId, number }) => [guildId, number],
  tournaments: ({ id }) => [id],
  announcements: ({ guildId, topic }) => [guildId, topic],
  holdings: ({ guildId, userId, roleId }) => [guildId, userId, roleId],
};

type Staged<Name extends ListName> = Name extends 'games' ? FullGame : Item<Name>;

const REQUIRED = ['format', 'games', 'gems'];
/** Left to itself, zod describes every fault of a long list, which takes far more memory than the list. */
const FIRST_FAULT = { reportInput: true, abortEarly: true };

function isList(name: string): name is ListName {
  return Object.hasOwn(KEYS, name);
}

function describe({ path, message, input }: z.core.$ZodIssue): { path: string; cause: string } {
  const steps = path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${String(step)}`));
  const found =
    typeof input === 'object' && input !== null ? '' : ` (found ${JSON.stringify(input)?.slice(0, 40)})`;
  const cause = input === undefined ? 'it is missing' : message.replace(/^Invalid \w+: /, '') + found;
  return { path: steps.join(''), cause };
}

/**
 * A checked export in a temporary table on disk. Its lists may come in any order and refer to each other, and
 * nothing may be merged before all of it is known to be sound.
 */
export class Staging {
  /** Top-level keys that this version doesn't know. */
  readonly ignored: string[] = [];

  private readonly formats: ListFormats;

  constructor(
    private readonly sql: Connection,
    private readonly games: readonly Game[],
  ) {
    this.formats = listFormats(games);
    sql.db.exec(`
      CREATE TEMP TABLE staged (list TEXT, key TEXT, guild_id TEXT, place TEXT, item TEXT, UNIQUE (list, key));
      CREATE INDEX temp.staged_by_guild ON staged (guild_id, list);
      CREATE TEMP TABLE staged_seats (game_id TEXT PRIMARY KEY, guild_id TEXT, seats TEXT)`);
  }

  /** Throws Damaged. */
  load(chunks: Iterable<Uint8Array>): void {
    const seen = new Set<string>();
    readJsonLists(chunks, {
      key: (name, value, line) => {
        if (seen.has(name)) throw new Damaged(`line ${line}: "${name}" appears twice`);
        seen.add(name);
        if (name === 'format') checkFormat(value, line);
        else if (!isList(name)) this.ignored.push(name);
        else if (!Array.isArray(value)) throw new Damaged(`line ${line}: "${name}" must be a list`);
      },
      item: (list, index, value, line) => {
        if (isList(list)) this.add(list, value, `line ${line}, ${list}[${index}]`);
      },
    });
    const missing = REQUIRED.find((name) => !seen.has(name));
    if (missing) throw new Damaged(`it has no "${missing}", so it is not a whole export of this bot`);
    this.checkGems();
  }

  guilds(): string[] {
    return this.sql.rows<{ id: string }>('SELECT DISTINCT guild_id AS id FROM staged').map(({ id }) => id);
  }

  /** One by one, because a connection can't write while it steps through a query. */
  *items<Name extends ListName>(list: Name, guildId: string): Generator<Staged<Name>> {
    const query = `SELECT rowid, item FROM staged WHERE guild_id = ? AND list = ? AND rowid > ?
      ORDER BY rowid LIMIT 1`;
    const after = (rowid: number): { rowid: number; item: string } | undefined =>
      this.sql.row(query, guildId, list, rowid);
    for (let row = after(0); row; row = after(row.rowid)) yield JSON.parse(row.item) as Staged<Name>;
  }

  drop(): void {
    this.sql.db.exec('DROP TABLE staged; DROP TABLE staged_seats');
  }

  private add<Name extends ListName>(list: Name, value: unknown, place: string): void {
    const parsed = this.formats[list].safeParse(value, FIRST_FAULT);
    if (!parsed.success) {
      const { path, cause } = describe(parsed.error.issues[0] as z.core.$ZodIssue);
      throw new Damaged(`${place}${path}: ${cause}`);
    }
    const item = (
      list === 'games' ? soundGame(parsed.data as Item<'games'>, this.games, place) : parsed.data
    ) as Item<Name>;
    const key = KEYS[list](item).join(' ');
    const query = 'INSERT INTO staged VALUES (?, ?, ?, ?, ?) ON CONFLICT DO NOTHING';
    if (this.sql.run(query, list, key, item.guildId, place, JSON.stringify(item)) === 0) {
      const first = this.sql.row<{ place: string }>(
        'SELECT place FROM staged WHERE list = ? AND key = ?',
        list,
        key,
      );
      throw new Damaged(`${place}: it repeats ${first?.place}`);
    }
    if (list === 'games') this.addGame(item as Item<'games'>, place);
    const elsewhere = 'SELECT 1 FROM tournaments WHERE id = ? AND guild_id != ?';
    if (list === 'tournaments' && this.sql.row(elsewhere, key, item.guildId))
      throw new Damaged(`${place}: the database has tournament ${key} in another server`);
  }

  private addGame(game: Item<'games'>, place: string): void {
    if (this.sql.row('SELECT 1 FROM games WHERE id = ? AND guild_id != ?', game.id, game.guildId))
      throw new Damaged(`${place}: the database has game ${game.id} in another server`);
    this.sql.run(
      'INSERT INTO staged_seats VALUES (?, ?, ?)',
      game.id,
      game.guildId,
      JSON.stringify(game.seats),
    );
  }

  private checkGems(): void {
    const stray = this.sql.row<{ place: string; item: string; seats: string | null }>(
      `SELECT place, item, seats FROM staged
       LEFT JOIN staged_seats AS game ON game_id = item ->> 'gameId' AND game.guild_id = staged.guild_id
       WHERE list = 'gems' AND (seats IS NULL OR NOT instr(seats, item -> 'userId'))`,
    );
    if (!stray) return;
    const { gameId, guildId, userId } = JSON.parse(stray.item) as Item<'gems'>;
    throw new Damaged(
      stray.seats === null
        ? `${stray.place}: the file has no game ${gameId} in server ${guildId}`
        : `${stray.place}: user ${userId} has no seat in game ${gameId}`,
    );
  }
}

function soundGame(given: Item<'games'>, games: readonly Game[], place: string): FullGame {
  let fault: string | undefined;
  try {
    const game = withDetails(given, gameOf(games, given));
    fault = faultOfGame(game, gameOf(games, given));
    if (!fault) return game;
  } catch (error) {
    fault = `its log can't be replayed (${(error as Error).message})`;
  }
  throw new Damaged(`${place} (game ${given.id}): ${fault}`);
}

function checkFormat(value: unknown, line: number): void {
  if (value === FORMAT) return;
  const advice = typeof value === 'number' && value > FORMAT ? '; update the bot' : '';
  throw new Damaged(
    `line ${line}: "format" is ${JSON.stringify(value)}, and this version reads ${FORMAT}${advice}`,
  );
}

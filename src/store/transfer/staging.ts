import type { z } from 'zod';
import { clubInWords } from '../../lib/club-ids.js';
import { counted } from '../../lib/progress.js';
import { at } from '../../lib/lists.js';
import type { Connection } from '../database/connection.js';
import { listsOf } from '../lists/all.js';
import { ANY_CLUB } from '../lists/erased.js';
import { FIRST_FAULT } from '../lists/fields.js';
import type { ListItem, StoreCore, StoredList } from '../stored-feature.js';
import { FORMAT } from './export.js';
import { Damaged, readJsonLists } from './json-lists.js';

const REQUIRED = ['format', 'games', 'gems'];

function describe(issue: z.core.$ZodIssue): string {
  const { path, message, input } = issue;
  const steps = path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${String(step)}`));
  const item = issue.code === 'custom' && issue.params?.item ? ` (${issue.params.item})` : '';
  const found =
    typeof input === 'object' && input !== null ? '' : ` (found ${JSON.stringify(input)?.slice(0, 40)})`;
  return `${steps.join('')}${item}: ${input === undefined ? 'it is missing' : message + found}`;
}

/**
 * A checked export in a temporary table on disk. Its lists may come in any order and refer to each other, and
 * nothing may be merged before all of it is known to be sound.
 */
export class Staging {
  /** Top-level keys that this version doesn't know. */
  readonly ignored: string[] = [];

  private readonly sql: Connection;
  private readonly lists: Map<string, { list: StoredList; format: z.ZodType<ListItem> }>;

  constructor(private readonly store: StoreCore) {
    const { sql, modules } = store;
    this.sql = sql;
    this.lists = new Map(listsOf(modules).map((list) => [list.name, { list, format: list.format(modules) }]));
    sql.db.exec(`
      CREATE TEMP TABLE staged (list TEXT, key TEXT, guild_id TEXT, place TEXT, people TEXT, item TEXT, UNIQUE (list, key));
      CREATE INDEX temp.staged_by_guild ON staged (guild_id, list)`);
  }

  /** Throws Damaged. */
  load(chunks: Iterable<Uint8Array>): void {
    const seen = new Set<string>();
    readJsonLists(chunks, {
      key: (name, value, line) => {
        if (seen.has(name)) throw new Damaged(`line ${line}: "${name}" appears twice`);
        seen.add(name);
        // Everybody else is anonymous in such a file, which would pass for proof of their erasure.
        if (name === 'personal') throw new Damaged("it was made with --user, and is only one person's copy");
        if (name === 'format') checkFormat(value, line);
        else if (!this.lists.has(name)) this.ignored.push(name);
        else if (!Array.isArray(value)) throw new Damaged(`line ${line}: "${name}" must be a list`);
      },
      item: (list, index, value, line) => this.add(list, value, `line ${line}, ${list}[${index}]`),
    });
    const missing = REQUIRED.find((name) => !seen.has(name));
    if (missing) throw new Damaged(`it has no "${missing}", so it is not a whole export of this bot`);
    this.checkGems();
  }

  guilds(): string[] {
    return this.sql.column('SELECT DISTINCT guild_id FROM staged WHERE guild_id != ?', ANY_CLUB);
  }

  people(guildId: string): string[] {
    return this.sql.column(
      'SELECT DISTINCT value FROM staged, json_each(people) WHERE guild_id = ?',
      guildId,
    );
  }

  /** Whether it has a later game of that club than the database has. */
  isNewer(guildId: string): boolean {
    const query = `SELECT 1 FROM staged WHERE guild_id = @guildId AND list = 'games'
      AND coalesce(item ->> '$.ending.at', item ->> 'createdAt')
        > (SELECT coalesce(max(coalesce(ended_at, created_at)), -1) FROM games WHERE guild_id = @guildId)`;
    return this.sql.row(query, { guildId }) !== undefined;
  }

  /** One by one, because a connection can't write while it steps through a query. */
  *items<Item extends ListItem>(list: StoredList<Item>, guildId: string): Generator<Item> {
    const query = 'SELECT rowid FROM staged WHERE guild_id = ? AND list = ?';
    for (const rowid of counted(`${list.name}, item`, this.sql.column(query, guildId, list.name)))
      yield JSON.parse(at(this.sql.column('SELECT item FROM staged WHERE rowid = ?', rowid), 0)) as Item;
  }

  drop(): void {
    this.sql.db.exec('DROP TABLE IF EXISTS staged');
  }

  private add(name: string, value: unknown, place: string): void {
    const { list, format } = this.lists.get(name) ?? {};
    if (!list || !format) return;
    const { data: item, error } = format.safeParse(value, FIRST_FAULT);
    if (error) throw new Damaged(place + describe(at(error.issues, 0)));
    const key = list.keyOf(item);
    const [first] = this.sql.column('SELECT place FROM staged WHERE list = ? AND key = ?', name, key);
    if (first) throw new Damaged(`${place}: it repeats ${first}`);
    const home = list.clubOf(this.store, item) ?? item.guildId;
    if (home !== item.guildId) throw new Damaged(`${place}: the database has ${key} in ${clubInWords(home)}`);
    const texts = [list.peopleIn(item), item].map((it) => JSON.stringify(it));
    this.sql.run('INSERT INTO staged VALUES (?, ?, ?, ?, ?, ?)', name, key, item.guildId, place, ...texts);
  }

  private checkGems(): void {
    const stray = this.sql.row<{ place: string; item: string; seats: string | null }>(
      `SELECT gem.place, gem.item, game.people AS seats FROM staged AS gem
       LEFT JOIN staged AS game ON (game.list, game.key, game.guild_id) = ('games', gem.item ->> 'gameId', gem.guild_id)
       WHERE gem.list = 'gems' AND (seats IS NULL OR NOT instr(seats, gem.item -> 'userId'))`,
    );
    if (!stray) return;
    const { gameId, guildId, userId } = JSON.parse(stray.item) as Record<
      'gameId' | 'guildId' | 'userId',
      string
    >;
    throw new Damaged(
      stray.seats === null
        ? `${stray.place}: the file has no game ${gameId} in ${clubInWords(guildId)}`
        : `${stray.place}: user ${userId} has no seat in game ${gameId}`,
    );
  }
}

function checkFormat(value: unknown, line: number): void {
  if (value === FORMAT) return;
  const advice = typeof value === 'number' && value > FORMAT ? '; update the bot' : '';
  throw new Damaged(
    `line ${line}: "format" is ${JSON.stringify(value)}, and this version reads ${FORMAT}${advice}`,
  );
}

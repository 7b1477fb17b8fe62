// A list is declared once, and its export, import, merging and erasure follow from that.
import { isDeepStrictEqual } from 'node:util';
import { z, type ZodObject, type ZodRawShape, type ZodType } from 'zod';
import { stampOf } from '../../lib/snowflake.js';
import type { Erasure, ListItem, Merge, StoreCore, StoredList, StoredModules } from '../stored-feature.js';
import { changeTheirRows, erasedIn, reaches } from './people.js';

type Row = Record<string, unknown>;

interface Declaration<Item extends ListItem> {
  /** Its key in an export, and its table. */
  readonly name: string;
  /** The fields that tell its items apart. Each has a column, named as it is but in snake case. */
  readonly key: readonly (keyof Item & string)[];
  /** An SQL ordering for exports, if not by key. */
  readonly order?: string;
  /** The field that says whose an item is. Such an item goes when they are erased. */
  readonly owner?: keyof Item & string;
  /** For items that name people, and outlast them. */
  readonly mentions?: {
    in(item: Item): string[];
    /** An SQL condition for the items that name `@userId`, ordered so that one that is under way comes first. */
    readonly where: string;
    anonymise(item: Item, erasure: Erasure, store: StoreCore): Item;
    samePeople?(inFile: Item, stored: Item): [inFile: string, stored: string][];
  };
  /** When an item began. By default that is told by its `id`, if it has one, which is then an interaction's. */
  beganAt?(store: StoreCore, item: Item): number | undefined;

  /** A number that rises with each change. Of two copies the higher stays. */
  readonly version?: keyof Item & string;
  /** Whether the stored copy stays even if the file's is later. The file's has lost whoever was erased here. */
  hasDiverged?(inFile: Item, stored: Item, store: StoreCore): boolean;
  /** What two copies without a version come to, if not the stored one. */
  merge?(inFile: Item, stored: Item, merge: Merge, store: StoreCore): Item;
}

interface Document<Item> {
  format(modules: StoredModules): ZodType<Item>;
  toRow(item: Item): Row;
  fromRow(row: Row, store: StoreCore): Item;
}

/** A list with the reads and writes that its own feature needs. */
export interface DeclaredList<Item extends ListItem> extends StoredList<Item> {
  /** `key` has at least the fields of the list's key. */
  get(store: StoreCore, key: Partial<Item>): Item | null;
  where(store: StoreCore, condition: string, ...values: unknown[]): Item[];
  /** Replaces any item with the same key. Throws SaveFailed. */
  put(store: StoreCore, item: Item): void;
  remove(store: StoreCore, key: Partial<Item>): void;
}

/** A list whose table has a column for each field. The table is made when it is missing, so it needs no migration. */
export function rowList<
  Fields extends ZodRawShape & { guildId: ZodType<string> },
  Item extends ListItem = z.infer<ZodObject<Fields>> & ListItem,
>(declared: Declaration<NoInfer<Item>> & { readonly fields: Fields }): DeclaredList<Item> {
  const { name, fields, key } = declared;
  const names = Object.keys(fields);
  // SQLite has no booleans.
  const switches = names.filter((field) => z.safeParse(fields[field] as ZodType, true).success);
  const cell = (field: string, value: unknown, as: (value: unknown) => unknown): unknown =>
    switches.includes(field) ? as(value) : value;
  const toRow = (item: Item): Row =>
    Object.fromEntries(names.map((it) => [columnOf(it), cell(it, (item as Row)[it], Number)]));
  const fromRow = (row: Row): Item =>
    Object.fromEntries(names.map((it) => [it, cell(it, row[columnOf(it)], Boolean)])) as unknown as Item;
  const format = (): ZodType<Item> => z.object(fields) as unknown as ZodType<Item>;
  return {
    createTable: `CREATE TABLE IF NOT EXISTS ${name} (${names.map(columnOf).join()}, PRIMARY KEY (${key.map(columnOf).join()})) WITHOUT ROWID`,
    ...documentList({ ...declared, format, toRow, fromRow }),
  };
}

/** A list that keeps its items in a form of its own, such as JSON, in a table that a migration made. */
export function documentList<Item extends ListItem>(
  declared: Declaration<Item> & Document<Item>,
): DeclaredList<Item> {
  const { name, key, owner, mentions, version, toRow, fromRow } = declared;
  const { order = key.map(columnOf).join() } = declared;
  const byKey = key.map((field) => `${columnOf(field)} = ?`).join(' AND ');
  const keyValues = (item: Partial<Item>): unknown[] => key.map((field) => item[field]);

  const list: DeclaredList<Item> = {
    name,
    format: declared.format,

    beganAt:
      declared.beganAt ??
      ((_, item) => ('id' in item && /^\d+$/.test(String(item.id)) ? stampOf(String(item.id)) : undefined)),
    keyOf: (item) => keyValues(item).join(' '),
    clubOf: (store, item) => list.get(store, item)?.guildId,
    peopleIn: (item) => [...(owner ? [String(item[owner])] : []), ...(mentions?.in(item) ?? [])],
    get: (store, item) => list.where(store, byKey, ...keyValues(item))[0] ?? null,
    where: (store, condition, ...values) =>
      store.sql
        .rows<Row>(`SELECT * FROM ${name} WHERE ${condition}`, ...values)
        .map((row) => fromRow(row, store)),
    remove: ({ sql }, item) => void sql.run(`DELETE FROM ${name} WHERE ${byKey}`, ...keyValues(item)),

    put(store, item) {
      const row = toRow(item);
      const columns = Object.keys(row);
      store.sql.write(() => {
        list.remove(store, item);
        store.sql.run(`INSERT INTO ${name} (${columns.join()}) VALUES (@${columns.join(', @')})`, row);
      });
    },

    *items(store, guildId) {
      const query = store.sql.db.prepare(`SELECT * FROM ${name} WHERE guild_id = ? ORDER BY ${order}`);
      for (const row of query.iterate(guildId)) yield fromRow(row as Row, store);
    },

    *names({ sql }, guildId, userId) {
      for (const where of [owner && `${columnOf(owner)} = @userId`, mentions?.where]) {
        if (!where) continue;
        if (sql.row(`SELECT 1 FROM ${name} WHERE guild_id = @guildId AND ${where}`, { guildId, userId }))
          return true;
        yield;
      }
      return false;
    },

    samePeople:
      mentions?.samePeople &&
      ((store, item) => {
        const stored = list.get(store, item);
        return (stored && mentions.samePeople?.(item, stored)) || [];
      }),

    merge(store, given, merge) {
      const beganAt = list.beganAt(store, given);
      if (owner && erasedIn([String(given[owner])], [], beganAt, merge).length > 0) return;
      const stored = list.get(store, given);
      const anonymise = (item: Item, erasure: Erasure): Item =>
        mentions?.anonymise(item, erasure, store) ?? item;
      const pairs = (stored && mentions?.samePeople?.(given, stored)) || [];
      const spared = pairs.flatMap(([there, here]) => (there === here ? here : []));
      const inFile = erasedIn(list.peopleIn(given), spared, beganAt, merge).reduce(anonymise, given);
      if (stored && declared.hasDiverged?.(inFile, stored, store)) return;
      const isLater = !stored || (version && inFile[version] > stored[version]);
      const next = isLater ? inFile : (declared.merge?.(inFile, stored, merge, store) ?? stored);
      if (!isDeepStrictEqual(next, stored)) list.put(store, next);
    },

    anonymiseLive: (store, erasure) => void (mentions && list.erase(store, erasure).next()),

    *erase(store, erasure) {
      const isReached = (item: Item): boolean => reaches(erasure, list.beganAt(store, item));
      if (owner && erasure.until === undefined)
        yield* changeTheirRows(store.sql, `DELETE FROM ${name}`, erasure, columnOf(owner));
      else if (owner)
        for (const item of list.where(store, `guild_id = @guildId AND ${columnOf(owner)} = @userId`, erasure))
          if (isReached(item)) list.remove(store, item);
      if (!mentions) return;
      const keys = `SELECT ${key.map((field) => `${columnOf(field)} AS ${field}`).join()} FROM ${name}`;
      for (const found of store.sql.rows<Partial<Item>>(
        `${keys} WHERE guild_id = @guildId AND ${mentions.where}`,
        erasure,
      )) {
        const item = list.get(store, found);
        const raised = item && version && { [version]: Number(item[version]) + 1 };
        if (item && isReached(item))
          list.put(store, { ...mentions.anonymise(item, erasure, store), ...raised });
        yield;
      }
    },
  };
  return list;
}

/** Makes a restore keep the items that the database has, over the backup's. */
export function outlastingRestores<Item extends ListItem>(list: DeclaredList<Item>): DeclaredList<Item> {
  return {
    ...list,
    afterRestore(store, replaced) {
      store.sql.db.exec(list.createTable ?? '');
      for (const item of list.where(replaced, 'true')) list.put(store, item);
    },
  };
}

function columnOf(field: string): string {
  return field.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
}

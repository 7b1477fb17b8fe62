import type { ZodType } from 'zod';
import type { Aims } from './aims.js';
import type { Seating } from './lobby.js';
import type { Equipment, OptionSpec } from './options.js';
import type { TableRecord } from './record.js';
import type { Rules } from './rules.js';
import type { Table, TableDeps } from './table.js';

/** What tables and the store need of a game. */
export interface Game<Options extends object = object, State extends object = object> {
  /** Names its slash command and its stored games, so it never changes. */
  readonly kind: string;
  readonly rules: Rules<Options, State>;
  /** If one is called `variant`, each of its choices has rules pages of its own. */
  readonly options: OptionSpec<Options>;
  readonly equipment?: Equipment;
  readonly seating: Seating;
  /** Whether it has best times, and so a place on the board of times. */
  readonly timed?: boolean;
  readonly aims?: Aims<string, Options>;
  table(record: TableRecord<Options, State>, deps: TableDeps): Table<Options, State>;
  /** For import, by type of log entry: the fields that are read without the rules having checked them. */
  readonly entryFields?: Readonly<Record<string, ZodType>>;
  /** For import, where a stored state holds more than its log gives. Without this the two must be equal. */
  faultOfState?(stored: object, replayed: State): string | undefined;
}

export function gameOf<G extends Pick<Game, 'kind'>>(games: readonly G[], { kind }: { kind: string }): G {
  const game = games.find((it) => it.kind === kind);
  if (!game) throw new Error(`There is no game called ${kind}`);
  return game;
}

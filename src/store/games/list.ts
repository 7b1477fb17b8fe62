import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { at } from '../../lib/lists.js';
import { ANONYMOUS_NAME } from '../../tables/anonymous.js';
import { gameOf, type Game } from '../../tables/game.js';
import { nameIn, withOutsiderNames } from '../../tables/names.js';
import { playerId, type TableRecord } from '../../tables/record.js';
import type { LogEntry } from '../../tables/rules.js';
import { withoutUsual } from '../lists/fields.js';
import { erasedIn } from '../lists/people.js';
import type { StoreCore, StoredList, StoredModules } from '../stored-feature.js';
import {
  anonymised,
  anonymiseEndedGames,
  anonymiseLiveGames,
  anyGameNames,
  peopleOfGame,
} from './anonymise.js';
import { withDetails } from './details.js';
import { gameFormat, itemOf, originTypeOf, recordOfItem, type FullGame, type GivenGame } from './format.js';
import { faultOfGame } from './game-checks.js';
import { appendLog, findGame, packLog, readLog, renameInLog, writeGame } from './game-rows.js';
import { Placements } from './placements.js';

type Copy = { readonly record: TableRecord; readonly log: readonly LogEntry[] };

/** Every game, with its log and where its messages are. */
export const GAME_LIST: StoredList<FullGame> = {
  name: 'games',
  format: (modules) => gameFormat(modules).transform((given, context) => checked(given, modules, context)),
  keyOf: ({ id }) => id,
  clubOf: ({ sql }, { id }) => sql.column('SELECT guild_id FROM games WHERE id = ?', id)[0],
  peopleIn: (game) => peopleOfGame(recordOfItem(game)),
  names: anyGameNames,
  beganAt: (_, { createdAt }) => createdAt,
  copyForPerson,
  anonymiseLive: anonymiseLiveGames,
  erase: anonymiseEndedGames,

  *items({ sql }, guildId, naming = '') {
    const placements = new Placements(sql);
    const query =
      'SELECT id FROM games WHERE guild_id = ? AND instr(host_id || seats || extras, ?) ORDER BY created_at, id';
    for (const id of sql.column(query, guildId, naming))
      yield itemOf(findGame(sql, id) as TableRecord, readLog(sql, id), placements.load(id)?.where ?? null);
  },

  samePeople({ sql }, { id, seats, state, log: [deal] }) {
    const stored = findGame(sql, id)?.seats.map(playerId) ?? seats;
    if (isDeepStrictEqual(stored, seats) || stored.length !== seats.length) return [];
    // Seats are fixed from the deal on, and no two deals are alike. A lobby's can change hands.
    if (!state || !deal || !sameEntry(deal, readLog(sql, id)[0])) return [];
    return seats.map((inFile, seat) => [inFile, at(stored, seat)]);
  },

  merge(store, game, merge) {
    const { sql } = store;
    const { counts } = merge;
    const record = findGame(sql, game.id);
    const stored = record && { record, log: readLog(sql, game.id) };
    const inFile = { record: recordOfItem(game), log: game.log };
    const order = stored ? compare(inFile, stored) : 'ahead';
    if (order === 'diverged') return void counts.divergedGames.push(game.id);
    if (order === 'not ahead') return void counts.keptGames++;
    counts[stored ? 'advancedGames' : 'addedGames']++;

    const dealtIn = record?.state ? record.seats.map(playerId) : [];
    const erasures = erasedIn(peopleOfGame(inFile.record), dealtIn, game.createdAt, merge);
    const isPrivate = originTypeOf(store.modules, game.origin)?.private && true;
    writeGame(sql, { ...erasures.reduce(anonymised, inFile.record), private: isPrivate });
    appendLog(sql, game.id, game.log.slice(stored?.log.length ?? 0));
    for (const { userId, alias } of erasures) renameInLog(sql, game.id, userId, alias);
    if (game.ending) packLog(sql, game.id);
    const placements = new Placements(sql);
    if (game.placement === null) placements.remove(game.id);
    else placements.save([{ gameId: game.id, where: JSON.stringify(game.placement), tokens: null }]);
  },
};

/** Cards come only with an ended game that they sat in, and that nobody has yet to play. */
function copyForPerson(store: StoreCore, game: FullGame, userId: string): object {
  const { ending, seats, origin } = game;
  const secretUntil =
    (origin && originTypeOf(store.modules, origin)?.secretUntil?.(origin, store, game.guildId)) ?? 0;
  const isOpen = ending && seats.includes(userId) && Date.now() >= secretUntil;
  const people = game.people.map(
    (it, seat) => it && (seats[seat] === userId ? it : { ...it, name: ANONYMOUS_NAME }),
  );
  const record = recordOfItem(game);
  const { outsiderNames } = withOutsiderNames(record, (id) => (id === userId ? nameIn(record, id) : null));
  return {
    ...game,
    people,
    outsiderNames,
    seed: undefined,
    pick: undefined,
    placement: null,
    ...(!isOpen && { state: null, log: [] }),
  };
}

/** Fills in what a file may leave out, and checks the whole against the rules. */
function checked(given: GivenGame, modules: StoredModules, context: z.RefinementCtx): FullGame {
  const kind = gameOf(modules.games, given);
  let fault: string | undefined;
  try {
    const game = withDetails(asStored(given, kind), kind);
    fault = faultOfGame(game, kind, originTypeOf(modules, given.origin));
    if (!fault) return game;
  } catch (error) {
    fault = `its log can't be replayed (${(error as Error).message})`;
  }
  context.addIssue({ code: 'custom', message: fault, input: given, params: { item: `game ${given.id}` } });
  return z.NEVER;
}

/** A file may spell the usual equipment out, in the game's options or in its state's copy of them. */
function asStored(game: GivenGame, kind: Game): GivenGame {
  const { options, state } = game;
  return {
    ...game,
    options: withoutUsual(kind, options),
    state: state?.options ? { ...state, options: withoutUsual(kind, state.options) } : state,
  };
}

/** `by` is left out because an erasure rewrites it. */
function sameEntry(one: LogEntry, other: LogEntry | undefined): boolean {
  return isDeepStrictEqual({ ...one, by: null }, { ...other, by: null });
}

function compare(inFile: Copy, stored: Copy): 'ahead' | 'not ahead' | 'diverged' {
  const shared = stored.log.slice(0, inFile.log.length);
  if (!shared.every((entry, index) => sameEntry(entry, inFile.log[index]))) return 'diverged';
  if (inFile.log.length > stored.log.length) return stored.record.ending ? 'diverged' : 'ahead';
  return 'not ahead';
}

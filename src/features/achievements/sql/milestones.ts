// A milestone is a game in which one of a person's scores changed. Since a best seldom improves, there are few.
import type { Connection } from '../../../store/database/connection.js';
import type { StoreCore } from '../../../store/stored-feature.js';
import { measuresOf } from '../measures.js';

/**
 * `own` has all of a person's games, and earns achievements, up to the last. `board` and `practice` are their bests for the club's
 * records, in games that count and in practice. `run` is a streak as it stands, which can fall.
 */
export type Track = 'own' | 'board' | 'practice' | 'run';

/** A game's place in the order in which a club's games ended. */
export interface Point {
  readonly guildId: string;
  readonly time: number;
  readonly gameId: string;
}

export interface Milestone {
  readonly userId: string;
  readonly measure: string;
  readonly track: Track;
  readonly score: number;
}

const THEIRS = '(guild_id, user_id, measure, track) = (@guildId, @userId, @measure, @track)';
export const IS_EARLIER = '(ended_at, game_id) < (@time, @gameId)';
/** It tries every key that the game could have, since an index by game would double the table. */
const OF_GAME = `guild_id = @guildId AND ended_at = @time AND game_id = @gameId
  AND user_id IN (SELECT seat.value ->> 'userId' FROM games, json_each(seats) AS seat WHERE games.id = @gameId)
  AND measure IN (SELECT value FROM json_each(@measures)) AND track IN ('own', 'board', 'practice', 'run')`;

export function pointOf(game: { id: string; guildId: string; ending: { at: number } | null }): Point {
  return { guildId: game.guildId, time: game.ending?.at ?? 0, gameId: game.id };
}

/** After every game. */
export function latestIn(guildId: string): Point {
  return { guildId, time: Number.MAX_SAFE_INTEGER, gameId: '' };
}

export function scoreBefore(sql: Connection, point: Point, of: Omit<Milestone, 'score'>): number | null {
  const query = `SELECT score FROM milestones WHERE ${THEIRS} AND ${IS_EARLIER} ORDER BY ended_at DESC, game_id DESC LIMIT 1`;
  return sql.row<{ score: number }>(query, Object.assign({}, of, point))?.score ?? null;
}

export function milestonesAt(store: StoreCore, point: Point): Milestone[] {
  const query = `SELECT user_id AS userId, measure, track, score FROM milestones WHERE ${OF_GAME}`;
  return store.sql.rows(query, ofGame(store, point));
}

export function replaceMilestones(store: StoreCore, point: Point, milestones: readonly Milestone[]): void {
  store.sql.run(`DELETE FROM milestones WHERE ${OF_GAME}`, ofGame(store, point));
  const insert =
    'INSERT INTO milestones VALUES (@guildId, @userId, @measure, @track, @time, @gameId, @score)';
  for (const milestone of milestones) store.sql.run(insert, Object.assign({}, milestone, point));
}

function ofGame({ modules }: StoreCore, point: Point): object {
  return { measures: JSON.stringify(measuresOf(modules.games).map(({ id }) => id)), ...point };
}

// A milestone is a game in which one of a person's scores changed. Since a best seldom improves, there are few.
import type { Connection } from '../../../store/database/connection.js';

/**
 * `own` has all of a person's games, and earns achievements. `board` and `practice` are their bests for the club's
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

export function milestonesAt(sql: Connection, { gameId }: Point): Milestone[] {
  return sql.rows(
    'SELECT user_id AS userId, measure, track, score FROM milestones WHERE game_id = ?',
    gameId,
  );
}

export function replaceMilestones(sql: Connection, point: Point, milestones: readonly Milestone[]): void {
  sql.run('DELETE FROM milestones WHERE game_id = ?', point.gameId);
  const insert =
    'INSERT INTO milestones VALUES (@guildId, @userId, @measure, @track, @time, @gameId, @score)';
  for (const milestone of milestones) sql.run(insert, Object.assign({}, milestone, point));
}

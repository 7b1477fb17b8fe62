// Derives the milestones, by going through a club's games in the order in which they ended. Live play, a void and a
// rebuild all say from which game on that is due. How far it has come is stored, so it goes on after a stop.
import { originTypeOf } from '../../../store/games/format.js';
import { findGame } from '../../../store/games/game-rows.js';
import { isSanctioned } from '../../../store/sanctions.js';
import type { Steps, StoreCore } from '../../../store/stored-feature.js';
import { isPractice, type TableRecord } from '../../../tables/record.js';
import { IS_SETTLED } from '../../standings/index.js';
import { goalsOf, measuresOf, oriented, reaches } from '../measures.js';
import { hasHeadStart, performancesIn, type Performance } from '../readings.js';
import {
  pointOf,
  replaceMilestones,
  scoreBefore,
  type Milestone,
  type Point,
  type Track,
} from './milestones.js';

/** Games that end together may not be saved in their order. So many are gone through before an ending is shown. */
const GAMES_AWAITED = 8;

const DUE = `SELECT guild_id AS guildId, from_time AS time, from_id AS gameId FROM surveys WHERE ${IS_SETTLED}`;

/** Whether a club's milestones are still being worked out, and so must not be shown. */
export function isSurveying({ sql }: StoreCore, guildId: string): boolean {
  return sql.row('SELECT 1 FROM surveys WHERE guild_id = ?', guildId) !== undefined;
}

export function surveyEnding(store: StoreCore, game: TableRecord): void {
  if (!game.verdict) return;
  const wasUpToDate = !isSurveying(store, game.guildId);
  markDue(store, pointOf(game));
  for (let count = 0; wasUpToDate && count < GAMES_AWAITED; count++) {
    const from = store.sql.row<Point>(`${DUE} AND guild_id = ?`, game.guildId);
    if (!from) return;
    surveyNext(store, from);
  }
}

/** A private round has won its player a meeting, or no longer has. That may be days ago, and matters only for a first win. */
export function surveyMeeting(store: StoreCore, round: TableRecord): void {
  const first = { userId: round.hostId, measure: 'winsOverPeople', track: 'own' } as const;
  if (scoreBefore(store.sql, pointOf(round), first) !== null) return;
  surveyEnding(store, round);
  store.changed(round.guildId);
}

export function surveyAgainFrom(store: StoreCore, game: TableRecord): void {
  markDue(store, pointOf(game));
  store.changed(game.guildId);
}

export function surveyAfresh(store: StoreCore, guildId: string): void {
  store.sql.run('DELETE FROM milestones WHERE guild_id = ?', guildId);
  if (!store.sql.row('SELECT 1 FROM games WHERE guild_id = ? AND ended_at IS NOT NULL', guildId)) return;
  markDue(store, { guildId, time: 0, gameId: '' });
  store.changed(guildId);
}

/** Does what is due, in slices. Rejects with SaveFailed. */
export async function survey(store: StoreCore): Promise<void> {
  if (store.sql.db.open && store.sql.row(DUE)) await store.sql.writeInSlices(surveySteps(store));
}

/** The club that has the least time to go through comes first, so that a void doesn't wait for an upgrade. */
export function* surveySteps(store: StoreCore): Steps {
  for (let from; (from = store.sql.row<Point>(`${DUE} ORDER BY from_time DESC LIMIT 1`)); yield)
    surveyNext(store, from);
}

function markDue({ sql }: StoreCore, point: Point): void {
  sql.run(
    `INSERT INTO surveys VALUES (@guildId, @time, @gameId) ON CONFLICT DO UPDATE
     SET from_time = @time, from_id = @gameId WHERE (@time, @gameId) < (from_time, from_id)`,
    point,
  );
}

function surveyNext(store: StoreCore, from: Point): void {
  const { sql } = store;
  const [point, next] = sql.rows<Point>(
    `SELECT guild_id AS guildId, ended_at AS time, id AS gameId FROM games
     WHERE guild_id = @guildId AND (ended_at, id) >= (@time, @gameId) ORDER BY ended_at, id LIMIT 2`,
    from,
  );
  if (point) replaceMilestones(store, point, milestonesIn(store, findGame(sql, point.gameId) as TableRecord));
  if (next) sql.run('REPLACE INTO surveys VALUES (@guildId, @time, @gameId)', next);
  else sql.run('DELETE FROM surveys WHERE guild_id = ?', from.guildId);
}

function milestonesIn(store: StoreCore, game: TableRecord): Milestone[] {
  if (!game.verdict || game.superseded || isSanctioned(store, game.guildId, 'void', game.id)) return [];
  return performancesIn(store, game).flatMap((performance) => milestonesOf(store, game, performance));
}

function milestonesOf(
  store: StoreCore,
  game: TableRecord,
  { userId, readings, streak }: Performance,
): Milestone[] {
  const point = pointOf(game);
  const before = (measure: string, track: Track): number | null =>
    scoreBefore(store.sql, point, { userId, measure, track });
  const found: Milestone[] = [];

  const run = before('winStreak', 'run') ?? 0;
  const winStreak = { grows: run + 1, ends: 0, stands: run }[streak];
  if (winStreak !== run) found.push({ userId, measure: 'winStreak', track: 'run', score: winStreak });
  const values: Performance['readings'] = { winStreak: streak === 'grows' ? winStreak : 0, ...readings };

  for (const measure of measuresOf(store.modules.games)) {
    const { id, keeps, record } = measure;
    const value = values[id];
    if (value === undefined || (value === 0 && keeps !== 'least')) continue;
    const score = oriented(measure, value);
    const own = before(id, 'own');
    const ownNow = keeps === 'total' ? (own ?? 0) + score : Math.max(own ?? score, score);
    if (ownNow !== own && !goalsOf(measure).every((it) => reaches(measure, own, it)))
      found.push({ userId, measure: id, track: 'own', score: ownNow });
    if (!record || hasHeadStart(game)) continue;
    const track = record.inPractice || !paysPractice(store, game) ? 'board' : 'practice';
    if (score > (before(id, track) ?? -Infinity)) found.push({ userId, measure: id, track, score });
  }
  return found;
}

/** Whether the board of gems keeps a game apart. */
function paysPractice({ modules }: StoreCore, game: TableRecord): boolean {
  const round = originTypeOf(modules, game.origin)?.private;
  return round ? round.practice : isPractice(game) || game.verdict?.why === 'called-off';
}

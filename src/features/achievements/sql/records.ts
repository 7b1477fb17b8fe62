// A club's records, over all seasons. Of equal scores the earliest holds one.
import { unlisted } from '../../../store/sanctions.js';
import type { StoreCore } from '../../../store/stored-feature.js';
import type { Measure } from '../../../tables/aims.js';
import { Standings } from '../../standings/index.js';
import { measuresOf, oriented, type KnownMeasure } from '../measures.js';
import { IS_EARLIER, milestonesAt, type Milestone, type Point, type Track } from './milestones.js';

type RecordMeasure = KnownMeasure & Required<Pick<Measure, 'record'>>;

export interface Held {
  readonly value: number;
  readonly time: number;
  /** Partners hold one together. */
  readonly userIds: readonly string[];
}

export interface ClubRecord<Holding = Held | null> {
  readonly measure: RecordMeasure;
  readonly held: Holding;
}

/** The records as they stood before a point, among those whom the boards show now. */
export class Records {
  readonly practiceCounts: boolean;
  private readonly tracks: readonly Track[];
  private readonly hidden: readonly string[];
  private readonly measures: readonly RecordMeasure[];

  constructor(
    private readonly store: StoreCore,
    private readonly point: Point,
  ) {
    this.practiceCounts = new Standings(store).practiceCounts(point.guildId);
    this.tracks = this.practiceCounts ? ['board', 'practice'] : ['board'];
    this.hidden = unlisted(store, point.guildId);
    this.measures = measuresOf(store.modules.games).filter((it): it is RecordMeasure => Boolean(it.record));
  }

  all(): ClubRecord[] {
    return this.measures.map((measure) => {
      const best = this.best(measure);
      return { measure, held: best ? this.heldAt(best, measure) : null };
    });
  }

  /** Those that fell in the game at that point. The first of its kind beats nothing. */
  fallen(): ClubRecord<Held>[] {
    const milestones = milestonesAt(this.store, this.point);
    return this.measures.flatMap((measure) => {
      const held = this.heldAt(this.point, measure, milestones);
      const before = held && this.best(measure);
      return before && oriented(measure, held.value) > before.score ? { measure, held } : [];
    });
  }

  private best({ id }: RecordMeasure): (Point & Pick<Milestone, 'score'>) | undefined {
    const query = `SELECT guild_id AS guildId, ended_at AS time, game_id AS gameId, score
      FROM milestones INDEXED BY milestones_best
      WHERE (guild_id, measure, track) = (@guildId, @id, @track) AND track IN ('board', 'practice') AND ${IS_EARLIER}
        AND user_id NOT IN (SELECT value FROM json_each(@hidden))
      ORDER BY score DESC, ended_at, game_id LIMIT 1`;
    const hidden = JSON.stringify(this.hidden);
    return this.tracks
      .flatMap((track) =>
        this.store.sql.rows<Point & { score: number }>(query, { id, track, hidden, ...this.point }),
      )
      .sort((a, b) => b.score - a.score || a.time - b.time)[0];
  }

  private heldAt(
    point: Point,
    measure: RecordMeasure,
    milestones = milestonesAt(this.store, point),
  ): Held | null {
    const rivals = milestones.filter(
      (it) => it.measure === measure.id && this.tracks.includes(it.track) && !this.hidden.includes(it.userId),
    );
    const top = Math.max(...rivals.map(({ score }) => score));
    const userIds = rivals.filter(({ score }) => score === top).map(({ userId }) => userId);
    return userIds.length > 0 ? { value: oriented(measure, top), time: point.time, userIds } : null;
  }
}

import { DAY, SECOND } from '../lib/clock.js';
import { shardOf } from '../lib/club-ids.js';
import { LAST_CHANCE } from '../tables/reach.js';
import { LONG_OUTAGE } from '../tables/slow/times.js';
import type { Connection } from './database/connection.js';

/** Longer than any time that people are given. */
const KEPT_FOR = 60 * DAY;

/** Each login takes a moment for each server. So short an outage is none, and so short a break ends none. */
export const BLINK = 5 * SECOND;

/** One server, or else the clubs of a shard. Shard 0 of 1 is all of them. */
export interface Scope {
  readonly guildId: string | null;
  readonly shard: number;
  readonly shards: number;
}

export const EVERYWHERE: Scope = { guildId: null, shard: 0, shards: 1 };

export interface Period {
  readonly beganAt: number;
  readonly endedAt: number;
}

/** A time in which the bot could not be reached. */
export interface Outage extends Scope, Period {
  /** Its row, once it is stored. */
  readonly id: number | null;
  /** Until it is, `endedAt` is when it was last seen to last. */
  readonly over: boolean;
}

export const OUTAGE_COLUMNS =
  'id, guild_id AS guildId, shard, shards, began_at AS beganAt, ended_at AS endedAt';

export function covers({ guildId, shard, shards }: Scope, asked: string): boolean {
  return guildId === null ? shards === 1 || shardOf(asked, shards) === shard : guildId === asked;
}

/** The parts of some periods that lie after `since`, in order, with those that overlap made one. */
export function merged(periods: readonly Period[], since: number): Period[] {
  const all: Period[] = [];
  for (const { beganAt, endedAt } of periods.toSorted((one, other) => one.beganAt - other.beganAt)) {
    const last = all.at(-1);
    if (endedAt <= (last?.endedAt ?? since)) continue;
    if (last && beganAt <= last.endedAt) all[all.length - 1] = { beganAt: last.beganAt, endedAt };
    else all.push({ beganAt: Math.max(beganAt, since), endedAt });
  }
  return all;
}

/** A deadline with these merged outages given back. */
export function postponed(deadline: number, outages: readonly Period[]): number {
  return outages.reduce(
    (fair, { beganAt, endedAt }) =>
      beganAt > fair ? fair : Math.max(fair + endedAt - beganAt, endedAt + LAST_CHANCE),
    deadline,
  );
}

export function lengthOf(periods: readonly Period[]): number {
  return periods.reduce((sum, { beganAt, endedAt }) => sum + endedAt - beganAt, 0);
}

/** The outages of this bot, and the note of when it last ran. */
export class StoredOutages {
  constructor(private readonly sql: Connection) {}

  /** Undefined before its first run. */
  get lastPulse(): number | undefined {
    return this.sql.column<number>('SELECT at FROM pulse')[0];
  }

  /** Those of every shard, and of that one club, from then on. */
  since(guildId: string, time: number): (Scope & Period)[] {
    const query = `SELECT ${OUTAGE_COLUMNS} FROM outages WHERE guild_id IS ? AND ended_at > ?`;
    return [null, guildId].flatMap((it) => this.sql.rows<Scope & Period>(query, it, time));
  }

  /**
   * Notes that the bot runs, with its outages since the last note, and returns their ids. A long one is owed to
   * the slow games once it is over, as is one that an earlier run never saw the end of. Throws SaveFailed.
   */
  pulse(now: number, outages: readonly Outage[]): (number | null)[] {
    const { sql } = this;
    // One that follows another without a break, as over a restart, goes on from that.
    const put = `INSERT OR REPLACE INTO outages
      SELECT @id, @guildId, @shard, @shards, began, @endedAt, @over, iif(@endedAt - began > ${LONG_OUTAGE}, '', NULL)
      FROM (SELECT min(@beganAt, coalesce(min(began_at), @beganAt)) AS began FROM outages
        WHERE guild_id IS @guildId AND (shard, shards) = (@shard, @shards) AND ended_at >= @beganAt - ${BLINK})
      RETURNING id`;
    return sql.write(() => {
      sql.run('INSERT OR REPLACE INTO pulse VALUES (1, ?)', now);
      sql.run('UPDATE outages SET is_over = 1 WHERE NOT is_over');
      sql.run('DELETE FROM outages WHERE ended_at < ? AND owed_after IS NULL', now - KEPT_FOR);
      // A host's clock that ran ahead has been corrected.
      sql.run('UPDATE outages SET ended_at = @now, began_at = min(began_at, @now) WHERE ended_at > @now', {
        now,
      });
      return outages.map((it) => sql.row<{ id: number }>(put, { ...it, over: Number(it.over) })?.id ?? null);
    });
  }
}

import { at } from '../../lib/lists.js';
import type { Connection } from '../../store/database/connection.js';
import { findGame, findGames } from '../../store/games/game-rows.js';
import type { Steps, StoreCore } from '../../store/stored-feature.js';
import { anonymousId } from '../../tables/anonymous.js';
import type { TableRecord } from '../../tables/record.js';
import { askRecount, recountAtOnce, type Tally } from '../standings/index.js';
import { ACTS, IN_ORDER, isVoid, latestAct, type ModeratorAct } from './acts.js';
import { ERASED, SEATS_THEM } from './opponents.js';

/** A member's most frequent opponent is looked for in at least this many of their latest games. */
const RIVALRY_GAMES = 500;
/** The ledger is in the order in which games began, and a list in that in which they ended. */
const OVERTAKEN_BY = 200;

/** How many games are voided in one transaction. */
const GAMES_PER_WRITE = 100;

const THEIRS = 'guild_id = @guildId AND user_id = @userId';
const LATEST = {
  gems: `SELECT * FROM (SELECT DISTINCT game_id FROM gems WHERE ${THEIRS} ORDER BY game_id DESC LIMIT @latest)`,
  results: (practice: 0 | 1): string =>
    `SELECT * FROM (SELECT game_id FROM results WHERE ${THEIRS} AND practice = ${practice} ORDER BY ended_at DESC LIMIT @latest)`,
  times: `SELECT * FROM (SELECT game_id FROM times WHERE ${THEIRS} AND kind IN (SELECT value FROM json_each(@kinds))
    ORDER BY ended_at DESC LIMIT @latest)`,
  voided: `SELECT * FROM (SELECT DISTINCT target_id FROM moderation CROSS JOIN games ON games.id = target_id
    WHERE moderation.guild_id = @guildId AND measure = 'void' AND ${SEATS_THEM} ORDER BY target_id DESC LIMIT @latest)`,
};

export type NewAct = Omit<ModeratorAct, 'part'>;
type VoidAll = Omit<NewAct, 'measure' | 'targetId'>;

/** What moderators do, and what they look at first. No row of the ledger is changed by it. */
export class Moderation {
  private readonly sql: Connection;

  constructor(private readonly store: StoreCore) {
    this.sql = store.sql;
  }

  /** Does nothing if that is already how things stand. Later ratings follow a `void` in the background. */
  act(act: NewAct): void {
    this.sql.write(() => {
      if (this.record({ part: 0, ...act }) && act.measure === 'void')
        recountAtOnce(this.store, act.guildId, act.targetId);
    });
    this.store.changed(act.guildId);
  }

  /** Voids or restores many games as one act. */
  voidAll(act: VoidAll, gameIds: readonly string[]): Promise<void> {
    return this.sql.runInSteps(this.voidingSteps(act, gameIds));
  }

  /** One for each press, newest first, with the number of its targets. */
  acts(guildId: string, skip: number, count: number): (ModeratorAct & { readonly count: number })[] {
    const page = `guild_id = ? AND part = 0 ORDER BY ${IN_ORDER} DESC LIMIT ? OFFSET ?`;
    const parts = 'SELECT max(part) + 1 AS count FROM moderation WHERE guild_id = ? AND id = ?';
    return ACTS.where(this.store, page, guildId, count, skip).map((act) => ({
      ...act,
      ...at(this.sql.rows<{ count: number }>(parts, guildId, act.id), 0),
    }));
  }

  /** A member's ended games that gave anybody anything, voided ones included, newest first. */
  gamesOf(guildId: string, userId: string, skip: number, count: number): TableRecord[] {
    const kinds = JSON.stringify(this.store.modules.games.map(({ kind }) => kind));
    return findGames(
      this.sql,
      `id IN (${[LATEST.gems, LATEST.results(0), LATEST.results(1), LATEST.times, LATEST.voided].join(' UNION ')})
       AND ended_at IS NOT NULL AND ${SEATS_THEM}
       ORDER BY ended_at DESC, id DESC LIMIT @count OFFSET @skip`,
      { guildId, userId, kinds, skip, count, latest: skip + count + OVERTAKEN_BY },
    );
  }

  rivalryOf(guildId: string, userId: string): Rivalry | null {
    const rivalry = this.sql.row<Omit<Rivalry, 'among'> & { among: string }>(
      `WITH latest AS (${LATEST.gems} UNION ${LATEST.results(0)}),
       parts AS (
         SELECT game_id, 0 AS gems, 1 AS games, won AS wins, points_after - points_before AS points, side
         FROM latest CROSS JOIN results USING (game_id) WHERE user_id = @userId AND practice = 0
         UNION ALL
         SELECT game_id, gems, 0, 0, 0, NULL FROM latest CROSS JOIN gems USING (game_id)
         WHERE user_id = @userId AND practice = 0 AND NOT (${isVoid('game_id')})),
       own AS (
         SELECT game_id, sum(gems) AS gems, sum(games) AS games, sum(wins) AS wins, total(points) AS points,
           max(side) AS side FROM parts GROUP BY game_id),
       opposed AS (
         SELECT DISTINCT own.*, iif(value ->> 'userId' GLOB '${anonymousId('*')}', '${ERASED}', value ->> 'userId') AS opponent
         FROM own CROSS JOIN games ON games.id = own.game_id, json_each(seats)
         WHERE value ->> 'userId' != @userId AND NOT EXISTS (
           SELECT 1 FROM results AS partner
           WHERE (partner.game_id, partner.user_id, partner.side) = (own.game_id, value ->> 'userId', own.side)))
       SELECT opponent, sum(gems) AS gems, sum(games) AS games, sum(wins) AS wins, total(points) AS ratingPoints,
         (SELECT json_object('gems', sum(gems), 'games', sum(games), 'wins', sum(wins)) FROM own) AS among
       FROM opposed GROUP BY 1 ORDER BY count(*) DESC, 2 DESC LIMIT 1`,
      { guildId, userId, latest: RIVALRY_GAMES },
    );
    return rivalry ? { ...rivalry, among: JSON.parse(rivalry.among) as Tally } : null;
  }

  private *voidingSteps(act: VoidAll, gameIds: readonly string[]): Steps {
    for (let first = 0, part = 0; first < gameIds.length; first += GAMES_PER_WRITE) {
      this.sql.write(() => {
        for (const targetId of gameIds.slice(first, first + GAMES_PER_WRITE))
          if (this.record({ measure: 'void', targetId, part, ...act })) part++;
      });
      this.store.changed(act.guildId);
      yield;
    }
  }

  /** Whether it changed anything. A press that a later one has overtaken doesn't. */
  private record(act: ModeratorAct): boolean {
    const { guildId, measure, targetId, undone } = act;
    const latest = measure === 'erase' ? undefined : latestAct(this.store, act);
    if ((latest?.undone ?? true) === undone || (latest && BigInt(latest.id) >= BigInt(act.id))) return false;
    // What stands against a mark is lifted under that mark, so that an erased person's id isn't stored again.
    ACTS.put(this.store, undone && latest ? { ...act, targetId: latest.targetId } : act);
    if (measure === 'void' && findGame(this.sql, targetId)?.ending) askRecount(this.store, guildId, targetId);
    return true;
  }
}

/** What a member got from the games with their most frequent opponent, practice aside. */
export interface Rivalry extends Tally {
  /** A user's id, or ERASED. */
  readonly opponent: string;
  readonly ratingPoints: number;
  /** What they got from all the games that were looked at. */
  readonly among: Tally;
}

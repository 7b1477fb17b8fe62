import { at } from '../../../lib/lists.js';
import { Members } from '../../../store/clubs/members.js';
import { settingsOf } from '../../../store/clubs/settings.js';
import type { Connection } from '../../../store/database/connection.js';
import { isSanctioned } from '../../../store/sanctions.js';
import type { StoreCore } from '../../../store/stored-feature.js';
import { LEVELS } from '../../../tables/level.js';
import { playerId, type PublicRecord } from '../../../tables/record.js';
import { ALL_GAMES, MAIN_BOARD, PAGE_SIZE, type Board, type BoardChoice } from '../rules/board.js';
import type { LevelRecord } from '../rules/levels.js';
import { EVER, spanOf } from '../rules/periods.js';
import type { GameFigures, Profile } from '../rules/profile.js';
import type { Ranking } from '../rules/ranking.js';
import { points, ratingAfter, type RatingChange } from '../rules/ratings.js';
import { asShown, readRanking } from './board-query.js';
import { latestRating, ratingBefore } from './rater.js';
import { currentSeason } from './seasons.js';
import type { TallyRow } from './tallies.js';

type OpenBoard = Pick<Board, 'season' | 'practiceCounts'> & { readonly ranking: Ranking };

/** Reads the figures that are derived from games and the ledger. */
export class Standings {
  private readonly sql: Connection;

  constructor(private readonly store: StoreCore) {
    this.sql = store.sql;
  }

  /** In seat order; empty if the game changed nobody's rating. */
  ratingChanges(gameId: string): RatingChange[] {
    return this.sql.rows(
      `SELECT user_id AS userId, points_before AS "before", points_after AS "after", provisional FROM results
       WHERE game_id = ? AND mu IS NOT NULL ORDER BY seat`,
      gameId,
    );
  }

  /** Whether a person had no rated game, of any kind, before this one. */
  isFirstRated(game: PublicRecord, userId: string): boolean {
    return this.store.modules.games.every(({ kind }) => !latestRating(this.sql, { ...game, kind }, userId));
  }

  /** How many points a seat's rating would move by, if a game ended as foreseen. */
  ratingAtStake(game: PublicRecord, seat: number): number {
    const finding = game.verdict?.findings[seat];
    if (!game.ending || game.verdict?.unrated !== null || !finding?.result) return 0;

    const before = game.seats.map((it) => ratingBefore(this.sql, game, playerId(it)));
    return points(ratingAfter(seat, finding, game.ending.standings, before)) - points(at(before, seat));
  }

  /** A page past the end gives the last one. */
  board(guildId: string, viewerId: string, choice: BoardChoice, wantedPage: number, now: number): Board {
    const { ranking, season, practiceCounts } = this.open(guildId, choice, now);
    const { size } = ranking;
    const page = Math.max(0, Math.min(wantedPage, Math.ceil(size / PAGE_SIZE) - 1));
    const members = new Members(this.store);
    const rows = ranking
      .page(page)
      .map((row) => ({ ...asShown(row), name: members.nameOf(guildId, row.userId) ?? '' }));
    const namesakes = members.namesakesOf(guildId, rows).filter(({ userId }) => ranking.has(userId));
    const own = ranking.placeOf(viewerId);
    const isHidden = isSanctioned(this.store, guildId, 'hide', viewerId);
    return {
      choice,
      season,
      practiceCounts,
      size,
      page,
      rows,
      namesakes,
      own: own && asShown(own),
      isHidden,
    };
  }

  profile(guildId: string, userId: string, now: number): Profile {
    const figures = (kind: string): GameFigures => {
      const query = 'SELECT * FROM tallies WHERE guild_id = ? AND span = ? AND kind = ? AND user_id = ?';
      const row = this.sql.row<TallyRow>(query, guildId, EVER, kind, userId);
      return {
        gems: row?.gems ?? 0,
        games: row?.games ?? 0,
        wins: row?.wins ?? 0,
        practice: {
          gems: row?.practice_gems ?? 0,
          games: row?.practice_games ?? 0,
          wins: row?.practice_wins ?? 0,
        },
        rating: row?.rating ?? null,
        provisional: row?.provisional === 1,
        feats: row?.feats ?? 0,
        levels: this.levels(guildId, userId, kind),
        bestMs: row?.best_ms ?? null,
      };
    };
    const { ranking, season, practiceCounts } = this.open(guildId, MAIN_BOARD, now);
    const placeBy = (by: 'gems' | 'wins'): Profile['place'] => {
      const among = by === 'gems' ? ranking : this.open(guildId, { ...MAIN_BOARD, by }, now).ranking;
      const own = among.placeOf(userId);
      return own && { rank: own.rank, score: own.score, of: among.size, by };
    };
    const total = figures(ALL_GAMES);
    const withPeople = 'results WHERE guild_id = ? AND user_id = ? AND practice = 0';
    return {
      total,
      games: Object.fromEntries(this.store.modules.games.map(({ kind }) => [kind, figures(kind)])),
      streak: this.streakOf(total, withPeople, [guildId, userId]),
      season: season.number,
      practiceCounts,
      hidden: isSanctioned(this.store, guildId, 'hide', userId),
      place: placeBy('gems') ?? placeBy('wins'),
    };
  }

  /** How a person has done against each level of computer, in one game. Private rounds don't count. */
  levels(guildId: string, userId: string, kind: string): LevelRecord[] {
    const theirs =
      'results INDEXED BY results_against WHERE (guild_id, user_id, against, kind) = (?, ?, ?, ?)';
    const query = `SELECT count(*) AS games, total(won) AS wins FROM ${theirs}`;
    return LEVELS.flatMap((level) => {
      const values = [guildId, userId, level, kind];
      const { games, wins } = at(this.sql.rows<{ games: number; wins: number }>(query, ...values), 0);
      if (games === 0) return [];
      return { level, wins, losses: games - wins, streak: this.streakOf({ games, wins }, theirs, values) };
    });
  }

  /** Over all seasons, practice included. */
  gemsEver(guildId: string, userId: string): number {
    const query =
      'SELECT gems + practice_gems FROM tallies WHERE (guild_id, span, kind, user_id) = (?, ?, ?, ?)';
    return this.sql.column<number>(query, guildId, EVER, ALL_GAMES, userId)[0] ?? 0;
  }

  /** Those who have won at least so many gems, over all seasons. */
  withGems(guildId: string, gems: number): string[] {
    const query = `SELECT user_id AS id FROM tallies
      WHERE guild_id = ? AND span = ? AND kind = ? AND gems + practice_gems * ? >= ?`;
    return this.sql
      .rows<{ id: string }>(query, guildId, EVER, ALL_GAMES, Number(this.practiceCounts(guildId)), gems)
      .map(({ id }) => id);
  }

  /** Whether practice gems count on a club's leaderboard. */
  practiceCounts(guildId: string): boolean {
    return settingsOf(this.store, guildId).practiceCounts === true;
  }

  private open(guildId: string, choice: BoardChoice, now: number): OpenBoard {
    const season = currentSeason(this.sql, guildId);
    const practiceCounts = this.practiceCounts(guildId);
    const span = spanOf(choice.period, season, now);
    const ranking = readRanking(this.store, { guildId, span }, choice, practiceCounts);
    return { season, practiceCounts, ranking };
  }

  /** The wins since the last loss among some results. The search for a loss is long only where there is none. */
  private streakOf(
    { games, wins }: Pick<GameFigures, 'games' | 'wins'>,
    results: string,
    values: readonly string[],
  ): number {
    if (wins === games) return wins;
    const loss = this.sql.row<{ ended_at: number; game_id: string }>(
      `SELECT ended_at, game_id FROM ${results} AND won = 0 ORDER BY ended_at DESC, game_id DESC LIMIT 1`,
      ...values,
    );
    if (!loss) return wins;
    const since = `SELECT count(*) AS wins FROM ${results} AND (ended_at, game_id) > (?, ?)`;
    return this.sql.row<{ wins: number }>(since, ...values, loss.ended_at, loss.game_id)?.wins ?? 0;
  }
}

import { at } from '../../../lib/lists.js';
import { unlisted } from '../../../store/sanctions.js';
import type { StoreCore } from '../../../store/stored-feature.js';
import { ALL_GAMES, type BoardChoice, type Rank } from '../rules/board.js';
import { Ranking } from '../rules/ranking.js';

/** Taken off a provisional rating, so that it sorts below every established one. */
const PROVISIONAL = 1_000_000;

/** A place on a board, with its score as players see it. */
export function asShown<P extends Rank>(place: P): P {
  return place.score < -PROVISIONAL / 2
    ? { ...place, score: place.score + PROVISIONAL, provisional: true }
    : place;
}

/**
 * Reads a whole leaderboard in one pass over a span's tallies, which lie together in the file. An index for
 * each board would cost every credit more than it saves here.
 */
export function readRanking(
  store: StoreCore,
  scope: { readonly guildId: string; readonly span: string },
  choice: BoardChoice,
  practiceCounts: boolean,
): Ranking {
  const score = {
    gems: practiceCounts ? 'gems + practice_gems' : 'gems',
    wins: 'wins',
    rating: `rating - provisional * ${PROVISIONAL}`,
    time: 'best_ms',
  }[choice.by];
  const isListed = choice.by === 'gems' || choice.by === 'wins' ? '> 0' : 'IS NOT NULL';
  const hidden = unlisted(store, scope.guildId);
  const isShown = hidden.length > 0 ? 'AND user_id NOT IN (SELECT value FROM json_each(@hidden))' : '';
  // Two JSON arrays cross into JavaScript several times quicker than 10,000 rows do.
  const rows = store.sql.rows<{ userIds: string; scores: string }>(
    `SELECT json_group_array(user_id) AS userIds, json_group_array(${score}) AS scores FROM tallies
     WHERE guild_id = @guildId AND span = @span AND kind = @kind AND ${score} ${isListed} ${isShown}`,
    { hidden: JSON.stringify(hidden), kind: choice.by === 'time' ? ALL_GAMES : choice.game, ...scope },
  );
  const { userIds, scores } = at(rows, 0);
  return new Ranking(JSON.parse(userIds), JSON.parse(scores), choice.by === 'time' ? 'lowest' : 'highest');
}

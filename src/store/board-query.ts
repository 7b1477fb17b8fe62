import { at } from '../lib/lists.js';
import { ALL_GAMES, type BoardChoice } from '../standings/board.js';
import { Ranking } from '../standings/ranking.js';
import type { Connection } from './connection.js';

/**
 * Reads a whole leaderboard in one pass over a span's tallies, which lie together in the file. An index for
 * each board would cost every credit more than it saves here.
 */
export function readRanking(
  sql: Connection,
  scope: { readonly guildId: string; readonly span: string },
  choice: BoardChoice,
  practiceCounts: boolean,
): Ranking {
  const score = {
    gems: practiceCounts ? 'gems + practice_gems' : 'gems',
    wins: 'wins',
    rating: 'rating',
    time: 'best_ms',
  }[choice.by];
  const isListed = choice.by === 'gems' || choice.by === 'wins' ? '> 0' : 'IS NOT NULL';
  // Two JSON arrays cross into JavaScript several times quicker than 10,000 rows do.
  const rows = sql.rows<{ userIds: string; scores: string }>(
    `SELECT json_group_array(user_id) AS userIds, json_group_array(${score}) AS scores FROM tallies
     WHERE guild_id = @guildId AND span = @span AND kind = @kind AND ${score} ${isListed}`,
    { kind: choice.by === 'time' ? ALL_GAMES : choice.game, ...scope },
  );
  const { userIds, scores } = at(rows, 0);
  return new Ranking(JSON.parse(userIds), JSON.parse(scores), choice.by === 'time' ? 'lowest' : 'highest');
}

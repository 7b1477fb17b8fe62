import { at } from '../lists.js';
import type { BoardChoice } from '../standings/figures.js';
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
  const score = scoreOf(choice, practiceCounts);
  const isListed = choice.by === 'gems' || choice.by === 'wins' ? '> 0' : 'IS NOT NULL';
  // Two JSON arrays cross into JavaScript several times quicker than 10,000 rows do.
  const rows = sql.rows<{ userIds: string; scores: string }>(
    `SELECT json_group_array(user_id) AS userIds, json_group_array(${score}) AS scores FROM tallies
     WHERE guild_id = @guildId AND span = @span AND ${score} ${isListed}`,
    scope,
  );
  const { userIds, scores } = at(rows, 0);
  return new Ranking(JSON.parse(userIds), JSON.parse(scores), choice.by === 'time' ? 'lowest' : 'highest');
}

function scoreOf({ by, game }: BoardChoice, practiceCounts: boolean): string {
  const kinds = game === 'both' ? ['snarkas', 'snap'] : [game];
  switch (by) {
    case 'gems':
      return kinds
        .map((kind) => `${kind}_gems${practiceCounts ? ` + ${kind}_practice_gems` : ''}`)
        .join(' + ');
    case 'wins':
      return kinds.map((kind) => `${kind}_wins`).join(' + ');
    case 'rating':
      return game === 'both'
        ? 'coalesce(max(snarkas_rating, snap_rating), snarkas_rating, snap_rating)'
        : `${game}_rating`;
    case 'time':
      return 'best_ms';
  }
}

import { z } from 'zod';
import { isPractice, type Credit, type TableRecord } from '../../tables/record.js';
import type { Connection } from '../database/connection.js';
import { rowList } from '../lists/declare.js';
import { clubId, discordId, time } from '../lists/fields.js';
import { findGame } from './game-rows.js';

const ledger = rowList({
  name: 'gems',
  fields: {
    gameId: discordId,
    guildId: clubId,
    userId: discordId,
    gems: z.int().min(0),
    reason: z.string().min(1),
    practice: z.boolean().optional(),
    at: time,
  },
  key: ['gameId', 'userId', 'reason'],
  order: 'at, game_id, user_id, reason',
  owner: 'userId',
  beganAt: ({ sql }, { gameId }) =>
    sql.column<number>('SELECT created_at FROM games WHERE id = ?', gameId)[0],
});

export const GEMS: typeof ledger = {
  ...ledger,
  // A row's game decides: somebody who is erased no longer has their seat in it.
  merge(store, gem, { counts }) {
    const seated = `SELECT 1 FROM games WHERE id = @gameId AND instr(seats, '"userId":' || json_quote(@userId))`;
    const { gameId, userId } = gem;
    if (counts.divergedGames.includes(gameId) || !store.sql.row(seated, { gameId, userId })) return;
    const practice = gem.practice ?? hasOnlyPracticeGems(findGame(store.sql, gameId) as TableRecord);
    if (addCredit(store.sql, { ...gem, practice })) counts.addedGems++;
  },
};

function hasOnlyPracticeGems(game: TableRecord): boolean {
  return isPractice(game) || game.verdict?.why === 'called-off';
}

/** False if the ledger has that row already. */
export function addCredit(sql: Connection, row: Credit & { gameId: string; guildId: string }): boolean {
  const insert = `INSERT INTO gems VALUES (@gameId, @userId, @reason, @guildId, @gems, @practice, @at) ON CONFLICT DO NOTHING`;
  return sql.run(insert, { ...row, practice: Number(row.practice) }) > 0;
}

export function readCredits(sql: Connection, gameId: string): Credit[] {
  const query = 'SELECT user_id AS userId, gems, reason, practice, at FROM gems WHERE game_id = ?';
  return sql.rows<Credit>(query, gameId).map((row) => ({ ...row, practice: Boolean(row.practice) }));
}

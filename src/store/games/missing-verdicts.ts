import { isPerson } from '../../tables/record.js';
import { judge } from '../../tables/verdict.js';
import type { Connection } from '../database/connection.js';
import { findGame, readLog, writeGame } from './game-rows.js';
import { readCredits } from './gems.js';

/** Gives each game that was stored without a verdict, as release 1.0 stored them, the one by which it counted then. */
export function writeMissingVerdicts(sql: Connection, guildId: string): void {
  const query = `SELECT id FROM games
    WHERE guild_id = ? AND ended_at IS NOT NULL AND state IS NOT NULL AND extras -> '$.verdict' IS NULL`;
  for (const id of sql.column(query, guildId)) {
    const game = findGame(sql, id);
    if (!game?.ending) continue;
    // Everybody took part, and whoever was away at the end lost as if they had left.
    const wasAway = game.seats.map((it) => isPerson(it) && it.presence === 'away');
    const seats = game.seats.map((it, seat) => (wasAway[seat] ? { ...it, presence: 'left' as const } : it));
    const evidence = {
      log: readLog(sql, id),
      tookPart: () => true,
      credits: readCredits(sql, id),
      repeat: false,
    };
    const { winners, verdict } = judge({ ...game, seats }, game.ending, evidence);
    const findings = verdict.findings.map((it, seat) =>
      it.forfeit === 'left' && wasAway[seat] ? { ...it, forfeit: 'away' as const } : it,
    );
    writeGame(sql, { ...game, winners, verdict: { ...verdict, findings, established: true } });
  }
}

import { FIRST_SEASON, spansAt, type Season, type Span } from '../standings/periods.js';
import type { Connection } from './database/connection.js';

/** The season in which something that happened at `time` counts. */
function seasonAt(sql: Connection, guildId: string, time: number): Season {
  const season = sql.row<Season>(
    `SELECT number, started_at AS startedAt FROM seasons
     WHERE guild_id = ? AND started_at < ? ORDER BY number DESC LIMIT 1`,
    guildId,
    time,
  );
  return season ?? FIRST_SEASON;
}

/** Every span in which something that happened in a server at `time` counts. */
export function spansIn(sql: Connection, guildId: string, time: number): Span[] {
  const season = seasonAt(sql, guildId, time);
  const next = 'SELECT started_at AS at FROM seasons WHERE guild_id = ? AND number = ?';
  return spansAt(time, season, sql.row<{ at: number }>(next, guildId, season.number + 1)?.at);
}

export class Seasons {
  constructor(private readonly sql: Connection) {}

  current(guildId: string): Season {
    return seasonAt(this.sql, guildId, Infinity);
  }

  startNext(guildId: string, now: number): void {
    this.sql.writeDurably(() => {
      const number = this.current(guildId).number + 1;
      this.sql.run(
        'INSERT INTO seasons (guild_id, number, started_at) VALUES (?, ?, ?)',
        guildId,
        number,
        now,
      );
    });
  }
}

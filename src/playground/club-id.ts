import { snowflakeAt } from '../local-discord/snowflakes.js';

export const FOUNDED = Date.UTC(2024, 5, 1);

/** The playground's server, by which a database of its games is told from a real bot's. */
export const CLUB_ID = snowflakeAt(FOUNDED);

// The playground's ids never change, because the bot keeps games and gems by them.
import { conversationId } from '../lib/club-ids.js';
import { snowflakeAt } from '../local-discord/snowflakes.js';

export function fixedId(serial: number): string {
  return snowflakeAt(Date.UTC(2024, 5, 1), serial);
}

/** Its server with the bot. */
export const CLUB_ID = fixedId(0);
export const GROUP_CHAT_ID = fixedId(1);
export const OTHER_SERVER_ID = fixedId(2);

const CLUB_IDS = [CLUB_ID, conversationId(GROUP_CHAT_ID), OTHER_SERVER_ID];

/** By this a database of the playground's games is told from a real bot's. */
export function isPlaygroundClub(clubId: string): boolean {
  return CLUB_IDS.includes(clubId);
}

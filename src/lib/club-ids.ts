// A server's club has the server's id. A conversation's has its channel's, behind a mark that tells the two apart.
const CONVERSATION = 'dm-';

export const CLUB_ID_PATTERN = new RegExp(`^(${CONVERSATION})?\\d{1,20}$`);

export function conversationId(channelId: string): string {
  return CONVERSATION + channelId;
}

/** A direct message, a group chat or the bot's own messages. */
export function isConversation(clubId: string): boolean {
  return clubId.startsWith(CONVERSATION);
}

/** The shard that Discord sends a club's events to. */
export function shardOf(clubId: string, total: number): number {
  return isConversation(clubId) ? 0 : Number((BigInt(clubId) >> 22n) % BigInt(total));
}

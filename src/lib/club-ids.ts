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

/** What the host reads. */
export function clubInWords(clubId: string): string {
  return `${isConversation(clubId) ? 'conversation' : 'server'} ${clubId}`;
}

/** The clubs that a host may mean by an id. Discord's app copies a conversation's without the mark. */
export function clubsMeantBy(id: string): string[] {
  return isConversation(id) ? [id] : [id, conversationId(id)];
}

/** The shard whose process serves a club. Discord sends its events there, except perhaps for a server without the bot. */
export function shardOf(clubId: string, total: number): number {
  return isConversation(clubId) ? 0 : Number((BigInt(clubId) >> 22n) % BigInt(total));
}

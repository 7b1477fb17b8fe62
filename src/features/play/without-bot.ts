// Which servers play on the commands alone. Discord lists none of them, so they would pass for ones that removed the bot.
import { isConversation } from '../../lib/club-ids.js';
import { hasItems } from '../../store/clubs/whereabouts.js';
import { rowList } from '../../store/lists/declare.js';
import { clubId, time } from '../../store/lists/fields.js';
import type { StoreCore } from '../../store/stored-feature.js';
import { WELCOMES } from './welcomes.js';

const declared = rowList({
  name: 'without_bot',
  fields: { guildId: clubId, since: time },
  key: ['guildId'],
  version: 'since',
});

export const WITHOUT_BOT: typeof declared = { ...declared, incidental: true };

/** Whether a server has used the commands without the bot, and not added it since. */
export function playsWithoutBot(store: StoreCore, guildId: string): boolean {
  return (WITHOUT_BOT.get(store, { guildId })?.since ?? 0) > joinedAt(store, guildId);
}

/** Whether all that is stored of a server may be from before it first added the bot. */
export function cameBeforeBot(store: StoreCore, guildId: string): boolean {
  return joinedAt(store, guildId) === 0 && playsWithoutBot(store, guildId);
}

/** Notes an interaction in a club that lacks the bot, unless nothing else is stored of it. Throws SaveFailed. */
export function noteWithoutBot(store: StoreCore, guildId: string, now: number): void {
  if (isConversation(guildId) || playsWithoutBot(store, guildId) || !hasItems(store, guildId)) return;
  WITHOUT_BOT.put(store, { guildId, since: now });
}

function joinedAt(store: StoreCore, guildId: string): number {
  return WELCOMES.get(store, { guildId })?.joinedAt ?? 0;
}

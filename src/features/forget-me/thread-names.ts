import type { Services } from '../../discord/interactions/app.js';
import { threadRenamed, threadsToRename } from '../../store/games/named-threads.js';
import { gameOf } from '../../tables/game.js';

/**
 * Takes the names of erased people off the bot's own threads. What a failure leaves is done by the next call, as is
 * a thread in a server that has removed the bot.
 */
export async function renameThreads({ store, channels, readers, access }: Services): Promise<void> {
  for (const { threadId, guildId, gameId } of threadsToRename(store.sql)) {
    if (!access.hasBot(guildId)) continue;
    const record = store.games.find(gameId);
    const { t, games } = readers.ofClub(guildId);
    const title = record && gameOf(games, record).views.title(record.options, t);
    if ((title && !(await channels.renameOwnThread(threadId, title))) || !store.sql.db.open) return;
    threadRenamed(store.sql, threadId);
  }
}

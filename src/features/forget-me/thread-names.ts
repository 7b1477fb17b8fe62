import type { Services } from '../../discord/interactions/app.js';
import { threadRenamed, threadToRename } from '../../store/games/named-threads.js';
import { gameOf } from '../../tables/game.js';

/** Takes the names of erased people off the bot's own threads. What a failure leaves is done by the next call. */
export async function renameThreads({
  store,
  channels,
  readers,
}: Pick<Services, 'store' | 'channels' | 'readers'>): Promise<void> {
  for (let next; store.sql.db.open && (next = threadToRename(store.sql));) {
    const record = store.games.find(next.gameId);
    if (record) {
      const { t, games } = readers.ofServer(record.guildId);
      if (
        !(await channels.renameOwnThread(next.threadId, gameOf(games, record).views.title(record.options, t)))
      )
        return;
    }
    if (store.sql.db.open) threadRenamed(store.sql, next.threadId);
  }
}

import type { Services } from '../../discord/interactions/app.js';
import { findGames, IS_PRIVATE, unshelved } from '../../store/games/game-rows.js';
import { anonymousId, isAnonymous } from '../../tables/anonymous.js';
import { isPerson } from '../../tables/record.js';
import { renameThreads } from './thread-names.js';

/** Finishes what a stop cut short, and what the host's `erase`, `restore` and `import` left for the bot to do. */
export async function finishErasures(
  services: Services,
  ownsGuild: (guildId: string) => boolean,
): Promise<void> {
  const { store, tables, work, log } = services;
  try {
    // A repeated erasure leaves their seat taken, so that an import can still bring the game up to date.
    const open = unshelved(`NOT ${IS_PRIVATE} AND instr(seats, ?)`);
    for (const { guildId, seats } of findGames(store.sql, open, anonymousId('')))
      for (const { userId, presence } of seats.filter(isPerson))
        if (isAnonymous(userId) && presence !== 'left' && ownsGuild(guildId))
          tables.withdraw(guildId, userId);
    await work.track(store.erasures.resume());
  } catch (err) {
    log.error({ err }, 'Could not finish an erasure');
  }
  await renameThreads(services);
}

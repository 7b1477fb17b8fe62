import type { Services } from '../../discord/interactions/app.js';
import { BackgroundTask } from '../../lib/background-task.js';
import { DAY } from '../../lib/clock.js';
import { forgetUnplayed, unplayedBefore } from '../../store/clubs/unplayed.js';
import { findGames, IS_PRIVATE, unshelved } from '../../store/games/game-rows.js';
import { anonymousId, isAnonymous } from '../../tables/anonymous.js';
import { isPerson } from '../../tables/record.js';
import { SHELF_LIFE } from '../../tables/registry/sweep.js';
import type { Running } from '../feature.js';
import { renameThreads } from './thread-names.js';

/**
 * Finishes what a stop cut short, and what an erasure, a restore or an import has left for the bot to do. Each day it
 * also forgets the places where a lobby was all that ever happened.
 */
export class Leftovers implements Running {
  readonly threadNames: BackgroundTask;
  private readonly lobbies: BackgroundTask;

  constructor(private readonly services: Services) {
    this.threadNames = new BackgroundTask(services.clock, async () => {
      await this.logging(() => renameThreads(services));
      return null;
    });
    this.lobbies = new BackgroundTask(services.clock, async () => {
      await this.logging(() => services.work.track(this.forgetLobbies()));
      return DAY;
    });
  }

  wake(ownsGuild: (guildId: string) => boolean): void {
    const { store, tables, work } = this.services;
    const finishing = this.logging(async () => {
      // A repeated erasure leaves their seat taken, so that an import can still bring the game up to date.
      const open = unshelved(`NOT ${IS_PRIVATE} AND instr(seats, ?)`);
      for (const { guildId, seats } of findGames(store.sql, open, anonymousId('')))
        for (const { userId, presence } of seats.filter(isPerson))
          if (isAnonymous(userId) && presence !== 'left' && ownsGuild(guildId))
            tables.withdraw(guildId, userId);
      await work.track(store.erasures.resume(tables));
    });
    void finishing.then(() => this.threadNames.ask());
    this.lobbies.ask();
  }

  arrived(): void {
    this.threadNames.ask();
  }

  close(): void {
    this.threadNames.close();
    this.lobbies.close();
  }

  private async forgetLobbies(): Promise<void> {
    const { store, clock } = this.services;
    for await (const id of store.sql.readInSlices(unplayedBefore(store, clock.now() - SHELF_LIFE))) {
      if (this.lobbies.closed) return;
      forgetUnplayed(store, id);
    }
  }

  private async logging(job: () => Promise<void>): Promise<void> {
    try {
      await job();
    } catch (err) {
      if (this.services.store.sql.db.open) this.services.log.error({ err }, 'Could not finish erasing');
    }
  }
}

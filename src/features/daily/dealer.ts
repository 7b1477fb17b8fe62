import type { Answered } from '../../discord/interactions/answerer.js';
import type { DailyDeal } from './choose-deal.js';
import type { Day } from './days.js';

const SHARES_REMEMBERED = 1000;

/** What a bot keeps in memory of the daily deal: the deals being chosen, and the results lately shared. */
export class Dealer {
  /** By club and day. */
  private readonly choosing = new Map<string, Promise<DailyDeal | null>>();
  private shared: string[] = [];

  constructor(private readonly choose: () => Promise<DailyDeal | null>) {}

  /** All who ask while it is being chosen get the same one. */
  dealFor(guildId: string, day: Day): Promise<DailyDeal | null> {
    const key = `${guildId} ${day}`;
    const choice = this.choosing.get(key) ?? this.choose().finally(() => this.choosing.delete(key));
    this.choosing.set(key, choice);
    return choice;
  }

  /** Posts an attempt's result in a channel, unless it has lately. False if it has. */
  shareOnce(attemptId: string, channelId: string, post: () => Promise<Answered>): boolean {
    const key = `${attemptId} ${channelId}`;
    if (this.shared.includes(key)) return false;
    this.shared = [key, ...this.shared].slice(0, SHARES_REMEMBERED);
    void post().then(({ taken }) => {
      if (!taken) this.shared = this.shared.filter((it) => it !== key);
    });
    return true;
  }
}

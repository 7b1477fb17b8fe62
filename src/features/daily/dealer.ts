import type { Answered } from '../../discord/interactions/answerer.js';
import type { Services } from '../../discord/interactions/app.js';
import { BackgroundTask } from '../../lib/background-task.js';
import { MINUTE } from '../../lib/clock.js';
import type { Period } from '../../store/outages.js';
import type { DailyDeal } from './choose-deal.js';
import { noteDaysOut } from './days-out.js';
import type { Day } from './days.js';
import { dropOldMarks } from './spent.js';

const SHARES_REMEMBERED = 1000;

/** A running bot's part of the daily deal: the deals being chosen, the results lately shared, and the day's end. */
export class Dealer {
  /** By club and day. */
  private readonly choosing = new Map<string, Promise<DailyDeal | null>>();
  private shared: string[] = [];

  private readonly sweep: BackgroundTask;

  constructor(
    private readonly services: Services,
    private readonly choose: () => Promise<DailyDeal | null>,
  ) {
    const { store, clock, log } = services;
    this.sweep = new BackgroundTask(clock, async () => {
      try {
        return dropOldMarks(store, clock.now());
      } catch (err) {
        log.warn({ err }, 'Could not drop the marks of a past daily deal');
        return MINUTE;
      }
    });
  }

  wake(): void {
    this.sweep.ask();
  }

  changed(): void {
    this.sweep.ask();
  }

  outageOver(wasHit: (guildId: string) => boolean, outage: Period): void {
    const { store, outages, work, log } = this.services;
    if (outage.endedAt - outage.beganAt < MINUTE) return;
    const job = store.sql.writeInSlices(noteDaysOut(store, outage, wasHit, outages.since.bind(outages)));
    void work.track(job.catch((err: unknown) => log.warn({ err }, 'Could not excuse the days of an outage')));
  }

  close(): void {
    this.sweep.close();
  }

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

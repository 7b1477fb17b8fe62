import type { Answered } from '../../discord/interactions/answerer.js';
import type { Services } from '../../discord/interactions/app.js';
import type { SnarkasOptions } from '../../games/snarkas/rules/types.js';
import { BackgroundTask } from '../../lib/background-task.js';
import { DAY, MINUTE } from '../../lib/clock.js';
import type { Period } from '../../store/outages.js';
import type { DailyDeal } from './choose-deal.js';
import { noteDaysOut } from './days-out.js';
import type { Attempt } from './days.js';
import { ParFinder } from './par.js';
import { dropOldMarks } from './spent.js';
import { DailyDeals } from './sql.js';

/** That one person may open within a day, in clubs without the bot. Anybody can make those, and each deal's par takes seconds. */
export const MOST_DEALS = 10;

/** A running bot's part of the daily deal: new deals and their pars, the results being shared, and the day's end. */
export class Dealer {
  readonly pars: ParFinder;
  private readonly sharing = new Set<string>();
  /** Of the last day, the oldest first. */
  private rationed: { readonly userId: string; readonly at: number }[] = [];
  private readonly sweep: BackgroundTask;

  constructor(
    private readonly services: Services,
    readonly newDeal: (options: SnarkasOptions) => DailyDeal,
  ) {
    const { store, clock, log } = services;
    this.pars = new ParFinder(services);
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
    this.pars.ask();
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
    this.pars.close();
    this.sweep.close();
  }

  /** Counts a new deal against somebody. If they have had all theirs, it tells when they may have the next. */
  ration(userId: string): number | null {
    const now = this.services.clock.now();
    this.rationed = this.rationed.filter(({ at }) => now - at < DAY);
    const oldest = this.rationed.filter((it) => it.userId === userId).at(-MOST_DEALS);
    if (!oldest) this.rationed.push({ userId, at: now });
    return oldest ? oldest.at + DAY : null;
  }

  /** Posts an attempt's result, unless that is done or under way. False if it is. */
  shareOnce({ id, origin }: Attempt, post: () => Promise<Answered>): boolean {
    const { store, work, log } = this.services;
    if (origin.shared || this.sharing.has(id)) return false;
    this.sharing.add(id);
    // It is noted afterwards, so that a crash can't use up a share that nobody saw.
    const noted = post().then(({ taken }) => {
      if (taken) new DailyDeals(store).amend(id, { shared: true });
      this.sharing.delete(id);
    });
    void work.track(
      noted.catch((err: unknown) => log.warn({ err }, 'Could not note that a result was shared')),
    );
    return true;
  }
}

import type { Press, RaceEntry, SnapEntry } from '../rules/types.js';

const NEWS = ['race', 'false-call', 'take-back', 'no-race', 'unstick', 'out', 'leave'] as const;

/** The log entries that players are told of. None holds a hidden card. */
export type News = Extract<SnapEntry, { type: (typeof NEWS)[number] }>;

/** What the table has to tell. It isn't stored: a restart begins with no news. */
export class RecentNews {
  /** The last thing that happened besides flips. */
  news: readonly News[] = [];
  lastRace: RaceEntry | null = null;
  /** Presses that came after the last race was judged. They win nothing, but players like to know the gap. */
  stragglers: readonly Press[] = [];
  private takesStragglers = false;

  report(entries: readonly SnapEntry[]): void {
    const news = entries.filter((entry): entry is News => NEWS.some((type) => type === entry.type));
    if (news.length > 0) this.news = news;
    const race = news.find((entry) => entry.type === 'race');
    if (!race) return;
    this.lastRace = race;
    this.stragglers = [];
    this.takesStragglers = true;
  }

  straggled(press: Press): void {
    if (!this.takesStragglers || !this.lastRace) return;
    const timed = [...this.lastRace.calls, ...this.stragglers].some(({ seat }) => seat === press.seat);
    const first = this.lastRace.calls[0];
    if (!timed && first && press.at > first.at) this.stragglers = [...this.stragglers, press];
  }

  nextFlipShown(): void {
    this.takesStragglers = false;
  }
}

import { countsAt } from '../rules/calls.js';
import type { Press, RaceEntry, SnapEntry } from '../rules/types.js';

const NEWS = ['race', 'false-call', 'take-back', 'no-race', 'unstick', 'out', 'leave'] as const;

/** The log entries that players are told of. None holds a hidden card. */
export type News = Extract<SnapEntry, { type: (typeof NEWS)[number] }>;

/** What the table has to tell at one flip. */
export interface Tidings {
  /** What has just happened besides flips, oldest first. */
  readonly news: readonly News[];
  /** The same for a flip longer, for what stands beside each player. */
  readonly lately: readonly News[];
  /** The seats that have just made a right call while locked out. */
  readonly lockedCallers: readonly number[];
  /** Whoever has just asked for a pause, and has none left. */
  readonly outOfPauses: number | null;
  /** Presses that came after the last race was judged. They win nothing, but players like to know the gap. */
  readonly stragglers: readonly Press[];
}

/** `until` is the number of the last flip on which it is news. */
type Dated<T> = readonly { readonly item: T; readonly until: number }[];

/** News goes stale as the cards flip. It isn't stored: a restart begins with none. */
export class RecentNews {
  private news: Dated<News> = [];
  private lockedCallers: Dated<number> = [];
  private refusedPauses: Dated<number> = [];
  private stragglers: readonly Press[] = [];
  /** The last race, until the next flip is shown. */
  private race: RaceEntry | null = null;
  /** Whether news has had an edit of its own since the last flip was shown. */
  hadEdit = false;

  at(flip: number): Tidings {
    const { news, lockedCallers, stragglers } = this;
    return {
      news: fresh(news, flip),
      lately: fresh(news, flip - 1),
      lockedCallers: fresh(lockedCallers, flip),
      outOfPauses: fresh(this.refusedPauses, flip).at(-1) ?? null,
      stragglers,
    };
  }

  /** News that comes between flips outlasts the next, which may be only a moment away. A result has its own time. */
  report(entries: readonly SnapEntry[], flip: number, timing?: 'with-flip'): void {
    const news = entries.filter((entry): entry is News => NEWS.some((type) => type === entry.type));
    if (news.length === 0) return;
    const race = news.find((entry) => entry.type === 'race');
    const until = race || timing ? flip : flip + 1;
    // A result is the end of the news before it.
    const older = this.news.flatMap((it) =>
      it.until < flip - 1 ? [] : { item: it.item, until: race ? Math.min(it.until, flip) : it.until },
    );
    this.news = [...older, ...news.map((item) => ({ item, until }))];
    if (!race) return;
    this.race = race;
    this.stragglers = [];
  }

  lockedOut(seat: number, flip: number): void {
    const others = this.lockedCallers.filter(({ item }) => item !== seat);
    this.lockedCallers = [...others, { item: seat, until: flip + 1 }];
  }

  refusedPause(seat: number, flip: number): void {
    this.refusedPauses = [{ item: seat, until: flip + 1 }];
  }

  /** Returns whether it is the runner-up's, which gives the result its margin. */
  straggled(press: Press): boolean {
    const timed = [...(this.race?.calls ?? []), ...this.stragglers];
    const first = this.race?.calls[0];
    if (!first || timed.some(({ seat }) => seat === press.seat) || countsAt(press) <= countsAt(first))
      return false;
    this.stragglers = [...this.stragglers, press];
    return timed.length === 1;
  }

  nextFlipShown(): void {
    this.race = null;
    this.hadEdit = false;
  }

  clear(): void {
    this.news = this.lockedCallers = this.refusedPauses = [];
  }
}

function fresh<T>(dated: Dated<T>, flip: number): T[] {
  return dated.filter(({ until }) => until >= flip).map(({ item }) => item);
}

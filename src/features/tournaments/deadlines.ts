import type { Cancel, Clock } from '../../lib/clock.js';
import type { Reach } from '../../tables/reach.js';
import { matchesOf, TIMES, withMatch } from './rules/tournament.js';
import type { Tournament } from './rules/types.js';

/** Watches one tournament's deadlines, none of which runs while its club can't reach the bot. */
export class Deadlines {
  /** Discord has shown that it worked both ways at this time. */
  private provedAt = -Infinity;
  private watched: { readonly deadline: number; readonly cancel: Cancel } | null = null;

  constructor(
    private readonly guildId: string,
    private readonly deps: Reach & { readonly clock: Clock },
    private readonly onDue: () => void,
  ) {}

  hasPassed(deadline: number | null): boolean {
    return (
      deadline !== null && deadline <= this.provedAt && this.deps.reachableSince(this.guildId) <= deadline
    );
  }

  withOutagesGivenBack(cup: Tournament): Tournament {
    const { guildId, deps } = this;
    const reachableSince = Math.floor(deps.reachableSince(guildId));
    if (cup.ending || reachableSince === Infinity) return cup;
    const fair = (deadline: number, length: number, least: number): number => {
      const since = Math.max(deadline - length, cup.fairUntil ?? 0);
      return Math.max(deps.fairDeadline(guildId, { since, deadline }), reachableSince + least);
    };
    const own = cup.deadline && fair(cup.deadline, timeGiven(cup), 0);
    const next = matchesOf(cup).reduce(
      (it, { deadline, gameId, result }, table) => {
        // After any gap, a pair has all of its time to get ready again.
        const moved = deadline && !result && fair(deadline, gameId ? TIMES.game : TIMES.ready, TIMES.ready);
        return moved && moved !== deadline ? withMatch(it, table, { deadline: moved }) : it;
      },
      own === cup.deadline ? cup : { ...cup, deadline: own },
    );
    return next === cup ? cup : { ...next, fairUntil: deps.clock.now() };
  }

  /** Waits for the first of its deadlines that has not passed. */
  watch(cup: Tournament): void {
    const { clock, whenDue } = this.deps;
    const open = cup.ending ? [] : [cup, ...matchesOf(cup).filter(({ result }) => !result)];
    const times = open.map((it) => it.deadline ?? Infinity).filter((it) => it > this.provedAt);
    const deadline = Math.min(...times);
    if (deadline === this.watched?.deadline) return;
    this.close();
    if (deadline === Infinity) return;
    const since = Math.max(clock.now(), cup.appointment ? deadline - timeGiven(cup) : 0);
    const cancel = whenDue(this.guildId, { since, deadline }, () => {
      this.provedAt = clock.now();
      this.watched = null;
      this.onDue();
    });
    this.watched = { deadline, cancel };
  }

  close(): void {
    this.watched?.cancel();
    this.watched = null;
  }
}

/** What leads up to a tournament's own deadline. An agreed time moves for no outage that is over before the reminder. */
function timeGiven({ rounds, appointment }: Tournament): number {
  if (appointment) return appointment.reminder === 'sent' ? TIMES.reminder : 0;
  return rounds.length > 0 ? TIMES.break : TIMES.signUp;
}

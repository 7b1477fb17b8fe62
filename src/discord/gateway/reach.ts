import { SECOND, type Cancel } from '../../lib/clock.js';
import { postponed, type Scope } from '../../store/outages.js';
import type { Reach, Span } from '../../tables/reach.js';
import type { ApiHealth } from './api-health.js';
import type { DiscordClock } from './discord-clock.js';
import type { Gateway } from './gateway.js';
import type { Outages } from './outages.js';

/** A deadline that has moved by less is not worth showing again. */
const SLACK = 2 * SECOND;

/** Puts together all that is known of whether a club can reach the bot. */
export function reachOf(gateway: Gateway, api: ApiHealth, outages: Outages, clock: DiscordClock): Reach {
  function reachableSince(guildId: string): number {
    return clock.fromLocal(Math.max(outages.awakeSince, api.upSince, gateway.upSince(guildId)));
  }

  function whenHeard(guildId: string, until: number, then: () => void): Cancel {
    const shards = gateway.livenessOf(guildId);
    let awaited = shards.length;
    const heard = (): void => (--awaited === 0 ? then() : undefined);
    const cancels = shards.map((it) => it?.whenHeard(until, heard) ?? clock.after(0, heard));
    return () => cancels.forEach((cancel) => cancel());
  }

  function fairDeadline(guildId: string, { since, deadline }: Span): number {
    return postponed(deadline, outages.since(guildId, since));
  }

  function whenDue(guildId: string, span: Span, then: () => void, moved?: () => void): Cancel {
    let deadline = fairDeadline(guildId, span);
    let cancelTimer = clock.after(deadline - clock.now(), prove);
    let cancelProof: Cancel | undefined;
    let isWaiting = true;

    function prove(): void {
      if (reachableSince(guildId) === Infinity) return;
      void api.check().then(() => {
        if (isWaiting) cancelProof = whenHeard(guildId, clock.now(), settle);
      });
    }

    function settle(): void {
      if (!isWaiting || reachableSince(guildId) === Infinity) return;
      if (fairDeadline(guildId, span) > clock.now()) return goOn();
      cancel();
      then();
    }

    function goOn(): void {
      const before = deadline;
      deadline = fairDeadline(guildId, span);
      cancelTimer();
      cancelTimer = clock.after(deadline - clock.now(), prove);
      if (deadline - before > SLACK) moved?.();
    }

    function over(scope: Scope): void {
      if (isWaiting && gateway.covers(scope, guildId) && reachableSince(guildId) < Infinity) goOn();
    }

    function cancel(): void {
      isWaiting = false;
      cancelTimer();
      cancelProof?.();
      outages.off('over', over);
    }

    outages.on('over', over);
    return cancel;
  }

  return { reachableSince, whenHeard, fairDeadline, whenDue };
}

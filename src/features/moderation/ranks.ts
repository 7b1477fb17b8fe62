// Nobody moderates a member who outranks them. As on Discord the owner is above all, and the rest go by their highest role.
import type { App } from '../../discord/interactions/app.js';
import type { Interaction } from '../../discord/interactions/interaction.js';
import { isAbove, type Read, type Role } from '../../discord/rest/roles.js';
import { SECOND, type Clock } from '../../lib/clock.js';
import { sleep } from '../../lib/sleep.js';
import { isAnonymous } from '../../tables/anonymous.js';

/** How long one press waits out rate limits, in all. */
const LONGEST_WAIT = 5 * SECOND;

/** `unknown`: Discord didn't say how they rank. `unranked`: only the bot can ask it. */
export type Protection = 'outranks' | 'unknown' | 'unranked';

/** Those of some people whom the presser may not moderate, as Discord has it now. Whoever has left has no rank. */
export async function protectedFrom(
  press: Interaction,
  userIds: readonly string[],
  { roles, clock }: App,
): Promise<Map<string, Protection>> {
  const { club, user } = press;
  const ask = waitingOutLimits(press, clock);
  const found = new Map<string, Protection>();
  const others = new Set(userIds.filter((id) => id !== user.userId && !isAnonymous(id)));
  // Without ranks it is left to managers. Whoever stands above them can undo what they do.
  if (!club.hasBot)
    return club.member.may('ManageGuild') ? found : new Map([...others].map((id) => [id, 'unranked']));
  let hierarchy = others.size > 0 ? await ask(() => roles.hierarchy(club.id)) : null;
  if (hierarchy?.ownerId === user.userId) return found;
  const named = (ids: readonly string[]): Role[] =>
    hierarchy?.roles.filter(({ id }) => ids.includes(id)) ?? [];
  const own = named(club.member.roleIds);
  for (const userId of others) {
    if (userId === hierarchy?.ownerId) {
      found.set(userId, 'outranks');
      continue;
    }
    const held = hierarchy && (await ask(() => roles.heldBy(club.id, userId)));
    if (!held) {
      found.set(userId, 'unknown');
      // The next request would fail too, perhaps as slowly.
      hierarchy = null;
    } else if (named(held).some((role) => own.every((it) => isAbove(role, it))))
      found.set(userId, 'outranks');
  }
  return found;
}

/** A busy bot is often at its limit for a moment. Only a press that is deferred may wait for that. */
function waitingOutLimits(
  press: Interaction,
  clock: Clock,
): <T>(read: () => Promise<Read<T>>) => Promise<T | null> {
  let waited = 0;
  return async (read) => {
    for (;;) {
      const wait = await read();
      if (typeof wait !== 'number') return wait;
      if (waited + wait > LONGEST_WAIT || (waited === 0 && press.hasAnswer)) return null;
      waited += wait;
      press.defer();
      await sleep(clock, wait);
    }
  };
}

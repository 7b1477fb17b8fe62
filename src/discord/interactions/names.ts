import { SECOND, type Clock } from '../../lib/clock.js';
import { within } from '../../lib/sleep.js';
import type { Store } from '../../store/store.js';

import type { Person } from '../../tables/record.js';
import type { Roles } from '../rest/roles.js';
import { personOf } from './interaction.js';

const NAMES_KEPT = 10_000;
/** An answer is due within three seconds. */
const PATIENCE = SECOND;

/** What members are called. The store has only those who have played; the others are kept in memory, for a while. */
export class Names {
  private readonly recent = new Map<string, { readonly name: string; readonly isErased: () => boolean }>();

  constructor(
    private readonly deps: { readonly store: Store; readonly roles: Roles; readonly clock: Clock },
  ) {}

  of(guildId: string, userId: string): string | null {
    return this.deps.store.members.nameOf(guildId, userId) ?? this.recall(`${guildId} ${userId}`);
  }

  /** If the name is news, `spread` is called. Should that throw, the name is news again the next time. */
  learn(guildId: string, { userId, name }: Person, spread?: () => void): void {
    const key = `${guildId} ${userId}`;
    if (this.recall(key) === name) return;
    spread?.();
    this.recent.set(key, { name, isErased: this.deps.store.erasures.watch(guildId, userId) });
    const [oldest = ''] = this.recent.keys();
    if (this.recent.size > NAMES_KEPT) this.recent.delete(oldest);
  }

  /** Asks Discord for those that aren't known, and waits a moment for its answers. */
  async lookUp(guildId: string, userIds: readonly string[]): Promise<void> {
    const unknown = [...new Set(userIds)].filter((id) => this.of(guildId, id) === null);
    const asked = unknown.map(async (userId) => {
      const isErased = this.deps.store.erasures.watch(guildId, userId);
      const member = await this.deps.roles.member(guildId, userId);
      if (member && !isErased()) this.learn(guildId, personOf(member.user, member.nick));
    });
    await within(this.deps.clock, PATIENCE, Promise.all(asked));
  }

  private recall(key: string): string | null {
    if (this.recent.get(key)?.isErased()) this.recent.delete(key);
    return this.recent.get(key)?.name ?? null;
  }
}

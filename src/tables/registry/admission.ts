import { CHALLENGE_LIMITS, type Challenge } from '../guests.js';
import { isOpen, isSeated, type TableRecord } from '../record.js';
import type { Refusal } from '../refusal.js';
import type { Table, TableDeps } from '../table.js';
import { keepsFrom } from './clashes.js';
import type { Registry } from './registry.js';

/** Open tables at once, not counting games that are put away, or a person's slow games in other servers. */
export const TABLE_LIMITS = { perPerson: 10, perServer: 250 } as const;

/** Who may open a table or sit at one, given all the others. Whom a lobby itself lets in is up to its guest list. */
export class Admission {
  constructor(
    private readonly registry: Registry,
    private readonly deps: TableDeps,
  ) {}

  mayOpen(guildId: string, userId: string): Refusal | null {
    const refusal = this.mayTakeAPlace(guildId, userId);
    if (refusal) return refusal;
    const taken = this.registry.liveAt({ guildId }).filter(takesAPlace).length;
    const waiting = this.deps.store.waits.count(guildId);
    return taken + waiting >= TABLE_LIMITS.perServer ? 'too-many-for-server' : null;
  }

  maySit(table: TableRecord, userId: string): Refusal | null {
    const refusal = this.mayTakeAPlace(table.guildId, userId);
    if (refusal === 'barred') return refusal;
    if (isSeated(table, userId)) return 'already-seated';
    return this.isKeptFrom(table, userId) ? 'seated-elsewhere' : refusal;
  }

  /** Whether another of a user's tables in its channel keeps them from this one, as it is or would be. */
  isKeptFrom(table: TableRecord, userId: string): boolean {
    return this.registry
      .inChannel(table.channelId, userId)
      .some(({ record }) => record.id !== table.id && isSeated(record, userId) && keepsFrom(record, table));
  }

  /** A game that was put away takes a place again, as a new one would. */
  mayBringBack({ record }: Table, userId: string): Refusal | null {
    return record.shelvedAt !== null && isSeated(record, userId)
      ? this.mayOpen(record.guildId, userId)
      : null;
  }

  /** Whether a user may have one more seat in a server. */
  mayTakeAPlace(guildId: string, userId: string): Refusal | null {
    const { store } = this.deps;
    if (store.isBarred(guildId, userId)) return 'barred';
    const seated = this.registry.liveAt({ userId }).filter(({ record }) => isSeated(record, userId));
    const taken = seated.filter(takesAPlace).length + store.waits.count(guildId, userId);
    return taken >= TABLE_LIMITS.perPerson ? 'too-many-for-person' : null;
  }

  /** When a user who has made too many challenges may make this one; null if now. */
  nextChallengeAt(guildId: string, userId: string, opponentId: string): number | null {
    const { toOne, toAll, span } = CHALLENGE_LIMITS;
    const unaccepted = this.deps.store.challengesBy(guildId, userId, this.deps.clock.now() - span);
    const freeAt = (challenges: readonly Challenge[], limit: number): number =>
      challenges.map(({ createdAt }) => createdAt + span).sort((a, b) => b - a)[limit - 1] ?? 0;
    const toThem = unaccepted.filter((it) => it.opponentId === opponentId);
    return Math.max(freeAt(toThem, toOne), freeAt(unaccepted, toAll)) || null;
  }
}

/** A game that is put away, or waiting, is live while it is being shown, and isn't counted even then. */
function takesAPlace({ record }: Table): boolean {
  return isOpen(record) && record.shelvedAt === null && !record.wait;
}

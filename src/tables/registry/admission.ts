import { CHALLENGE_LIMITS, type Challenge } from '../guests.js';
import { isOpen, isSeated, isWaiting, type TableRecord } from '../record.js';
import type { Refusal } from '../refusal.js';
import type { Table, TableDeps } from '../table.js';
import { keepsFrom } from './clashes.js';
import type { Registry } from './registry.js';

/** Open tables at once. A person's are counted in all clubs together, but for solo games that are put away. */
export const TABLE_LIMITS = { perPerson: 10, perServer: 250 } as const;

/** Who may open a table or sit at one, given all the others. Whom a lobby itself lets in is up to its guest list. */
export class Admission {
  constructor(
    private readonly registry: Registry,
    private readonly deps: TableDeps,
  ) {}

  mayOpen(guildId: string, userId: string): Refusal | null {
    return this.mayTakeAPlace(guildId, userId) ?? this.whyNoRoom(guildId);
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

  /** A game that was put away takes a place again, as a new one would. Several people have kept theirs, even if barred since. */
  mayBringBack({ record }: Table, userId: string): Refusal | null {
    const { guildId, shelvedAt } = record;
    if (shelvedAt === null || !isSeated(record, userId)) return null;
    return isWaiting(record) ? this.whyNoRoom(guildId) : this.mayOpen(guildId, userId);
  }

  /** Whether a user may have one more seat in a club. */
  mayTakeAPlace(guildId: string, userId: string): Refusal | null {
    if (this.deps.store.isBarred(guildId, userId)) return 'barred';
    return this.placesTaken(userId).length >= TABLE_LIMITS.perPerson ? 'too-many-for-person' : null;
  }

  /** The tables that count towards a user's limit, in all clubs. */
  tablesOf(userId: string): Table[] {
    return this.placesTaken(userId).flatMap((id) => this.registry.find(id) ?? []);
  }

  /** When a user who has made too many challenges may make this one; null if now. */
  nextChallengeAt(userId: string, opponentId: string): number | null {
    const { toOne, toAll, span } = CHALLENGE_LIMITS;
    const unaccepted = this.deps.store.challengesBy(userId, this.deps.clock.now() - span);
    const freeAt = (challenges: readonly Challenge[], limit: number): number =>
      challenges.map(({ createdAt }) => createdAt + span).sort((a, b) => b - a)[limit - 1] ?? 0;
    const toThem = unaccepted.filter((it) => it.opponentId === opponentId);
    return Math.max(freeAt(toThem, toOne), freeAt(unaccepted, toAll)) || null;
  }

  private placesTaken(userId: string): string[] {
    const live = this.registry
      .liveAt({ userId })
      .filter((it) => takesAPlace(it) && isSeated(it.record, userId));
    return [...live.map(({ record }) => record.id), ...this.deps.store.waits.seating(userId)];
  }

  private whyNoRoom(guildId: string): Refusal | null {
    const taken = this.registry.liveAt({ guildId }).filter(takesAPlace).length;
    return taken + this.deps.store.waits.count(guildId) >= TABLE_LIMITS.perServer
      ? 'too-many-for-server'
      : null;
  }
}

/** A game that is put away, or waiting, is live while it is being shown, and is counted from the store if at all. */
function takesAPlace({ record }: Table): boolean {
  return isOpen(record) && record.shelvedAt === null && !record.wait;
}

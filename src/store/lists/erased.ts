// The record by which a restore or an import repeats an erasure. It has no user id, and no alias either, which
// would lead from a person to their old games.
import { z } from 'zod';
import { latestGameTime } from '../games/game-rows.js';
import type { Erasure, StoreCore } from '../stored-feature.js';
import { rowList } from './declare.js';
import { clubId, time } from './fields.js';
import { digestOf } from './people.js';

/** The `guildId` of what is left of an erased server. Such items are never exported. */
export const NO_CLUB = '';

/**
 * The `guildId` of an erasure from every club, and of the erasures in a club of which nothing else is left. Such
 * items are only in an export of all clubs.
 */
export const ANY_CLUB = '*';

const fields = {
  guildId: clubId.or(z.literal(ANY_CLUB)),
  fingerprint: z.string().regex(/^[0-9a-f]{32}$/),
  at: time,
};
export type Erased = z.infer<z.ZodObject<typeof fields>>;

const declared = rowList({ name: 'erased', fields, key: ['fingerprint'], version: 'at' });

/** Each person's latest erasure. A server's own item is under NO_CLUB, until the host brings the server back. */
export const ERASED: typeof declared = { ...declared, incidental: true, clubOf: () => undefined };

/** Of a person in a club, or of the club itself. */
export function fingerprintOf(guildId: string, userId = ''): string {
  return digestOf(`erased ${guildId} ${userId}`);
}

/** When that person or server was last erased; 0 if never. */
export function erasedAt(store: StoreCore, fingerprint: string): number {
  return ERASED.get(store, { fingerprint })?.at ?? 0;
}

/** When an erasure that is under way was made. */
export function erasureTime(store: StoreCore, { guildId, userId }: Erasure): number {
  return erasedAt(store, fingerprintOf(guildId, userId));
}

/** When a person was last erased from a club, by itself or with all others, going by some record's times. */
export function lastErased(
  timeOf: (fingerprint: string) => number | undefined,
  guildId: string,
  userId: string,
): number {
  return Math.max(...[guildId, ANY_CLUB].map((it) => timeOf(fingerprintOf(it, userId)) ?? 0));
}

/** Notes an erasure that is made now. Whatever the clock says, it is later than all that it erases. */
export function noteErased(store: StoreCore, guildId: string, userId: string | undefined, now: number): void {
  const fingerprint = fingerprintOf(guildId, userId);
  const at = Math.max(now, latestGameTime(store.sql, guildId), erasedAt(store, fingerprint) + 1);
  ERASED.put(store, { guildId: userId ? guildId : NO_CLUB, fingerprint, at });
}

/** Notes that the host wants an erased server again. False if it wasn't erased. */
export function noteServerBack(store: StoreCore, guildId: string): boolean {
  const gone = ERASED.get(store, { fingerprint: fingerprintOf(guildId) });
  if (gone?.guildId !== NO_CLUB) return false;
  ERASED.put(store, { ...gone, guildId, at: gone.at + 1 });
  return true;
}

export function isServerBack({ guildId, fingerprint }: Erased): boolean {
  return fingerprint === fingerprintOf(guildId);
}

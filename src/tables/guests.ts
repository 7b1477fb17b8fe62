// Who may sit down in a lobby: its host's guest list, and challenges.
import { DAY } from '../lib/clock.js';
import { isPerson, isSeated, type Guests, type LineUp, type PublicRecord } from './record.js';
import type { Refusal } from './refusal.js';

/** As many as a menu of members takes. */
export const MOST_GUESTS = 25;
/** Challenges that one member may have made, and not had accepted, within `span`. */
export const CHALLENGE_LIMITS = { toOne: 3, toAll: 10, span: DAY } as const;

export interface Challenge {
  readonly opponentId: string;
  readonly createdAt: number;
}

const EVERYBODY: Guests = { invited: [], removed: [] };

export function whyKeptOut({ guests = EVERYBODY, opponentId }: PublicRecord, userId: string): Refusal | null {
  if (opponentId) return 'not-challenged';
  if (guests.removed.includes(userId)) return 'removed';
  return guests.invited.length === 0 || guests.invited.includes(userId) ? null : 'locked';
}

export function mayChooseGuests({ hostId, opponentId }: PublicRecord, userId: string): Refusal | null {
  if (opponentId) return 'not-challenged';
  return hostId === userId ? null : 'host-invites';
}

/** Locks the lobby to these members, or with none opens it. Whoever has a seat keeps it, unlike a place in the queue. */
export function invite(lobby: PublicRecord, userId: string, picked: readonly string[]): LineUp | Refusal {
  const { guests = EVERYBODY } = lobby;
  const invited = [...new Set(picked)].slice(0, MOST_GUESTS);
  const removed = guests.removed.filter((id) => !invited.includes(id));
  const queue = lobby.queue?.filter((it) => invited.length === 0 || invited.includes(it.userId));
  return mayChooseGuests(lobby, userId) ?? { guests: { invited, removed }, queue };
}

/** Takes a person's seat, and keeps them out until they are invited. */
export function remove(lobby: PublicRecord, userId: string, unwanted: string): LineUp | Refusal {
  const { seats, hostId, guests = EVERYBODY } = lobby;
  const refusal = mayChooseGuests(lobby, userId);
  if (refusal) return refusal;
  if (unwanted === hostId || !isSeated(lobby, unwanted)) return 'lobby-changed';
  const others = guests.invited.filter((id) => id !== unwanted);
  // Losing its last guest must not open a locked lobby.
  const invited = guests.invited.length > 0 && others.length === 0 ? [hostId] : others;
  return {
    seats: seats.filter((seat) => !isPerson(seat) || seat.userId !== unwanted),
    guests: { invited, removed: [...guests.removed, unwanted].slice(-MOST_GUESTS) },
  };
}

/** Whether a lobby keeps anybody out. */
export function isByInvitation({ guests = EVERYBODY, opponentId }: PublicRecord): boolean {
  return opponentId !== undefined || guests.invited.length + guests.removed.length > 0;
}

/** The guests of a game's rematch. Its own lists are gone by then, so it is locked to those who played or are next. */
export function guestsAfter({ byInvitation, seats, queue = [] }: PublicRecord): Guests | undefined {
  return (
    byInvitation && {
      invited: [...seats.filter(isPerson), ...queue].map(({ userId }) => userId),
      removed: [],
    }
  );
}

/** The guests of an expired lobby that is opened again. A lock admits whoever sat there, its first host included. */
export function guestsAgain({ guests, seats }: PublicRecord): Guests | undefined {
  if (!guests?.invited.length) return guests;
  const seated = seats.filter(isPerson).map(({ userId }) => userId);
  return { ...guests, invited: [...new Set([...seated, ...guests.invited])].slice(0, MOST_GUESTS) };
}

// Who may change a lobby, and how. Each function returns the new seating or a refusal.
import { MINUTE } from '../clock.js';
import { snap } from '../games/snap/game.js';
import { snarkas } from '../games/snarkas/game.js';
import { at } from '../lists.js';
import type { Level } from '../opponents/level.js';
import { isPerson, isSeated, seatOf, type Kind, type Person, type PublicRecord } from './record.js';
import type { Refusal, Verdict } from './refusal.js';

/** After this long anybody seated may do what the host does, in case the host has walked away. */
export const HOST_HEAD_START = 2 * MINUTE;

export type Seating = Pick<PublicRecord, 'seats' | 'hostId'>;

export const SEAT_LIMITS: Record<Kind, { readonly minSeats: number; readonly maxSeats: number }> = {
  snarkas,
  snap,
};

export function join(lobby: PublicRecord, person: Person): Seating | Refusal {
  if (isSeated(lobby, person.userId)) return 'already-seated';
  if (isFull(lobby)) return 'table-full';
  return { hostId: lobby.hostId, seats: [...lobby.seats, { ...person, presence: 'here' }] };
}

export function leave(lobby: PublicRecord, userId: string): Seating | Refusal {
  const seat = seatOf(lobby, userId);
  if (seat === null) return 'not-seated';
  const seats = lobby.seats.toSpliced(seat, 1);
  const heir = lobby.hostId === userId ? seats.find(isPerson) : undefined;
  return { seats, hostId: heir?.userId ?? lobby.hostId };
}

export function addComputer(lobby: PublicRecord, userId: string): Seating | Refusal {
  if (!isSeated(lobby, userId)) return 'not-seated';
  if (isFull(lobby)) return 'table-full';
  return { hostId: lobby.hostId, seats: [...lobby.seats, { level: 'normal' }] };
}

/** Sets a computer's level, or with null removes it. `seen` is the `lineUp` that the user chose from. */
export function changeComputer(
  lobby: PublicRecord,
  userId: string,
  change: { readonly seen: string; readonly seat: number; readonly level: Level | null },
  now: number,
): Seating | Refusal {
  if (!isSeated(lobby, userId)) return 'not-seated';
  if (!mayLead(lobby, userId, now)) return 'host-only';
  const { seen, seat, level } = change;
  const target = lobby.seats[seat];
  if (seen !== lineUp(lobby) || !target || isPerson(target)) return 'lobby-changed';
  return {
    hostId: lobby.hostId,
    seats: level ? lobby.seats.with(seat, { level }) : lobby.seats.toSpliced(seat, 1),
  };
}

/** Gives the first seat its next partner. Three presses go through all the pairings. */
export function changeTeams(lobby: PublicRecord, userId: string): Seating | Refusal {
  if (!isSeated(lobby, userId)) return 'not-seated';
  if (!hasTeams(lobby)) return 'lobby-changed';
  return { hostId: lobby.hostId, seats: [0, 2, 3, 1].map((seat) => at(lobby.seats, seat)) };
}

export function mayStart(lobby: PublicRecord, userId: string, now: number): Verdict {
  if (!isSeated(lobby, userId)) return 'not-seated';
  if (!mayLead(lobby, userId, now)) return 'host-starts';
  return lobby.seats.length < SEAT_LIMITS[lobby.kind].minSeats ? 'too-few-players' : null;
}

export function isFull(lobby: PublicRecord): boolean {
  return lobby.seats.length >= SEAT_LIMITS[lobby.kind].maxSeats;
}

export function hasTeams(record: PublicRecord): boolean {
  return record.kind === 'snarkas' && record.seats.length === 4;
}

/** A letter per seat: enough to tell that a menu of computers is out of date. */
export function lineUp(lobby: PublicRecord): string {
  return lobby.seats.map((seat) => (isPerson(seat) ? 'p' : seat.level[0])).join('');
}

function mayLead(lobby: PublicRecord, userId: string, now: number): boolean {
  return lobby.hostId === userId || now >= lobby.createdAt + HOST_HEAD_START;
}

// Who may change a lobby, and how. Each function returns the new line-up or a refusal.
import { MINUTE } from '../lib/clock.js';
import { at } from '../lib/lists.js';
import type { Level } from './level.js';
import { optionsInUse, withoutOff } from './options.js';
import type { IsOver } from './reach.js';
import { isPerson, isSeated, isSolo, seatOf, type LineUp, type PublicRecord } from './record.js';
import type { Refusal } from './refusal.js';

export interface Seating {
  readonly min: number;
  readonly max: number;
  /** The seats that play together; null if that many play each for themselves. */
  teams?(seatCount: number): readonly (readonly number[])[] | null;
  readonly onePerChannel?: boolean;
}

/** After this long anybody seated may do what the host does, in case the host has walked away. */
export const HOST_HEAD_START = 2 * MINUTE;

export function leave(lobby: PublicRecord, userId: string): LineUp | Refusal {
  const seat = seatOf(lobby, userId);
  if (seat === null) return 'not-seated';
  // A challenge is not handed on.
  const seats = lobby.opponentId ? [] : lobby.seats.toSpliced(seat, 1);
  const heir = lobby.hostId === userId ? seats.find(isPerson) : undefined;
  return { seats, hostId: heir?.userId ?? lobby.hostId };
}

export function addComputer(lobby: PublicRecord, seating: Seating, userId: string): LineUp | Refusal {
  if (!isSeated(lobby, userId)) return 'not-seated';
  if (lobby.seats.length >= seating.max || lobby.opponentId) return 'table-full';
  return { seats: [...lobby.seats, { level: 'normal' }] };
}

/** Sets a computer's level, or with null removes it. `seen` is the `seatLetters` that the user chose from. */
export function changeComputer(
  lobby: PublicRecord,
  userId: string,
  change: { readonly seen: string; readonly seat: number; readonly level: Level | null },
  isOver: IsOver,
): LineUp | Refusal {
  if (!isSeated(lobby, userId)) return 'not-seated';
  if (!mayLead(lobby, userId, isOver)) return 'host-only';
  const { seen, seat, level } = change;
  const target = lobby.seats[seat];
  if (seen !== seatLetters(lobby) || !target || isPerson(target)) return 'lobby-changed';
  return { seats: level ? lobby.seats.with(seat, { level }) : lobby.seats.toSpliced(seat, 1) };
}

/** Gives the first seat its next partner. With four seats, three presses go through all the pairings. */
export function changeTeams(lobby: PublicRecord, seating: Seating, userId: string): LineUp | Refusal {
  if (!isSeated(lobby, userId)) return 'not-seated';
  if (!seating.teams?.(lobby.seats.length)) return 'lobby-changed';
  return { seats: [...lobby.seats.toSpliced(1, 1), at(lobby.seats, 1)] };
}

/** A challenge keeps the options that its opponent was told of. */
export function whyNoOptions(table: PublicRecord, userId: string): Refusal | null {
  if (table.status !== 'lobby') return 'already-started';
  if (table.opponentId) return 'challenge-stands';
  return isSeated(table, userId) ? null : 'not-seated';
}

/** Sets one option to the choice that is spelt `chosen`. */
export function changeOption(
  lobby: PublicRecord,
  spec: object,
  userId: string,
  { name, chosen }: { readonly name: string; readonly chosen: string },
): Pick<PublicRecord, 'options' | 'changedOptions'> | Refusal {
  const refusal = whyNoOptions(lobby, userId) ?? (lobby.hostId === userId ? null : 'host-sets-options');
  if (refusal) return refusal;
  const option = optionsInUse(spec, lobby.options).find((it) => it.name === name);
  const value = option?.choices.find((it) => String(it) === chosen);
  if (value === undefined) return 'options-changed';
  const isNews = value !== option?.value && !isSolo(lobby);
  return {
    options: withoutOff(spec, { ...lobby.options, [name]: value }),
    changedOptions: isNews ? [...new Set(lobby.changedOptions).add(name)] : lobby.changedOptions,
  };
}

export function mayStart(
  lobby: PublicRecord,
  seating: Seating,
  userId: string,
  isOver: IsOver,
): Refusal | null {
  if (!isSeated(lobby, userId)) return 'not-seated';
  if (!anybodyStarts(lobby) && !mayLead(lobby, userId, isOver)) return 'host-starts';
  return lobby.seats.length < seating.min ? 'too-few-players' : null;
}

/** A rematch's options are settled, so nobody need wait for its host. */
export function anybodyStarts({ origin }: PublicRecord): boolean {
  return origin?.type === 'rematch';
}

/** A letter per seat: enough to tell that a menu of computers is out of date. */
export function seatLetters(lobby: PublicRecord): string {
  return lobby.seats.map((seat) => (isPerson(seat) ? 'p' : seat.level[0])).join('');
}

export function mayLead(lobby: PublicRecord, userId: string, isOver: IsOver): boolean {
  const since = lobby.createdAt;
  return lobby.hostId === userId || isOver({ since, deadline: since + HOST_HEAD_START });
}

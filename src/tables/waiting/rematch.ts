// A rematch seats people as the game before did, so that partners stay together, and keeps its host.
import { isPerson, seatOf, type PublicRecord, type Seat } from '../record.js';

/** Those from index `arrived` on have just come. Whoever is new to it takes a place that is still empty. */
export function seatedAsBefore(seats: readonly Seat[], arrived: number, before: PublicRecord): Seat[] {
  const places = before.seats.map((): Seat | null => null);
  const strangers: Seat[] = [];
  for (const [index, seat] of seats.entries()) {
    const place = isPerson(seat)
      ? seatOf(before, seat.userId)
      : before.seats.findIndex((old, it) => !isPerson(old) && !places[it]);
    const old = before.seats[place ?? -1];
    if (place === null || !old) strangers.push(seat);
    else
      places[place] =
        index >= arrived && isPerson(old) && old.headStart ? { ...seat, headStart: old.headStart } : seat;
  }
  return [...places.flatMap((seat) => seat ?? strangers.shift() ?? []), ...strangers];
}

/** Whoever opens a rematch is its host only until the host of the game before comes. */
export function hostAfter(lobby: PublicRecord, arrived: number, before: PublicRecord): string {
  return (seatOf(lobby, before.hostId) ?? -1) >= arrived ? before.hostId : lobby.hostId;
}

/** The seats of the game before whose people saw it out, and have not joined. */
export function awaited(lobby: Pick<PublicRecord, 'seats'>, before: PublicRecord): number[] {
  return before.seats.flatMap((old, seat) =>
    isPerson(old) && old.presence !== 'left' && seatOf(lobby, old.userId) === null ? seat : [],
  );
}

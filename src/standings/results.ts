import { at } from '../lib/lists.js';
import {
  isPerson,
  type Ending,
  type PublicRecord,
  type Standing,
  type TableEntry,
} from '../tables/record.js';
import type { LogEntry } from '../tables/rules.js';

/** How a game counts for one person. */
export interface Result {
  readonly seat: number;
  readonly userId: string;
  readonly won: boolean;
  /** Each side's place, from 0, as it counts for this person; in the order of the ending's standings. */
  readonly places: readonly number[];
}

/**
 * Who won and who lost an ended game. Somebody for whom it decided nothing has no result.
 *
 * Whoever is gone at the end loses, and sides that are wholly gone rank last, the first to go lowest. The
 * rest rank by score if the game was played out, if only one side is left, or if a side that was behind gave
 * up, which puts it below the others that stayed. Any other stop decides nothing between those who stayed.
 */
export function resultsOf(game: PublicRecord, log: readonly LogEntry[]): Result[] {
  const { ending, seats } = game;
  if (!ending || ending.standings.length < 2) return [];
  const { gone, quitter } = departures(game, ending, log);
  const sides = ending.standings;
  const stayed = sides.filter((side) => side.seats.some((seat) => !gone.includes(seat)));
  const lead = Math.max(...stayed.map((side) => side.score));
  const gaveUp = stayed.find((side) => side.score < lead && side.seats.some((seat) => seat === quitter));
  const decided = ending.reason === 'played-out' || stayed.length === 1 || gaveUp !== undefined;

  const merit = (side: Standing): Merit => {
    if (!stayed.includes(side)) return [0, Math.max(...side.seats.map((seat) => gone.indexOf(seat)))];
    if (side === gaveUp) return [1, 0];
    if (side.seats.some((seat) => game.winners.includes(seat))) return [3, 0];
    return [2, decided ? side.score : 0];
  };
  const merits = sides.map(merit);
  const places = merits.map((own) => merits.filter((other) => beats(other, own)).length);

  return seats.flatMap((person, seat): Result[] => {
    const own = sides.findIndex((side) => side.seats.includes(seat));
    if (!isPerson(person) || own < 0) return [];
    const { userId } = person;
    if (!gone.includes(seat)) return decided ? [{ seat, userId, won: places[own] === 0, places }] : [];
    // A partner who stayed keeps the team's result; for the one who went, the team came last.
    const deserted = stayed.includes(at(sides, own));
    return [{ seat, userId, won: false, places: deserted ? places.with(own, sides.length) : places }];
  });
}

/** A tier, and a score within it. */
type Merit = readonly [number, number];

function beats(a: Merit, b: Merit): boolean {
  return a[0] === b[0] ? a[1] > b[1] : a[0] > b[0];
}

/**
 * The seats whose people are gone, in the order in which they went, and the seat that ended the game. When
 * the last person's going ended it, they count as having stayed and stopped it.
 */
function departures(
  { seats }: PublicRecord,
  ending: Ending,
  log: readonly LogEntry[],
): { gone: number[]; quitter: number | null } {
  const wentAt = new Map<number, number>();
  for (const [index, entry] of (log as readonly TableEntry[]).entries()) {
    if (entry.type !== 'presence') continue;
    if (entry.presence === 'here') wentAt.delete(entry.seat);
    else if (!wentAt.has(entry.seat)) wentAt.set(entry.seat, index);
  }
  const gone = seats
    .flatMap((person, seat) => (isPerson(person) && person.presence !== 'here' ? [seat] : []))
    .sort((a, b) => (wentAt.get(a) ?? -1) - (wentAt.get(b) ?? -1));
  if (gone.length < seats.filter(isPerson).length || ending.reason === 'played-out')
    return { gone, quitter: ending.by };
  return { gone: gone.slice(0, -1), quitter: gone.at(-1) ?? null };
}

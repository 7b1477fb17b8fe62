// What a game that has ended counts for in its match.
import { isPerson, type PublicRecord } from '../../../tables/record.js';
import type { Both, Result } from './types.js';

const DRAW: Both<number> = [0.5, 0.5];

/** A point for each seat that passes the test; if both do, half each. */
export function resultFor(why: Result['why'], wins: (seat: number) => boolean): Result {
  return { why, points: wins(0) && wins(1) ? DRAW : [Number(wins(0)), Number(wins(1))] };
}

/** Whether it ended with no winner, and through no fault of its players. */
export function wasLost({ winners, ending }: PublicRecord): boolean {
  return winners.length === 0 && (ending?.reason === 'lost-channel' || ending?.reason === 'fault');
}

/** The verdict decides where it names a winner. A round can't wait for one that it calls off or leaves undecided. */
export function resultOf(game: PublicRecord, tookPart: (seat: number) => boolean): Result {
  const { winners, verdict, ending, seats, hostId } = game;
  if (winners.length > 0)
    return resultFor(verdict?.why === 'forfeit' ? 'forfeit' : 'played', (seat) => winners.includes(seat));
  if (ending?.by != null) return resultFor('forfeit', (seat) => seat !== ending.by);

  const people = seats.filter(isPerson);
  if (people.some(({ presence }) => presence !== 'here'))
    // The host's role passes to whoever stays longer, who may then leave a game that has no opponent.
    return resultFor(
      'forfeit',
      (seat) => people[seat]?.userId === hostId && people[seat].presence !== 'away',
    );
  if (!tookPart(0) || !tookPart(1)) return resultFor('forfeit', tookPart);

  const scoreOf = (seat: number): number =>
    ending?.standings.find((it) => it.seats.includes(seat))?.score ?? 0;
  return resultFor('score', (seat) => scoreOf(seat) >= scoreOf(1 - seat));
}

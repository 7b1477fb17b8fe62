import { at, sum } from '../../../lib/lists.js';
import type { Match, Round, Tournament } from './types.js';

export interface Placing {
  readonly entrant: number;
  readonly points: number;
  /** The first tie-break: all the points of those whom they were paired with, and their average for a bye. */
  readonly opposition: number;
}

/** An entrant's matches. `points` is 0 while one is open. */
export function meetingsOf(rounds: readonly Round[], entrant: number): { rival: number; points: number }[] {
  return rounds.flatMap(({ matches }) => {
    const match = matches.find(({ pair }) => pair.includes(entrant));
    if (!match) return [];
    const seat = match.pair.indexOf(entrant);
    return { rival: at(match.pair, 1 - seat), points: match.result?.points[seat] ?? 0 };
  });
}

/** A win and a bye give 1, a draw ½. */
export function pointsOf(rounds: readonly Round[], entrant: number): number {
  const byes = rounds.filter(({ bye }) => bye === entrant).length;
  return byes + sum(meetingsOf(rounds, entrant).map(({ points }) => points));
}

/** Only who is still in, and has played a game, can be the champion. */
export function mayWin({ entrants, rounds }: Tournament, entrant: number): boolean {
  const playedIn = ({ pair, gameId, result }: Match): boolean =>
    pair.some((it, seat) => it === entrant && result && (result.played?.[seat] ?? gameId !== null));
  return at(entrants, entrant).status === 'in' && rounds.some(({ matches }) => matches.some(playedIn));
}

/**
 * Best first, with no shared places: by points, then opposition, then points taken from those who are still
 * level, then who joined first. The champion comes first, and whoever was removed last.
 */
export function ranking({ entrants, rounds, ending }: Tournament): Placing[] {
  const points = entrants.map((_, entrant) => pointsOf(rounds, entrant));
  const meetings = entrants.map((_, entrant) => meetingsOf(rounds, entrant));
  const opposition = meetings.map((own, entrant) => {
    const total = sum(own.map(({ rival }) => at(points, rival)));
    const hadBye = own.length > 0 && rounds.some(({ bye }) => bye === entrant);
    // Up to the next half, as points are shown.
    return total + (hadBye ? Math.ceil((2 * total) / own.length) / 2 : 0);
  });
  const level = (a: number, b: number): boolean => points[a] === points[b] && opposition[a] === opposition[b];
  const direct = meetings.map((own, entrant) =>
    sum(own.filter(({ rival }) => level(entrant, rival)).map((it) => it.points)),
  );
  const kept = entrants.map(({ status }) => Number(status !== 'removed'));
  const crowned = entrants.map((_, entrant) => Number(entrant === ending?.champion));
  const tests = [crowned, kept, points, opposition, direct];
  return entrants
    .map((_, entrant) => entrant)
    .sort((a, b) => tests.map((test) => at(test, b) - at(test, a)).find(Boolean) ?? a - b)
    .map((entrant) => ({ entrant, points: at(points, entrant), opposition: at(opposition, entrant) }));
}

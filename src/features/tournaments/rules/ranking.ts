import { at, sum } from '../../../lib/lists.js';
import type { Round, Tournament } from './types.js';

export interface Placing {
  readonly entrant: number;
  readonly points: number;
  /** The first tie-break: all the points of those whom they were paired with. */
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

/**
 * Best first, with no shared places: by points, then opposition, then points taken from those who are still
 * level, then who had no bye, then who joined first. Whoever was removed comes last.
 */
export function ranking({ entrants, rounds }: Pick<Tournament, 'entrants' | 'rounds'>): Placing[] {
  const points = entrants.map((_, entrant) => pointsOf(rounds, entrant));
  const meetings = entrants.map((_, entrant) => meetingsOf(rounds, entrant));
  const opposition = meetings.map((own) => sum(own.map(({ rival }) => at(points, rival))));
  const level = (a: number, b: number): boolean => points[a] === points[b] && opposition[a] === opposition[b];
  const direct = meetings.map((own, entrant) =>
    sum(own.filter(({ rival }) => level(entrant, rival)).map((it) => it.points)),
  );
  const kept = entrants.map(({ status }) => Number(status !== 'removed'));
  const hadNoBye = entrants.map((_, entrant) => Number(rounds.every(({ bye }) => bye !== entrant)));
  const tests = [kept, points, opposition, direct, hadNoBye];
  return entrants
    .map((_, entrant) => entrant)
    .sort((a, b) => tests.map((test) => at(test, b) - at(test, a)).find(Boolean) ?? a - b)
    .map((entrant) => ({ entrant, points: at(points, entrant), opposition: at(opposition, entrant) }));
}

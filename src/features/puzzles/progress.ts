// How a member is doing at the shipped puzzles. Only a first try changes it, and looking changes nothing.
import type { Card } from '../../games/snarkas/rules/cards.js';
import { LESSONS, LEVELS } from './analysis/themes.js';

export const POINTS = { perLevel: 5, most: 5 * LEVELS, solved: 1, missed: -2 } as const;
/** Enough for one of each theme, and then some. The oldest beyond that is over, and counts as neither. */
const MOST_BEGUN = 8;

export interface Progress {
  readonly points: number;
  /** First tries solved in a row. */
  readonly run: number;
  readonly bestRun: number;
  /** In base64, a bit for each puzzle whose first try has begun. */
  readonly tried: string;
  /** The first tries that aren't over, as `index:step:picked`, with spaces between. */
  readonly begun: string;
}

export const NO_PROGRESS: Progress = { points: 0, run: 0, bestRun: 0, tried: '', begun: '' };

/** How far a try has come. */
export interface Place {
  readonly step: number;
  /** The card that must now be played. */
  readonly picked: Card | null;
}

export const START: Place = { step: 0, picked: null };

export function levelOf({ points }: Progress): number {
  return Math.min(LEVELS, 1 + Math.floor(points / POINTS.perLevel));
}

export function triedIn({ tried }: Progress): (index: number) => boolean {
  const bits = Buffer.from(tried, 'base64');
  return (index) => ((bits[index >> 3] ?? 0) & (1 << (index & 7))) !== 0;
}

/** By puzzle, the oldest first. */
export function begunIn({ begun }: Progress): Map<number, Place> {
  const tries = (begun.match(/\S+/g) ?? []).map((it) => it.split(':'));
  return new Map(
    tries.map(([index, step, card]) => [
      Number(index),
      { step: Number(step), picked: (card || null) as Card | null },
    ]),
  );
}

/** Where the first try at a puzzle stands; null once it is over. */
export function firstTryAt(progress: Progress, index: number): Place | null {
  return begunIn(progress).get(index) ?? (triedIn(progress)(index) ? null : START);
}

/** Moves a first try on, or with null closes it. */
export function movedTo(progress: Progress, index: number, place: Place | null): Progress {
  const before = Buffer.from(progress.tried, 'base64');
  const bits = Buffer.concat([before], Math.max(before.length, (index >> 3) + 1));
  bits[index >> 3] = (bits[index >> 3] ?? 0) | (1 << (index & 7));
  const tries = begunIn(progress);
  if (place) tries.set(index, place);
  else tries.delete(index);
  const begun = [...tries].slice(-MOST_BEGUN).map(([it, { step, picked }]) => [it, step, picked].join(':'));
  return { ...progress, tried: bits.toString('base64'), begun: begun.join(' ') };
}

/** A lesson counts for the run, but not for the level. */
export function afterFirstTry(progress: Progress, index: number, isSolved: boolean): Progress {
  const run = isSolved ? progress.run + 1 : 0;
  const change = index < LESSONS.length ? 0 : POINTS[isSolved ? 'solved' : 'missed'];
  const points = Math.min(Math.max(0, progress.points + change), POINTS.most);
  return { ...movedTo(progress, index, null), points, run, bestRun: Math.max(progress.bestRun, run) };
}

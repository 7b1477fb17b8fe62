// npm run bench:puzzles solves them all again. This checks a sample, the themes, and that the check can fail.
import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { faultsOf } from '../../../bench/puzzles/faults.js';
import { formatPuzzle } from '../../../src/features/puzzles/analysis/notation.js';
import { playOut, type Puzzle } from '../../../src/features/puzzles/analysis/puzzle.js';
import type { Theme } from '../../../src/features/puzzles/index.js';
import { allShipped, shippedPuzzle } from '../../../src/features/puzzles/shipped.js';
import type { SnarkasState } from '../../../src/games/snarkas/rules/types.js';

test('no puzzle has changed or moved, since members’ bits go by their places', () => {
  const released = JSON.stringify(allShipped().slice(0, 2105));
  expect(createHash('sha256').update(released).digest('hex').slice(0, 16)).toBe('47736955717332f8');
});

test('the first thirty, which have every theme at every level, stand up to brute force', () => {
  const sample = allShipped().slice(0, 30);
  expect(new Set(sample.map(({ theme, level }) => theme + level)).size).toBe(25);
  expect(sample.flatMap(({ index }) => faultsOf(shippedPuzzle(index)))).toEqual([]);
  expect(sample.map(({ index }) => formatPuzzle(shippedPuzzle(index)))).toEqual(
    sample.map(({ text }) => text),
  );
});

const lesson = shippedPuzzle(0);
const [best, second, third] = lesson.steps[0] as [string, string, string];

test.each<[string, Puzzle, number?]>([
  ['it has no single answer', lesson, 7],
  ['its answer is not the best', { ...lesson, steps: [[second, best, third]] }],
  ['a legal play has no line', { ...lesson, steps: [[best, second]] }],
  ['a line is not perfect', { ...lesson, steps: [[best, '2000', third]] }],
  ['it stops although one play is best', { ...lesson, steps: [] }],
])('brute force finds that %s', (fault, puzzle, margin) => {
  expect(faultsOf(puzzle, margin).join()).toContain(fault);
});

const squads = ({ rounds }: SnarkasState): number => {
  const [own, theirs] = rounds[0]!.scores.map(({ asters, jolts }) => asters + jolts);
  return own! - theirs!;
};

/** Between the end after the answer, and that after some other play. */
const SHOWS: Record<Theme, (best: SnarkasState, other: SnarkasState) => boolean> = {
  sweep: (best, other) => best.sides[0]!.snarkasCount > other.sides[0]!.snarkasCount,
  trap: (best, other) => best.sides[1]!.snarkasCount < other.sides[1]!.snarkasCount,
  'last-capture': (best, other) => best.lastCollector === 0 && other.lastCollector === 1,
  squad: (best, other) => squads(best) > squads(other),
  zap: (best, other) => (best.plays[0]!.card === 'Z') !== (other.plays[0]!.card === 'Z'),
};

test('every theme is true of its puzzle', () => {
  const untrue = allShipped().filter(({ index, theme }) => {
    const { start, steps } = shippedPuzzle(index);
    return !steps[0]!
      .slice(1)
      .some((line) => SHOWS[theme](playOut(start, steps[0]![0]!), playOut(start, line)));
  });
  expect(untrue).toEqual([]);
});

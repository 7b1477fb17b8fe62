// shipped.txt has a line for each puzzle, THEME|LEVEL|PUZZLE, with the lessons first. scripts/make-puzzles.ts writes it.
import { at } from '../../lib/lists.js';
import { readBeside } from '../../lib/package-files.js';
import { parsePuzzle } from './analysis/notation.js';
import type { Puzzle } from './analysis/puzzle.js';
import type { Theme } from './analysis/themes.js';

export interface Shipped {
  readonly index: number;
  readonly theme: Theme;
  readonly level: number;
  readonly text: string;
}

let shipped: readonly Shipped[] | undefined;

/** Read when first asked for. */
export function allShipped(): readonly Shipped[] {
  return (shipped ??= readBeside(import.meta.url, 'shipped.txt')
    .trimEnd()
    .split(/\r?\n/)
    .map((line, index) => {
      const [theme = '', level = ''] = line.split('|', 2);
      return {
        index,
        theme: theme as Theme,
        level: Number(level),
        text: line.slice(`${theme}|${level}|`.length),
      };
    }));
}

/** They are all played with the usual box and no house rule. */
export function shippedPuzzle(index: number): Puzzle {
  return parsePuzzle(at(allShipped(), index).text, { must_capture: false });
}

import { puzzleCommand } from '../src/features/puzzles/index.js';
import { plainCommand } from './slash-command.js';

export const puzzle = plainCommand('puzzle', puzzleCommand);

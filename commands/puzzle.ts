import { puzzleCommand } from '../src/features/puzzles/index.js';
import { plainCommand } from './server-command.js';

export const puzzle = plainCommand('puzzle', puzzleCommand);

import { gamesCommand } from '../src/features/tables/index.js';
import { plainCommand } from './slash-command.js';

export const gamesList = plainCommand('games', gamesCommand);

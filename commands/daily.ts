import { dailyCommand } from '../src/features/daily/index.js';
import { plainCommand } from './slash-command.js';

export const daily = plainCommand('daily', dailyCommand);

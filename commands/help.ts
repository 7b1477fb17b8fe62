import { helpCommand } from '../src/features/help/index.js';
import { plainCommand } from './slash-command.js';

export const help = plainCommand('help', helpCommand);

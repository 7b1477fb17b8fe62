import { helpCommand } from '../src/features/help/index.js';
import { plainCommand } from './server-command.js';

export const help = plainCommand('help', helpCommand);

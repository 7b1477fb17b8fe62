import { preferencesCommand } from '../src/features/preferences/index.js';
import { plainCommand } from './server-command.js';

export const preferences = plainCommand('preferences', preferencesCommand);

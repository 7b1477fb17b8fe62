import { preferencesCommand } from '../src/features/preferences/index.js';
import { plainCommand } from './slash-command.js';

export const preferences = plainCommand('preferences', preferencesCommand);

import { forgetMeCommand } from '../src/features/forget-me/index.js';
import { plainCommand } from './slash-command.js';

export const forgetMe = plainCommand('forget-me', forgetMeCommand);

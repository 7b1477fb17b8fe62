import { forgetMeCommand } from '../src/features/forget-me/index.js';
import { plainCommand } from './server-command.js';

export const forgetMe = plainCommand('forget-me', forgetMeCommand);

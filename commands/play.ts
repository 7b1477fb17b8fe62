import { playCommand } from '../src/features/play/index.js';
import { plainCommand } from './server-command.js';

export const play = plainCommand('play', playCommand);

import { playCommand } from '../src/features/play/index.js';
import { plainCommand } from './slash-command.js';

export const play = plainCommand('play', playCommand);

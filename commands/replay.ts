import { replayCommand } from '../src/features/replay/index.js';
import { plainCommand } from './slash-command.js';

export const replay = plainCommand('replay', replayCommand);

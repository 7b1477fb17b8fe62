import { replayCommand } from '../src/features/replay/index.js';
import { plainCommand } from './server-command.js';

export const replay = plainCommand('replay', replayCommand);

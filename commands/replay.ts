import type { Command } from '../src/discord/interactions/app.js';
import { replayCommand } from '../src/features/replay/index.js';
import { serverCommand } from './server-command.js';

export const replay: Command = {
  define: ({ t }) => serverCommand('replay', t('command.replay')).toJSON(),
  run: replayCommand,
};

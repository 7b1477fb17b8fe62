import type { Command, Handler } from '../src/discord/interactions/command.js';
import { serverCommand } from './server-command.js';

/** The game that has a daily deal does the answering. */
export function dailyCommand(run: Handler): Command {
  return { define: ({ t }) => serverCommand('daily', t('command.daily')).toJSON(), run };
}

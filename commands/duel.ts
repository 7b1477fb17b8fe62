import { ApplicationCommandType } from 'discord.js';
import type { Command } from '../src/discord/interactions/app.js';
import { DUEL_KIND, duelCommand } from '../src/features/duels/index.js';
import type { ExtraSubcommand } from './game.js';

export const duel: ExtraSubcommand = {
  kind: DUEL_KIND,
  name: 'duel',
  define: (it, t) =>
    it
      .setDescription(t('command.duel'))
      .addUserOption((option) => option.setName('opponent').setDescription(t('command.duel.opponent'))),
  run: duelCommand,
};

/** Under Apps, in a member's context menu. */
export const duelMember: Command = {
  define: ({ t }) => ({ type: ApplicationCommandType.User, name: t('command.duel.member') }),
  run: duelCommand,
};

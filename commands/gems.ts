import type { Command, GameModule } from '../src/discord/interactions/command.js';
import { note } from '../src/views/components.js';
import { profileView } from '../src/views/standings/profile.js';
import { serverCommand } from './server-command.js';

export function gemsCommand(games: readonly GameModule[]): Command {
  return {
    define: ({ t }) =>
      serverCommand('gems', t('command.gems'))
        .addUserOption((option) => option.setName('member').setDescription(t('command.gems.member')))
        .toJSON(),

    run(interaction, app) {
      const { store, clock, reader } = app;
      const { guildId } = interaction;
      const member = interaction.userOption('member');
      if (member?.bot) return interaction.reply(note(reader.t('profile.bot')));
      const { userId, name } = member ?? interaction.user;
      const own = new Map(games.map((game) => [game.kind, game.profile?.(guildId, userId, app) ?? []]));
      interaction.reply(
        profileView(name, store.standings.profile(guildId, userId, clock.now()), reader, own),
      );
    },
  };
}

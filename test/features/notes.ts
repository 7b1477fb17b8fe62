// Notes: the smallest feature with a command, a stored list and a line in /gems.
import { z } from 'zod';
import { slashCommand } from '../../commands/slash-command.js';
import type { Feature } from '../../src/features/feature.js';
import { rowList } from '../../src/store/lists/declare.js';
import { discordId } from '../../src/store/lists/fields.js';
import { note } from '../../src/views/components.js';

const NOTES = rowList({
  name: 'notes',
  fields: { guildId: discordId, id: discordId, userId: discordId, text: z.string(), starred: z.boolean() },
  key: ['guildId', 'id'],
  owner: 'userId',
});

export const notes: Feature = {
  lists: [NOTES],
  commands: [
    {
      define: () =>
        slashCommand('note', 'Keep a note')
          .addStringOption((it) => it.setName('text').setDescription('What to keep').setRequired(true))
          .toJSON(),
      run(interaction, { store }) {
        const { id, club, user, options } = interaction;
        const text = String(options.text);
        NOTES.put(store, { guildId: club.id, id, userId: user.userId, text, starred: text.endsWith('!') });
        interaction.reply(note('Noted'));
      },
    },
  ],
  lines: {
    profile(guildId, userId, { store }) {
      const own = NOTES.where(store, 'guild_id = ? AND user_id = ?', guildId, userId);
      return [{ text: `Notes: ${own.length}, starred: ${own.filter((it) => it.starred).length}` }];
    },
  },
};

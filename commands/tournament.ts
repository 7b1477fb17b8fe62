import type { Command } from '../src/discord/interactions/app.js';
import {
  ENTRANTS,
  isForTwo,
  MOST_HOURS_AHEAD,
  MOST_ROUNDS,
  tournamentCommand,
} from '../src/features/tournaments/index.js';
import { at } from '../src/lib/lists.js';
import { slashCommand } from './slash-command.js';

export const tournament: Command = {
  needs: 'bot',
  define({ t, games }) {
    const kinds = games.filter(isForTwo).map(({ kind, views }) => ({ name: views.name(t), value: kind }));
    const command = slashCommand('tournament', t('command.tournament')).addSubcommand((start) =>
      start
        .setName('start')
        .setDescription(t('command.tournament.start', ENTRANTS))
        .addStringOption((it) =>
          it
            .setName('game')
            .setDescription(t('command.tournament.game', { game: at(kinds, 0).name }))
            .addChoices(kinds),
        )
        .addIntegerOption((it) =>
          it
            .setName('rounds')
            .setDescription(t('command.tournament.rounds'))
            .setMinValue(1)
            .setMaxValue(MOST_ROUNDS),
        )
        .addIntegerOption((it) =>
          it
            .setName('starts_in_hours')
            .setDescription(t('command.tournament.starts-in-hours'))
            .setMinValue(1)
            .setMaxValue(MOST_HOURS_AHEAD),
        ),
    );
    for (const name of ['status', 'leave', 'stop'] as const)
      command.addSubcommand((it) => it.setName(name).setDescription(t(`command.tournament.${name}`)));
    return command.toJSON();
  },

  run: tournamentCommand,
};

import { serverCommand, type App, type Command, type Handler } from '../src/discord/command.js';
import type { Interaction } from '../src/discord/interaction.js';
import { DECKS, FLIPS, MINUTES, PACES, VARIANTS } from '../src/games/snap/options.js';
import type { Call } from '../src/games/snap/types.js';
import type { Verdict } from '../src/tables/refusal.js';
import { SnapTable } from '../src/tables/snap-table.js';
import { note } from '../src/views/components.js';
import { NOTES, refusalNote } from '../src/views/notes.js';
import { flipsShownBy } from '../src/views/snap/table.js';
import { showRules } from './help.js';
import { leaveCommand, stopCommand } from './table/close.js';
import { atTable } from './table/find.js';
import { choicesOf, startCommand, withGiven, withSeatingOptions } from './table/open.js';

const definition = serverCommand('snap', 'Be the first to spot a match')
  .addSubcommand((start) =>
    withSeatingOptions(
      start
        .setName('start')
        .setDescription('Open a Snap table for 2 to 6 players')
        .addStringOption((it) =>
          it
            .setName('variant')
            .setDescription('Classic, Single Pile, Irish Snap or Slapjack')
            .addChoices(choicesOf(VARIANTS)),
        )
        .addStringOption((it) =>
          it
            .setName('deck')
            .setDescription('All 52 cards, or 8 to Ace for more matches')
            .addChoices(choicesOf(DECKS)),
        )
        .addStringOption((it) =>
          it.setName('pace').setDescription('How quickly the cards flip').addChoices(choicesOf(PACES)),
        )
        .addStringOption((it) =>
          it
            .setName('flip')
            .setDescription('Cards flip by themselves, or each player presses Flip')
            .addChoices(choicesOf(FLIPS)),
        )
        .addIntegerOption((it) =>
          it
            .setName('minutes')
            .setDescription('Time limit; 0 for none')
            .setMinValue(MINUTES.min)
            .setMaxValue(MINUTES.max),
        ),
    ),
  )
  .addSubcommand((it) =>
    it.setName('table').setDescription('Bring the Snap table down to the bottom of the channel'),
  )
  .addSubcommand((it) => it.setName('rules').setDescription('How to play Snap, in a minute'))
  .addSubcommand((it) => it.setName('leave').setDescription('Leave the Snap table'))
  .addSubcommand((it) =>
    it.setName('stop').setDescription('End the Snap table (for its host, or a moderator)'),
  )
  .toJSON();

export const snap: Command = {
  definition,
  run(interaction, app) {
    switch (interaction.subcommand) {
      case 'start': {
        const options = withGiven(app.store.settings.get(interaction.guildId).snap, interaction);
        return startCommand(interaction, app, { kind: 'snap', options });
      }
      case 'table':
        return tableCommand(interaction, app);
      case 'rules':
        return showRules(interaction, app, 'snap');
      case 'leave':
        return leaveCommand(interaction, app, 'snap');
      case 'stop':
        return stopCommand(interaction, app, 'snap');
    }
  },
  presses: {
    snap: calling('snap'),
    pool: calling('pool'),
    flip: inGame((table, { user }) => table.flip(user.userId)),
    resume: inGame((table, { user }) => table.resume(user.userId)),
  },
};

function calling(call: Call): Handler {
  return inGame((table, { user, id, messageComponents }) =>
    table.press(user.userId, call, id, flipsShownBy(messageComponents)),
  );
}

/** A press on a running table is acknowledged at once; what comes of it is shown by the table's next edit. */
function inGame(act: (table: SnapTable, press: Interaction) => Verdict): Handler {
  return atTable(SnapTable, (press, app, table) => {
    const refusal = act(table, press);
    if (refusal) press.reply(refusalNote(refusal));
    else app.presenter.acknowledgeOnTable(table, press);
  });
}

function tableCommand(interaction: Interaction, app: App): void {
  const table = app.tables.inChannel(interaction.channelId).find((it) => it instanceof SnapTable);
  if (!table) return interaction.reply(note(NOTES.noSnapTable));
  app.presenter.heard(table, interaction);
  app.presenter.answerWithTable(table, interaction);
}

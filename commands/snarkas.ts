import { serverCommand, type App, type Command } from '../src/discord/command.js';
import type { Interaction } from '../src/discord/interaction.js';
import { GOALS, TURN_SECONDS } from '../src/games/snarkas/types.js';
import { seatOf } from '../src/tables/record.js';
import { SnarkasTable } from '../src/tables/snarkas-table.js';
import { handRefusalNote, refusalNote } from '../src/views/notes.js';
import { hintMessage } from '../src/views/snarkas/hint.js';
import { showRules } from './help.js';
import { leaveCommand, stopCommand } from './table/close.js';
import { atTable, ownTable } from './table/find.js';
import { choicesOf, startCommand, withGiven, withSeatingOptions } from './table/open.js';

const definition = serverCommand('snarkas', 'Collect gems by matching cards and adding them up')
  .addSubcommand((start) =>
    withSeatingOptions(
      start
        .setName('start')
        .setDescription('Open a Snarkas table for 2 to 4 players')
        .addIntegerOption((it) =>
          it.setName('goal').setDescription('Gems needed to win').addChoices(choicesOf(GOALS)),
        )
        .addBooleanOption((it) =>
          it.setName('must_capture').setDescription('House rule: a card that can collect may not be laid'),
        )
        .addIntegerOption((it) =>
          it
            .setName('turn_seconds')
            .setDescription('Time for each turn, when several people play')
            .setMinValue(TURN_SECONDS.min)
            .setMaxValue(TURN_SECONDS.max),
        ),
    ),
  )
  .addSubcommand((it) =>
    it.setName('hand').setDescription('Show your cards again, or bring back a game you put away'),
  )
  .addSubcommand((it) => it.setName('rules').setDescription('How to play Snarkas, in a minute'))
  .addSubcommand((it) => it.setName('leave').setDescription('Leave your Snarkas table'))
  .addSubcommand((it) =>
    it.setName('stop').setDescription('End a Snarkas table (for its host, or a moderator)'),
  )
  .toJSON();

export const snarkas: Command = {
  definition,
  run(interaction, app) {
    switch (interaction.subcommand) {
      case 'start': {
        const options = withGiven(app.store.settings.get(interaction.guildId).snarkas, interaction);
        return startCommand(interaction, app, { kind: 'snarkas', options });
      }
      case 'hand':
        return handCommand(interaction, app);
      case 'rules':
        return showRules(interaction, app, 'snarkas');
      case 'leave':
        return leaveCommand(interaction, app, 'snarkas');
      case 'stop':
        return stopCommand(interaction, app, 'snarkas');
    }
  },
  presses: {
    hand: atTable(SnarkasTable, sendHand),
    play: atTable(SnarkasTable, (press, app, table, [turn]) => {
      const refusal = table.play(press.user.userId, Number(turn), press.values[0] ?? '');
      if (refusal) press.reply(handRefusalNote(refusal, table.record.id));
      else app.presenter.answerOnHand(table, press);
    }),
    'hand-page': atTable(SnarkasTable, (press, app, table, [turn, page]) => {
      if (table.choosing(press.user.userId) === Number(turn))
        app.presenter.answerOnHand(table, press, Number(page) || 0);
      else press.reply(handRefusalNote('old-menu', table.record.id));
    }),
    hint: atTable(SnarkasTable, async (press, _app, table, [turn]) => {
      const hint = await table.hint(press.user.userId, Number(turn));
      press.reply(
        typeof hint === 'string' ? handRefusalNote(hint, table.record.id) : hintMessage(hint.view, hint.play),
      );
    }),
  },
};

function handCommand(interaction: Interaction, app: App): void {
  const { channelId, user } = interaction;
  const vacated = app.tables.seatedAt(channelId, user.userId)
    ? undefined
    : app.tables
        .inChannel(channelId)
        .findLast((it) => it instanceof SnarkasTable && seatOf(it.record, user.userId) !== null);
  if (vacated) app.presenter.heard(vacated, interaction);
  const table = vacated ?? ownTable(interaction, app, 'snarkas');
  if (table instanceof SnarkasTable) sendHand(interaction, app, table);
}

function sendHand(interaction: Interaction, app: App, table: SnarkasTable): void {
  const refusal = app.tables.takeSeat(table, interaction.user.userId);
  if (refusal) interaction.reply(refusalNote(refusal));
  else app.presenter.answerWithHand(table, interaction);
}

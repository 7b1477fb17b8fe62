// The private hands of games that are played in turns.
import { atTable } from '../../src/discord/at-table.js';
import type { App, Presses } from '../../src/discord/command.js';
import type { Interaction } from '../../src/discord/interaction.js';
import type { Game } from '../../src/tables/game.js';
import { isSeated, seatOf } from '../../src/tables/record.js';
import { TurnTable } from '../../src/tables/turn-table.js';
import { handRefusalNote, refusalNote } from '../../src/views/notes.js';
import { ownTable } from './own-table.js';

export const HAND_PRESSES: Presses = {
  hand: atTable<TurnTable>(TurnTable, sendHand),
  play: atTable<TurnTable>(TurnTable, (press, app, table, [turn]) => {
    const { userId } = press.user;
    const refusal =
      app.tables.mayBringBack(table, userId) ?? table.play(userId, Number(turn), press.values[0] ?? '');
    if (refusal) press.reply(handRefusalNote(refusal, table.record.id, app.reader));
    else app.displays.answerOnHand(table, press);
  }),
  'hand-page': atTable<TurnTable>(TurnTable, (press, app, table, [turn, page]) => {
    if (table.choosing(press.user.userId) === Number(turn))
      app.displays.answerOnHand(table, press, Number(page) || 0);
    else press.reply(handRefusalNote('old-menu', table.record.id, app.reader));
  }),
};

export function handCommand(interaction: Interaction, app: App, game: Game): void {
  const { userId } = interaction.user;
  const { records } = app.here;
  const vacated = records.some((it) => isSeated(it, userId))
    ? undefined
    : records.findLast((it) => it.kind === game.kind && seatOf(it, userId) !== null);
  const table = app.here.find(vacated?.id) ?? ownTable(interaction, app, game);
  if (table instanceof TurnTable) sendHand(interaction, app, table);
}

function sendHand(interaction: Interaction, app: App, table: TurnTable): void {
  const refusal = app.tables.takeSeat(table, interaction.user.userId);
  if (refusal) interaction.reply(refusalNote(refusal, app.reader));
  else app.displays.answerWithHand(table, interaction);
}

// The private hands of games that are played in turns.
import { atTable } from '../../discord/interactions/at-table.js';
import type { App, Presses } from '../../discord/interactions/app.js';
import type { Interaction } from '../../discord/interactions/interaction.js';
import { gameOf, type Game } from '../../tables/game.js';
import { isSeated, seatOf } from '../../tables/record.js';
import { Table } from '../../tables/table.js';
import { TurnTable } from '../../tables/turn-table.js';
import { handRefusalNote, noTableNote, refusalNote } from '../../views/notes.js';
import { ownTable, wayToOwnTable } from './own-table.js';

export const HAND_PRESSES: Presses = {
  hand: atTable<Table>(Table, handPress),
  play: atTable<TurnTable>(TurnTable, (press, app, table, [turn, onButton = '']) => {
    const { userId } = press.user;
    const refusal =
      app.tables.admission.mayBringBack(table, userId) ??
      table.play(userId, Number(turn), press.values[0] ?? onButton);
    if (refusal) press.reply(handRefusalNote(refusal, table.record.id, app.reader));
    else app.displays.answerOnHand(table, press);
  }),
  'hand-page': atTable<TurnTable>(TurnTable, (press, app, table, [turn, page]) => {
    if (table.choosing(press.user.userId) === Number(turn))
      app.displays.answerOnHand(table, press, Number(page) || 0);
    else press.reply(handRefusalNote('old-menu', table.record.id, app.reader));
  }),
};

/** A seat that the caller left is taken back only if they have no other table. */
export function handCommand(interaction: Interaction, app: App, game: Game): void {
  const { userId } = interaction.user;
  const { records } = app.here;
  const hasAnother = records.some((it) => isSeated(it, userId)) || wayToOwnTable(interaction, app, game);
  const vacated = hasAnother
    ? undefined
    : records.findLast((it) => it.kind === game.kind && seatOf(it, userId) !== null);
  const table = app.here.find(vacated?.id) ?? ownTable(interaction, app, game);
  if (table) bringDown(interaction, app, table);
}

/** On a neighbour's table, it leads to the presser's own. */
function handPress(press: Interaction, app: App, table: Table): void {
  const { userId } = press.user;
  const own = isSeated(table.record, userId) ? table : app.here.first((it) => isSeated(it, userId));
  if (own || seatOf(table.record, userId) !== null) return bringDown(press, app, own ?? table);
  const game = gameOf(app.reader.games, table.record);
  press.reply(wayToOwnTable(press, app, game) ?? noTableNote('not-seated', game, app.reader));
}

/** Answers with the caller's hand, or where there is none to show, with the table. */
function bringDown(interaction: Interaction, app: App, table: Table): void {
  if (!(table instanceof TurnTable) || table.record.status === 'lobby')
    return app.displays.answerWithTable(table, interaction);
  const refusal = app.tables.takeSeat(table as TurnTable, interaction.user.userId);
  if (refusal) interaction.reply(refusalNote(refusal, app.reader));
  else app.displays.answerWithHand(table, interaction);
}

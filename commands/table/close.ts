// `leave` and `stop`, which both games have.
import type { App, Handler } from '../../src/discord/command.js';
import type { Interaction } from '../../src/discord/interaction.js';
import { isOpen, isSeated, seatOf, type Kind } from '../../src/tables/record.js';
import { Table } from '../../src/tables/table.js';
import { note } from '../../src/views/components.js';
import { NOTES, refusalNote, whichToStop } from '../../src/views/notes.js';
import { atTable, findHere, ownTable } from './find.js';

export function leaveCommand(interaction: Interaction, app: App, kind: Kind): void {
  const table = ownTable(interaction, app, kind);
  if (table) leave(interaction, app, table);
}

/** Stops the caller's own table, or for a moderator who has none, another in this channel. */
export function stopCommand(interaction: Interaction, app: App, kind: Kind): void {
  const tables = app.tables.inChannel(interaction.channelId).filter((it) => it.record.kind === kind);
  const [first] = tables;
  const own = tables.find((it) => isSeated(it.record, interaction.user.userId));
  if (!first) return void ownTable(interaction, app, kind);
  if (own || tables.length === 1 || !interaction.userMay('ManageMessages'))
    return stop(interaction, app, own ?? first);
  interaction.reply(whichToStop(tables.map((it) => it.record)));
}

const stopChosen: Handler = (press, app) => {
  const table = findHere(press, app, press.values[0]);
  if (table && isOpen(table.record)) stop(press, app, table);
  else press.reply(refusalNote('game-over'));
};

export const CLOSING_PRESSES = { quit: atTable<Table>(Table, leave), stop: stopChosen };

function leave(interaction: Interaction, app: App, table: Table): void {
  const refusal = app.tables.leave(table, interaction.user.userId);
  if (refusal) return interaction.reply(refusalNote(refusal));
  const { status, kind } = table.record;
  if (status === 'lobby') interaction.reply(note(NOTES.leftLobby));
  else if (status === 'stopped') interaction.reply(note(NOTES.leftLast));
  else interaction.reply(note(kind === 'snarkas' ? NOTES.leftSnarkas : NOTES.leftSnap));
}

function stop(interaction: Interaction, app: App, table: Table): void {
  const { userId } = interaction.user;
  if (table.record.hostId !== userId && !interaction.userMay('ManageMessages'))
    return interaction.reply(refusalNote('host-stops'));
  app.presenter.heard(table, interaction);
  table.stop('stopped', seatOf(table.record, userId));
  interaction.reply(note(NOTES.stopped));
}

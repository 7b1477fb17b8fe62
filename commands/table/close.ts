// `leave` and `stop`, which every game has.
import { atTable } from '../../src/discord/at-table.js';
import type { App, Presses } from '../../src/discord/command.js';
import type { Interaction } from '../../src/discord/interaction.js';
import type { Game } from '../../src/tables/game.js';
import { isOpen, isSeated, seatOf } from '../../src/tables/record.js';
import { Table } from '../../src/tables/table.js';
import { note } from '../../src/views/components.js';
import { leftNote, refusalNote, whichToStop } from '../../src/views/notes.js';
import { ownTable } from './own-table.js';

export const CLOSING_PRESSES: Presses = {
  quit: atTable<Table>(Table, leave),
  stop: (press, app) => stop(press, app, press.values[0]),
};

export function leaveCommand(interaction: Interaction, app: App, game: Game): void {
  const table = ownTable(interaction, app, game);
  if (table) leave(interaction, app, table);
}

/** Stops the caller's own table, or for a moderator who has none, another in this channel. */
export function stopCommand(interaction: Interaction, app: App, game: Game): void {
  const records = app.here.records.filter(({ kind }) => kind === game.kind);
  const [first] = records;
  const own = records.find((it) => isSeated(it, interaction.user.userId));
  if (!first) return void ownTable(interaction, app, game);
  if (own || records.length === 1 || !interaction.userMay('ManageMessages'))
    return stop(interaction, app, (own ?? first).id);
  interaction.reply(whichToStop(records, app.reader.t));
}

function leave(interaction: Interaction, { tables, reader }: App, table: Table): void {
  const refusal = tables.leave(table, interaction.user.userId);
  interaction.reply(refusal ? refusalNote(refusal, reader) : leftNote(table.record, reader));
}

function stop(interaction: Interaction, { here, reader }: App, tableId: string | undefined): void {
  const { userId } = interaction.user;
  const table = here.find(tableId);
  if (!table || !isOpen(table.record)) return interaction.reply(refusalNote('game-over', reader));
  if (table.record.hostId !== userId && !interaction.userMay('ManageMessages'))
    return interaction.reply(refusalNote('host-stops', reader));
  table.stop('stopped', seatOf(table.record, userId));
  interaction.reply(note(reader.t('stop.done')));
}

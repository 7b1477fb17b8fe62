// `leave` and `stop`, which every game has.
import type { App, Presses } from '../../discord/interactions/app.js';
import { atTable } from '../../discord/interactions/at-table.js';
import { oneTap } from '../../discord/interactions/guards.js';
import type { Interaction } from '../../discord/interactions/interaction.js';
import type { Game } from '../../tables/game.js';
import { isOpen, isSeated, seatOf } from '../../tables/record.js';
import { Table } from '../../tables/table.js';
import { note, type Message } from '../../views/components.js';
import { leftNote, refusalNote, whichToStop } from '../../views/notes.js';
import { ownTable } from './own-table.js';
import { confirmConceding, confirmStoppingOthers } from './views/closing.js';

export const CLOSING_PRESSES: Presses = {
  quit: oneTap(
    atTable<Table>(Table, (press, app, table, [answer]) =>
      press.update(leave(press, app, table, answer === 'yes')),
    ),
  ),
  stop: oneTap((press, app, [id, answer]) =>
    press.update(stop(press, app, id ?? press.values[0], answer === 'yes')),
  ),
  cancel: (press, { reader }) => press.update(note(reader.t('confirm.cancelled'))),
};

export function leaveCommand(interaction: Interaction, app: App, game: Game): void {
  const table = ownTable(interaction, app, game);
  if (table) interaction.reply(leave(interaction, app, table, false));
}

/** Stops the caller's own table, or for a moderator who has none, another in this channel. */
export function stopCommand(interaction: Interaction, app: App, game: Game): void {
  const records = app.here.records.filter(({ kind }) => kind === game.kind);
  const [first] = records;
  const own = records.find((it) => isSeated(it, interaction.user.userId));
  if (
    !first ||
    (!own && !interaction.club.member.may('ManageMessages') && tableElsewhere(interaction, app, game.kind))
  )
    return void ownTable(interaction, app, game);
  const isClear = own || records.length === 1 || !interaction.club.member.may('ManageMessages');
  interaction.reply(
    isClear ? stop(interaction, app, (own ?? first).id, false) : whichToStop(records, app.reader.t),
  );
}

function leave(interaction: Interaction, app: App, table: Table, confirmed: boolean): Message {
  const question = confirmed ? null : askIfItConcedes('leave', interaction, app, table);
  if (question) return question;
  const refusal = app.tables.leave(table, interaction.user.userId);
  return refusal ? refusalNote(refusal, app.reader) : leftNote(table.record, app.reader);
}

function stop(interaction: Interaction, app: App, tableId: string | undefined, confirmed: boolean): Message {
  const { here, reader } = app;
  const { userId } = interaction.user;
  const table = here.find(tableId);
  if (!table || !isOpen(table.record)) return refusalNote('game-over', reader);
  const { record } = table;
  if (record.hostId !== userId && !interaction.club.member.may('ManageMessages'))
    return refusalNote('host-stops', reader);
  if (!confirmed && !isSeated(record, userId))
    return confirmStoppingOthers(record, tableElsewhere(interaction, app, record.kind)?.record, reader);
  const question = confirmed ? null : askIfItConcedes('stop', interaction, app, table);
  if (question) return question;
  table.stop('stopped', seatOf(record, userId));
  return note(reader.t('stop.done'));
}

function askIfItConcedes(
  deed: 'leave' | 'stop',
  { user }: Interaction,
  app: App,
  table: Table,
): Message | null {
  const seat = seatOf(table.record, user.userId);
  if (seat === null || table.record.status !== 'playing' || !isSeated(table.record, user.userId)) return null;
  const foreseen = table.foresee(deed, seat);
  const added = app.lines.flatMap((it) => it.conceding?.(foreseen, seat, app) ?? []);
  return confirmConceding(deed, foreseen, seat, added, app.reader);
}

function tableElsewhere({ club, user }: Interaction, { tables }: App, kind: string): Table | undefined {
  return tables.seatedIn(club.id, user.userId).find(({ record }) => record.kind === kind);
}

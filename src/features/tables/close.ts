// `leave` and `stop`, which every game has.
import type { App, Presses } from '../../discord/interactions/app.js';
import { atTable } from '../../discord/interactions/at-table.js';
import { noStrayTap, oneTap } from '../../discord/interactions/guards.js';
import type { Interaction } from '../../discord/interactions/interaction.js';
import type { Game } from '../../tables/game.js';
import { isOpen, isSeated, seatOf } from '../../tables/record.js';
import { isSlow } from '../../tables/slow/times.js';
import { Table } from '../../tables/table.js';
import { note, type Message } from '../../views/components.js';
import { leftNote, refusalNote, whichToStop } from '../../views/notes.js';
import { ownRecords, tableMeant } from './own-table.js';
import { confirmConceding, confirmStoppingOthers } from './views/closing.js';
import { tableLines } from './views/which-table.js';

export const CLOSING_PRESSES: Presses = {
  quit: noStrayTap(
    oneTap(
      atTable<Table>(Table, (press, app, table, [answer]) =>
        press.update(leave(press, app, table, answer === 'yes')),
      ),
    ),
  ),
  stop: oneTap((press, app, [id, answer]) =>
    press.update(stop(press, app, id ?? press.values[0], answer === 'yes')),
  ),
  cancel: (press, { reader }) => press.update(note(reader.t('confirm.cancelled'))),
};

export function leaveCommand(interaction: Interaction, app: App, game: Game): void {
  const among = ownRecords(interaction, app, game);
  const table = tableMeant(interaction, app, game, { deed: 'leave', among });
  if (table) interaction.reply(leave(interaction, app, table, false));
}

/** Stops the caller's own table, or for a moderator who has none running, another in this channel. */
export function stopCommand(interaction: Interaction, app: App, game: Game): void {
  const records = app.here.records.filter(({ kind }) => kind === game.kind);
  const own = ownRecords(interaction, app, game);
  const moderates = interaction.club.member.may('ManageMessages');
  // A slow game is there for days, and mustn't keep a moderator from the other tables.
  if (moderates && records.length > Math.max(1, own.length) && own.every(isSlow))
    return interaction.reply(whichToStop(records, app.reader.t));
  const meansOthers = own.length === 0 && (moderates || !ownLiveTable(interaction, app, game.kind));
  const among = meansOthers ? records.slice(0, 1) : own;
  const table = tableMeant(interaction, app, game, { deed: 'stop', among });
  if (table) interaction.reply(stop(interaction, app, table.record.id, false));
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
    return confirmStoppingOthers(record, ownLiveTable(interaction, app, record.kind)?.record, reader);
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
  const which = isSlow(foreseen) ? tableLines(foreseen, user.userId, app.reader) : [];
  return confirmConceding(deed, foreseen, seat, { which, added }, app.reader);
}

function ownLiveTable({ club, user }: Interaction, { tables }: App, kind: string): Table | undefined {
  return tables.seatedIn(club.id, user.userId).find(({ record }) => record.kind === kind);
}

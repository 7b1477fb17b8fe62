// `leave` and `stop`, which every game has.
import { atTable } from '../../src/discord/interactions/at-table.js';
import type { App, Presses } from '../../src/discord/interactions/command.js';
import type { Interaction } from '../../src/discord/interactions/interaction.js';
import type { Game } from '../../src/tables/game.js';
import { isOpen, isSeated, seatOf } from '../../src/tables/record.js';
import { Table } from '../../src/tables/table.js';
import { wouldLose } from '../../src/tournaments/rules/tournament.js';
import { confirmConceding, confirmForfeit, confirmStoppingOthers } from '../../src/views/closing.js';
import { note, type Message } from '../../src/views/components.js';
import { leftNote, refusalNote, whichToStop } from '../../src/views/notes.js';
import { oneTap } from '../presses.js';
import { ownTable } from './own-table.js';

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
    (!own && !interaction.userMay('ManageMessages') && tableElsewhere(interaction, app, game.kind))
  )
    return void ownTable(interaction, app, game);
  const isClear = own || records.length === 1 || !interaction.userMay('ManageMessages');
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
  if (record.hostId !== userId && !interaction.userMay('ManageMessages'))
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
  { guildId, user }: Interaction,
  { store, clock, reader }: App,
  table: Table,
): Message | null {
  const seat = seatOf(table.record, user.userId);
  if (seat === null || table.record.status !== 'playing' || !isSeated(table.record, user.userId)) return null;
  const foreseen = table.foresee(deed, seat);
  if (foreseen.verdict?.findings[seat]?.result !== 'lost') {
    const cup = store.tournaments.latest(guildId);
    return cup && wouldLose(cup, foreseen, seat) ? confirmForfeit(deed, foreseen, reader.t) : null;
  }
  const { streak } = store.standings.profile(guildId, user.userId, clock.now());
  return confirmConceding(
    deed,
    table.record,
    { streak, ratingPoints: store.standings.ratingAtStake(foreseen, seat) },
    reader,
  );
}

function tableElsewhere({ guildId, user }: Interaction, { tables }: App, kind: string): Table | undefined {
  return tables.seatedIn(guildId, user.userId).find(({ record }) => record.kind === kind);
}

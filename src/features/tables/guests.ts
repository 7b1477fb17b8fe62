// Choosing who plays: challenges, and a lobby's guest list.
import type { Handler, Presses } from '../../discord/interactions/app.js';
import { answerOnPing, atTable } from '../../discord/interactions/at-table.js';
import { isDiscordId } from '../../discord/interactions/guards.js';
import type { Interaction } from '../../discord/interactions/interaction.js';
import { invite, mayChooseGuests, remove } from '../../tables/guests.js';
import { isSeated, type LineUp, type PublicRecord } from '../../tables/record.js';
import type { Refusal } from '../../tables/refusal.js';
import { Table } from '../../tables/table.js';
import { guestPage } from '../../views/guests.js';
import { refusalNote } from '../../views/notes.js';
import { outlastsLobby } from './reopen.js';

export const GUEST_PRESSES: Presses = {
  accept: outlastsLobby(
    atTable<Table>(Table, (press, app, table, [onPing]) => {
      const { here, displays, reader } = app;
      const isSecondTap = table.record.status === 'playing' && isSeated(table.record, press.user.userId);
      if (isSecondTap) return press.acknowledge();
      const refusal = here.sit(table, 'accept');
      if (refusal) press.reply(refusalNote(refusal, reader));
      else if (!onPing) displays.answerOnTable(table, press);
      else answerOnPing(press, app, table);
    }),
  ),
  decline: atTable<Table>(Table, (press, { tables, displays, reader }, table, [onPing]) => {
    const refusal = tables.decline(table, press.user.userId);
    if (refusal) press.reply(refusalNote(refusal, reader));
    else if (onPing) press.acknowledge();
    else displays.answerOnTable(table, press);
  }),
  guests: atTable<Table>(Table, (press, { reader }, { record }) => {
    const refusal =
      record.status === 'lobby' ? mayChooseGuests(record, press.user.userId) : 'already-started';
    press.update(refusal ? refusalNote(refusal, reader) : guestPage(record, press.id, reader.t));
  }),
  invite: onGuestPage((lobby, { user, values }) =>
    values.every(isDiscordId) ? invite(lobby, user.userId, values) : 'lobby-changed',
  ),
  unseat: onGuestPage((lobby, { user, values }) => remove(lobby, user.userId, values[0] ?? '')),
};

function onGuestPage(change: (lobby: PublicRecord, press: Interaction) => LineUp | Refusal): Handler {
  return atTable<Table>(Table, (press, { tables, reader }, table) => {
    const refusal = tables.changeLobby(table, (lobby) => change(lobby, press));
    // If whoever they meant to remove has left already, the page shows that.
    const showsPage = refusal === null || refusal === 'lobby-changed';
    press.update(showsPage ? guestPage(table.record, press.id, reader.t) : refusalNote(refusal, reader));
  });
}

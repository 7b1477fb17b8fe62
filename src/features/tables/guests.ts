// Choosing who plays: challenges, and a lobby's guest list.
import { ChannelType } from 'discord-api-types/v10';
import type { App, Handler, Presses } from '../../discord/interactions/app.js';
import { answerOnPing, atTable } from '../../discord/interactions/at-table.js';
import { isDiscordId } from '../../discord/interactions/guards.js';
import type { Interaction } from '../../discord/interactions/interaction.js';
import { gameOf } from '../../tables/game.js';
import { invite, mayChooseGuests, remove } from '../../tables/guests.js';
import { isSeated, type LineUp, type PublicRecord } from '../../tables/record.js';
import type { Refusal } from '../../tables/refusal.js';
import { Table } from '../../tables/table.js';
import { challengedAlready, noOpponent } from '../../views/challenge.js';
import { note, type Message } from '../../views/components.js';
import type { ShownGame } from '../../views/game-views.js';
import { guestPage } from '../../views/guests.js';
import { refusalNote, tableInThread } from '../../views/notes.js';
import type { Wish } from '../../views/open-button.js';
import { safeName } from '../../views/words.js';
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

/** Why the `opponent` of a `start` command can't be challenged, if they can't. */
export function unfitOpponent(
  command: Interaction,
  { store, sight, reader: { t } }: App,
  game: ShownGame,
  opponent = command.userOption('opponent'),
): Message | null {
  const { club, user, options } = command;
  // Whoever is named there, the answer is that nobody else can come.
  if (!opponent || (club.isAlone && !options.computer)) return null;
  if (opponent.bot) return noOpponent('bot', game, t);
  if (opponent.userId === user.userId) return noOpponent('self', game, t);
  if (options.computer) return note(t('challenge.or-computer'));
  const name = safeName(t, opponent.name);
  if (!opponent.seesChannel) return note(t('challenge.not-here', { name }));
  if (sight.shutsOut(opponent.userId)) return note(t('challenge.not-in-thread', { name }));
  return store.games.isBarred(club.id, opponent.userId) ? note(t('challenge.barred', { name })) : null;
}

/** Two people who challenge each other get one game. False if the opponent has made no challenge to the caller. */
export function meetsChallenge(
  interaction: Interaction,
  app: App,
  { game, opponentId, thread }: Wish & { readonly game: ShownGame },
): boolean {
  const { tables, store, here, displays, reader, sight } = app;
  const { club, user, channelType } = interaction;
  if (!opponentId) return false;
  // Whoever asks for a private game isn't seated at a public one.
  const suits = (channelId: string): boolean =>
    thread !== 'private' || channelType === ChannelType.DM || store.threads.get(channelId)?.private === true;
  const theirs = tables
    .concerning(club.id, user.userId)
    .own.filter(
      ({ record }) =>
        record.hostId === opponentId && record.opponentId === user.userId && sight.mightSee(record.channelId),
    )
    .filter(({ record }) => suits(record.channelId));
  const found = theirs.find(({ record }) => record.kind === game.kind) ?? theirs[0];
  if (!found) return false;
  const isSameGame = found.record.kind === game.kind;
  const table = here.find(found.record.id);
  if (!table && !isSameGame) return false;
  if (table && !isSameGame) {
    interaction.reply(challengedAlready(table.record, gameOf(reader.games, table.record), reader.t));
    return true;
  }
  // A game with no hands runs by itself, so it mustn't begin where they aren't looking.
  const refusal = table || game.views.hand ? here.sit(table ?? found, 'accept') : null;
  if (refusal) interaction.reply(refusalNote(refusal, reader));
  else if (!table) interaction.reply(tableInThread(found.record, displays.linkTo(found), reader));
  else if (game.views.hand) displays.answerWithHand(table, interaction);
  else displays.answerWithTable(table, interaction);
  return true;
}

function onGuestPage(change: (lobby: PublicRecord, press: Interaction) => LineUp | Refusal): Handler {
  return atTable<Table>(Table, (press, { tables, reader }, table) => {
    const refusal = tables.changeLobby(table, (lobby) => change(lobby, press));
    // If whoever they meant to remove has left already, the page shows that.
    const showsPage = refusal === null || refusal === 'lobby-changed';
    press.update(showsPage ? guestPage(table.record, press.id, reader.t) : refusalNote(refusal, reader));
  });
}

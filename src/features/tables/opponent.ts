// What `start` asks about the opponent of a challenge, before it opens one.
import { ChannelType } from 'discord-api-types/v10';
import type { App } from '../../discord/interactions/app.js';
import type { Interaction } from '../../discord/interactions/interaction.js';
import { gameOf } from '../../tables/game.js';
import { challengedAlready, noOpponent } from '../../views/challenge.js';
import { note, type Message } from '../../views/components.js';
import type { ShownGame } from '../../views/game-views.js';
import { refusalNote, tableInThread } from '../../views/notes.js';
import type { Wish } from '../../views/open-button.js';
import { safeName } from '../../views/words.js';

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

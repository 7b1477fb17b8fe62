import { endOf } from '../../standings/daily.js';
import { isDaily, isOpen, isPerson, type TableRecord } from '../../tables/record.js';
import { note, type Message } from '../../views/components.js';
import { relativeTime } from '../../views/words.js';
import type { App } from './command.js';
import type { Interaction } from './interaction.js';

/** An ended game whose cards this user may see, or else the note that says why not. */
export function endedGame({ guildId, user }: Interaction, app: App, gameId = ''): TableRecord | Message {
  const { t } = app.reader;
  const game = app.store.games.find(gameId);
  if (game?.guildId !== guildId) return note(t('replay.unknown'));
  if (isOpen(game)) return note(t('replay.open'));
  if (game.state === null) return note(t('replay.unplayed'));
  if (isDaily(game) && game.hostId !== user.userId && app.clock.now() < endOf(game.origin.id))
    return note(t('daily.secret', { when: relativeTime(endOf(game.origin.id)) }));
  return renamed(game, app);
}

/** The game with its verdict, and its people under the names that they go by now. */
export function renamed(game: TableRecord, { store }: App): TableRecord {
  const seats = game.seats.map((seat) =>
    isPerson(seat) ? { ...seat, name: store.members.nameOf(game.guildId, seat.userId) ?? seat.name } : seat,
  );
  return { ...store.games.withVerdict(game), seats };
}

import { isOpen, isPerson, type TableRecord } from '../tables/record.js';
import { note, type Message } from '../views/components.js';
import type { App } from './command.js';
import type { Interaction } from './interaction.js';

/** An ended game whose cards this user may see, or else the note that says why not. */
export function endedGame({ guildId }: Interaction, app: App, gameId = ''): TableRecord | Message {
  const { t } = app.reader;
  const game = app.store.games.find(gameId);
  if (game?.guildId !== guildId) return note(t('replay.unknown'));
  if (isOpen(game)) return note(t('replay.open'));
  if (game.state === null) return note(t('replay.unplayed'));
  return renamed(game, app);
}

/** The game with its people under the names that they go by now. */
export function renamed(game: TableRecord, { store }: App): TableRecord {
  const seats = game.seats.map((seat) =>
    isPerson(seat) ? { ...seat, name: store.members.nameOf(game.guildId, seat.userId) ?? seat.name } : seat,
  );
  return { ...game, seats };
}

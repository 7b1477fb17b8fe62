import type { App } from '../../discord/interactions/app.js';
import type { Interaction } from '../../discord/interactions/interaction.js';
import type { PastGameLines } from '../../discord/interactions/lines.js';
import { asShown } from '../../tables/names.js';
import { isOpen, type PublicRecord, type TableRecord } from '../../tables/record.js';
import { note, type Message } from '../../views/components.js';
import type { PastGame } from '../../views/game-views.js';
import { otherGames } from '../../views/replay.js';

/** An ended game whose cards this user may see, or else the note that says why not. */
export function endedGame(
  interaction: Interaction,
  app: App,
  gameId = '',
): (TableRecord & PastGame) | Message {
  const { t } = app.reader;
  const record = app.store.games.find(gameId);
  if (!record || !app.sight.seesGame(record)) return note(t('replay.unknown'), ...otherGames(t).components);
  if (isOpen(record)) return note(t('replay.open'));
  if (record.state === null) return note(t('replay.unplayed'));
  const game = pastGame(record, interaction, app);
  return game.secret ? note(game.secret) : game;
}

/** A game with what the features add to it, and without anybody who is being erased. */
export function pastGame(
  game: TableRecord,
  { user }: Interaction,
  app: App,
): TableRecord & PastGame & PastGameLines {
  const added = app.lines.flatMap((it) => it.pastGame?.(game, user.userId, app) ?? []);
  return Object.assign(
    { ...asShown(game, { store: app.store.games, nameOf: app.names.of.bind(app.names) }) },
    ...added,
    {
      buttons: added.flatMap((it) => it.buttons ?? []),
      hidden: !app.sight.seesGame(game),
    },
  );
}

/** Whether it was played to its end, or conceded. */
export function hasReplay({ status, verdict }: PublicRecord): boolean {
  return status === 'finished' || !!verdict?.findings.some(({ result }) => result);
}

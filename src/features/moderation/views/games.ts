import { seatOf } from '../../../tables/record.js';
import {
  ACCENT,
  button,
  customId,
  dotted,
  menu,
  MENU_SIZE,
  panel,
  paragraph,
  row,
  text,
  type Message,
} from '../../../views/components.js';
import { confirmation } from '../../../views/confirmation.js';
import type { PastGame, Reader } from '../../../views/game-views.js';
import { outcomeLine } from '../../../views/replay.js';
import { creditLines } from '../../../views/verdict.js';
import { gems, localTime, seatName } from '../../../views/words.js';
import { captionOf, gameOption } from '../../replay/index.js';

/** A page of a member's games. One more than fits says that there is a next page. */
export function gamesView(
  userId: string,
  games: readonly PastGame[],
  page: number,
  now: number,
  reader: Reader,
): Message {
  const { t } = reader;
  const options = games.slice(0, MENU_SIZE).map((game, index) => {
    const { label, description, ...option } = gameOption(game, now, reader);
    const won = game.verdict?.findings.find((_, seat) => seat === seatOf(game, userId))?.gems ?? 0;
    // A farm's games differ in little but their time. A menu can't hold Discord's own timestamps.
    const time = new Date(game.ending?.at ?? now).toISOString().slice(0, 16).replace('T', ' ');
    return {
      ...option,
      label: dotted(t.number(page * MENU_SIZE + index + 1), label, won > 0 && !game.hidden && gems(t, won)),
      description: dotted(t('moderate.games.time', { time }), description),
    };
  });
  const turnTo = (to: number): string => customId('moderate-games', userId, to);
  return panel(
    ACCENT.quiet,
    text(`### ${t('moderate.games')}`, t(options.length > 0 ? 'moderate.games.pick' : 'moderate.games.none')),
    options.length > 0 && row(menu(customId('moderate-void', userId), t('replay.pick'), options)),
    row(
      button(t('page.back'), customId('moderate', userId)),
      page > 0 && button(t('page.newer'), turnTo(page - 1)),
      games.length > MENU_SIZE && button(t('page.older'), turnTo(page + 1)),
      options.length > 0 && button(t('moderate.all'), customId('moderate-opponents', userId, 0)),
    ),
  );
}

export function confirmVoid(userId: string, game: PastGame, reader: Reader): Message {
  const { t } = reader;
  const voided = game.overruled?.sentence;
  const result = game.hidden ? [] : [outcomeLine(game, t), ...creditLines(game, [], t)];
  const yes = customId('moderate-void', userId, game.id, voided ? 'undo' : 'yes');
  return confirmation(
    paragraph(
      `### ${t(voided ? 'moderate.restore.question' : 'moderate.void.question')}`,
      describeGame(game, reader),
      ...(voided ? [voided] : result),
    ),
    voided ? button(t('moderate.restore.yes'), yes, 'go') : button(t('moderate.void.yes'), yes, 'danger'),
    t(voided ? 'moderate.restore.effect' : 'moderate.void.effect'),
    t,
    customId('moderate', userId),
  );
}

export function describeGame(game: PastGame, reader: Reader): string {
  const { t } = reader;
  const day = localTime(game.ending?.at ?? game.createdAt, 'F');
  if (game.hidden) return dotted(t('replay.hidden'), day);
  const names = t.and(game.seats.map((_, seat) => seatName(t, game.seats, seat, 10)));
  return t('moderate.game', { title: captionOf(game, reader).title, names, day });
}

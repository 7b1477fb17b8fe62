import type { Language } from '../language/language.js';
import type { PublicRecord } from '../tables/record.js';
import { button, customId, paragraph, row, text, type Message } from './components.js';
import type { PastGame } from './game-views.js';
import { reasons } from './verdict.js';
import { localTime, seatName } from './words.js';

/** Short enough that six names and a Flop of 48 cards fit in a message. */
export const NAME_WIDTH = 12;

/** `control` keeps two buttons that lead to the same step apart. */
export function stepId(gameId: string, control: string, step: number): string {
  return customId('replay-step', gameId, control, step);
}

export function stepButtons(gameId: string, step: number, last: number): ReturnType<typeof row> {
  return row(
    button('⏮', stepId(gameId, 'first', 0), 'plain', step === 0),
    button('◀', stepId(gameId, 'back', Math.max(0, step - 1)), 'plain', step === 0),
    button('▶', stepId(gameId, 'next', step + 1), 'primary', step === last),
    button('⏭', stepId(gameId, 'last', last), 'plain', step === last),
  );
}

export function otherGames(t: Language): ReturnType<typeof row> {
  return row(button(t('replay.other-games'), customId('replay-list')));
}

export function playedOn({ ending, createdAt }: PublicRecord): string {
  return localTime(ending?.at ?? createdAt, 'D');
}

/** A replay's page, under the sentence that says that its game doesn't count. */
export function withOverruling({ overruled }: Pick<PastGame, 'overruled'>, page: Message): Message {
  if (!overruled) return page;
  const { components, shorter } = page;
  return {
    components: [text(overruled.sentence), ...components],
    ...(shorter && { shorter: () => withOverruling({ overruled }, shorter()) }),
  };
}

export function outcomeLine(game: PastGame, t: Language): string {
  if (game.overruled) return t('replay.no-winner');
  const { seats, winners } = game;
  const names = t.and(winners.map((seat) => seatName(t, seats, seat, NAME_WIDTH)));
  return paragraph(
    winners.length > 0 ? t('replay.winners', { names, count: winners.length }) : t('replay.no-winner'),
    ...reasons(game, t),
  );
}

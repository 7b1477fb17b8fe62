import type { Language } from '../../../language/language.js';
import {
  ACCENT,
  button,
  customId,
  panel,
  paragraph,
  row,
  text,
  type Message,
} from '../../../views/components.js';
import { confirmation } from '../../../views/confirmation.js';
import { paged } from '../../../views/fit/pages.js';
import type { Reader } from '../../../views/game-views.js';
import { signed } from '../../../views/words.js';
import { ratingLine, tallyLine, type Profile } from '../../standings/index.js';
import type { Rivalry } from '../sql.js';

/** A user's name, ready for a message. */
export type NameOf = (userId: string) => string;

export interface Member {
  readonly userId: string;
  /** Ready for a message. */
  readonly name: string;
  readonly profile: Profile;
  readonly barred: boolean;
  readonly rivalry: Rivalry | null;
}

/** What undoes a measure lies above the buttons that take one, so that those stay where they are under a thumb. */
export function memberView(
  member: Member,
  nameOf: NameOf,
  { t, games }: Reader,
  notice?: string,
  at = 0,
): Message {
  const { userId, name, profile, barred, rivalry } = member;
  const { hidden, total } = profile;
  const id = (...args: string[]): string => customId('moderate', userId, ...args);
  const entries = [
    text(
      `**${tallyLine(total, t)}**`,
      ...games.map((game) => ratingLine(game, profile.games[game.kind], t)),
      `-# ${t('profile.practice', { tally: tallyLine(total.practice, t) })}`,
    ),
    text(rivalry ? rivalryLines(rivalry, profile, nameOf, t) : t('moderate.no-rival')),
    text(`-# ${t('moderate.guide')}`),
  ];
  const measures = row(
    button(t('moderate.hide'), id('hide'), 'plain', hidden),
    button(t('moderate.bar'), id('bar'), 'plain', barred),
    button(t('moderate.void'), customId('moderate-games', userId, 0)),
    button(t('moderate.erase'), customId('moderate-erase', userId), 'danger'),
    button(t('moderate.history'), customId('moderate-acts', 0, userId)),
  );
  return paged({ entries, at, turnTo: (to) => id(String(to)) }, t, (shown, pager) =>
    panel(
      ACCENT.quiet,
      text(`### ${t('moderate.heading', { name })}`, notice),
      (hidden || barred) && text(hidden && t('moderate.is-hidden'), barred && t('moderate.is-barred')),
      (hidden || barred) &&
        row(
          hidden && button(t('moderate.unhide'), id('hide', 'undo'), 'go'),
          barred && button(t('moderate.unbar'), id('bar', 'undo'), 'go'),
        ),
      // High up, away from a second tap on the button that led here.
      measures,
      ...shown,
      pager,
    ),
  );
}

export function confirmErase(userId: string, nameOf: NameOf, t: Language): Message {
  return confirmation(
    t('moderate.erase.question', { name: nameOf(userId) }),
    button(t('moderate.erase.yes'), customId('moderate-erase', userId, 'yes'), 'danger'),
    paragraph(t('confirm.final'), `-# ${t('forget.limits')}`),
    t,
    customId('moderate', userId),
  );
}

function rivalryLines(rivalry: Rivalry, { total }: Profile, nameOf: NameOf, t: Language): string {
  const { ratingPoints, among } = rivalry;
  const share = (figure: 'games' | 'wins' | 'gems'): string =>
    t(`moderate.share.${figure}`, {
      part: rivalry[figure],
      all: among[figure],
      percent: Math.round((100 * rivalry[figure]) / among[figure]) || 0,
    });

  return paragraph(
    t('moderate.rival', { name: nameOf(rivalry.opponent) }),
    ...(['games', 'wins', 'gems'] as const).map((figure) => `- ${share(figure)}`),
    ratingPoints !== 0 && `- ${t('moderate.share.rating', { points: signed(t, ratingPoints) })}`,
    among.games < total.games && `-# ${t('moderate.share.latest', { count: among.games })}`,
  );
}

import type { Language } from '../../../language/language.js';
import { at } from '../../../lib/lists.js';
import {
  ACCENT,
  button,
  customId,
  dotted,
  menu,
  MENU_SIZE,
  panel,
  row,
  text,
  type Message,
} from '../../../views/components.js';
import { confirmation } from '../../../views/confirmation.js';
import { distinctNames } from '../../../views/words.js';
import { ERASED, type Meeting } from '../opponents.js';
import type { NameOf } from './member.js';

/** All of a member's games against one opponent that count, or with `undone` all that are void. */
interface Batch {
  readonly userId: string;
  readonly opponent: string;
  readonly undone: boolean;
  readonly count: number;
}

/** What can be voided or restored at once, the most games first. */
export function opponentsView(
  userId: string,
  games: ReadonlyMap<string, readonly Meeting[]>,
  page: number,
  storedName: (userId: string) => string | null,
  t: Language,
): Message {
  const batches = [...games]
    .flatMap(([opponent, theirs]) =>
      [false, true].map((undone) => ({
        opponent,
        undone,
        count: theirs.filter(({ voided }) => voided === undone).length,
      })),
    )
    .filter(({ count }) => count > 0)
    .sort((a, b) => b.count - a.count);
  const opponents = [...games.keys()];
  const names = distinctNames(
    t,
    opponents.map((userId) => ({ userId, name: storedName(userId) ?? userId })),
    24,
  );
  const options = batches
    .slice(page * MENU_SIZE, (page + 1) * MENU_SIZE)
    .map(({ opponent, undone, count }) => ({
      value: `${opponent}:${undone ? 'undo' : 'yes'}`,
      label: dotted(
        opponent === ERASED ? t('moderate.erased-opponents') : at(names, opponents.indexOf(opponent)),
        t(undone ? 'moderate.all.restore' : 'moderate.all.void', { count }),
      ),
      ...(undone && { emoji: { name: '🚫' } }),
    }));
  const turnTo = (to: number): string => customId('moderate-opponents', userId, to);
  return panel(
    ACCENT.quiet,
    text(`### ${t('moderate.all')}`, options.length === 0 && t('moderate.no-rival')),
    options.length > 0 && row(menu(customId('moderate-all', userId), t('moderate.all.pick'), options)),
    row(
      button(t('page.back'), customId('moderate-games', userId, 0)),
      page > 0 && button(t('page.previous'), turnTo(page - 1)),
      batches.length > (page + 1) * MENU_SIZE && button(t('page.next'), turnTo(page + 1)),
    ),
  );
}

export function confirmAll({ userId, opponent, undone, count }: Batch, nameOf: NameOf, t: Language): Message {
  const deed = undone ? 'restore' : 'void';
  const yes = customId('moderate-all', userId, opponent, undone ? 'undo' : 'yes');
  return confirmation(
    `### ${t(`moderate.all.${deed}.question`, { count, name: nameOf(userId), opponent: nameOf(opponent) })}`,
    button(t(`moderate.${deed}.yes`), yes, undone ? 'go' : 'danger'),
    t(`moderate.all.${deed}.effect`),
    t,
    customId('moderate', userId),
  );
}

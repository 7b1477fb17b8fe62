import { stampOf } from '../../../lib/snowflake.js';
import { ACCENT, button, customId, panel, row, text, type Message } from '../../../views/components.js';
import type { PastGame, Reader } from '../../../views/game-views.js';
import { localTime } from '../../../views/words.js';
import type { ModeratorAct } from '../acts.js';
import { describeGame } from './games.js';
import type { NameOf } from './member.js';

export const ACTS_PER_PAGE = 8;

/** Who did what, and when. One act more than fits says that there is a next page. `from` is the member whose page led here. */
export function actsView(
  acts: readonly (ModeratorAct & { readonly count: number })[],
  { page, from }: { readonly page: number; readonly from: string | null },
  nameOf: NameOf,
  findGame: (id: string) => PastGame | null,
  reader: Reader,
): Message {
  const { t } = reader;
  const lines = acts
    .slice(0, ACTS_PER_PAGE)
    .flatMap(({ id, moderatorId, measure, targetId, undone, count }) => {
      const game = measure === 'void' ? findGame(targetId) : null;
      const values = {
        count,
        moderator: nameOf(moderatorId),
        target: game ? describeGame(game, reader) : nameOf(targetId),
      };
      const deed = count > 1 ? 'void-all' : measure;
      return [
        undone && deed !== 'erase' ? t(`moderate.undo.${deed}`, values) : t(`moderate.act.${deed}`, values),
        `-# ${localTime(stampOf(id), 'F')}`,
      ];
    });
  const more = acts.length > ACTS_PER_PAGE;
  const turnTo = (to: number): string => customId('moderate-acts', to, from ?? '');
  return panel(
    ACCENT.quiet,
    text(`### ${t('moderate.acts')}`, ...lines, lines.length === 0 && t('moderate.acts.none')),
    text(`-# ${t('moderate.acts.hint')}`),
    (from !== null || page > 0 || more) &&
      row(
        from && button(t('page.back'), customId('moderate', from)),
        page > 0 && button(t('page.newer'), turnTo(page - 1)),
        more && button(t('page.older'), turnTo(page + 1)),
      ),
  );
}

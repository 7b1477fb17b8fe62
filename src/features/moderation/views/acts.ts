import { stampOf } from '../../../lib/snowflake.js';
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
import { paged } from '../../../views/fit/pages.js';
import type { PastGame, Reader } from '../../../views/game-views.js';
import { localTime } from '../../../views/words.js';
import type { ModeratorAct } from '../acts.js';
import { describeGame } from './games.js';
import type { NameOf } from './member.js';

/** So many are read for a press. */
export const ACTS_READ = 24;

export function firstRead(at: number): number {
  return at - (at % ACTS_READ);
}

/** Who did what, and when. One act more than ACTS_READ says that there are older ones. `from` is the member whose page led here. */
export function actsView(
  acts: readonly (ModeratorAct & { readonly count: number })[],
  { at, from }: { readonly at: number; readonly from: string | null },
  nameOf: NameOf,
  findGame: (id: string) => PastGame | null,
  reader: Reader,
): Message {
  const { t } = reader;
  const entries = acts.slice(0, ACTS_READ).map(({ id, moderatorId, measure, targetId, undone, count }) => {
    const game = measure === 'void' ? findGame(targetId) : null;
    const values = {
      count,
      moderator: nameOf(moderatorId),
      target: game ? describeGame(game, reader) : nameOf(targetId),
    };
    const deed = count > 1 ? 'void-all' : measure;
    return paragraph(
      undone && deed !== 'erase' ? t(`moderate.undo.${deed}`, values) : t(`moderate.act.${deed}`, values),
      `-# ${localTime(stampOf(id), 'F')}`,
    );
  });
  const paging = {
    entries,
    at,
    stretch: { from: firstRead(at), isLast: acts.length <= ACTS_READ },
    turnTo: (to: number) => customId('moderate-acts', to, from ?? ''),
    labels: [t('page.newer'), t('page.older')] as const,
  };
  return paged(paging, t, (lines, pager) =>
    panel(
      ACCENT.quiet,
      text(`### ${t('moderate.acts')}`, ...lines, lines.length === 0 && t('moderate.acts.none')),
      text(`-# ${t('moderate.acts.hint')}`),
      pager,
      from !== null && row(button(t('page.back'), customId('moderate', from))),
    ),
  );
}

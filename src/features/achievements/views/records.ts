import type { Writing } from '../../../discord/interactions/lines.js';
import { ACCENT, customId, dotted, panel, row, text, type Message } from '../../../views/components.js';
import { paged } from '../../../views/fit/pages.js';
import { namesAmong, relativeTime } from '../../../views/words.js';
import { boardButton, MAIN_BOARD } from '../../standings/index.js';
import { latestIn } from '../sql/milestones.js';
import { Records, type ClubRecord } from '../sql/records.js';
import { isSurveying } from '../sql/surveyor.js';

const NAME_WIDTH = 16;

/** A page of /leaderboard. */
export function recordsPage(guildId: string, at: number, { store, reader: { t, games } }: Writing): Message {
  const records = new Records(store, latestIn(guildId));
  const all = isSurveying(store, guildId) ? null : records.all();
  const holders = all?.flatMap(({ held }) => held?.userIds ?? []) ?? [];
  const nameOf = namesAmong(t, holders, (id) => store.members.nameOf(guildId, id), NAME_WIDTH);
  const entry = ({ measure: { record, kind }, held }: ClubRecord): ReturnType<typeof text> => {
    const game = games.find((it) => it.kind === kind)?.views.name(t);
    const names = held?.userIds.map(nameOf);
    return text(
      `-# ${dotted(record.name(t), game, held && relativeTime(held.time))}`,
      held && names ? dotted(`**${record.figure(t, held.value)}**`, t.and(names)) : t('records.open'),
    );
  };
  const smallPrint = all
    ? `-# ${t(records.practiceCounts ? 'records.counts.all' : 'records.counts.apart')}`
    : t('achievements.surveying');
  return paged({ entries: all ?? [], at, turnTo: (to) => customId('records', to) }, t, (shown, pager) =>
    panel(
      ACCENT.gold,
      text(`### ${dotted(t('board.title'), t('records.title'))}`),
      ...shown.map(entry),
      text(smallPrint),
      pager,
      row(boardButton(t('page.back'), MAIN_BOARD)),
    ),
  );
}

import type { Language } from '../../../language/language.js';
import { at } from '../../../lib/lists.js';
import { isPerson, type PublicRecord } from '../../../tables/record.js';
import { present } from '../../../views/components.js';
import { relativeTime } from '../../../views/words.js';
import { PAUSES_EACH, type SnapOptions } from '../rules/options.js';
import type { RaceEntry } from '../rules/types.js';
import type { News } from '../table/news.js';
import type { SnapTableView } from '../table/table-view.js';
import { fit, ROOM, smallLine } from './fit.js';
import { isCrowded } from './players.js';
import { cardText, penalty, shortName, terms } from './words.js';

/** What is told first, when several things have just happened. */
const ORDER: readonly News['type'][] = [
  'race',
  'false-call',
  'out',
  'leave',
  'no-race',
  'unstick',
  'take-back',
];

/** The two lines over the buttons: the most pressing thing to say, and in small print the next. */
export function newsLines(view: SnapTableView, t: Language): string[] {
  const [first = '', second] = sentences(view, t);
  return present([fit(first, ROOM.line), second && smallLine(second)]);
}

function sentences(view: SnapTableView, t: Language): string[] {
  const { paused, pausedBy, players, options, nextFlipper, closedCalls, pool } = view.game;
  const nameOf = (seat: number): string => shortName(t, view.seats, seat);
  const [headline, ...more] = told(view, t);
  if (view.status !== 'playing') return [headline ?? t('snap.table.final'), ...more];

  const hint = t(pool.top ? 'snap.table.pool-hint' : `snap.${options.variant}.hint`, terms(options));
  if (paused && view.awaited.length > 0)
    return [
      t('snap.paused.awaiting', { names: t.and(view.awaited.map(nameOf)) }),
      t('snap.table.all-resume'),
    ];
  if (paused)
    return [
      pausedBy === null
        ? t(`snap.paused.${paused}`)
        : t('snap.paused.by', {
            name: nameOf(pausedBy),
            used: PAUSES_EACH - at(players, pausedBy).pausesLeft,
            times: PAUSES_EACH,
          }),
      view.stopsAt === null ? hint : t('snap.table.resume-by', { when: relativeTime(view.stopsAt) }),
    ];
  if (view.waitingForDiscord) return [t('snap.table.waiting'), hint];
  if (view.teaching) return [t('snap.table.lesson'), t('snap.table.lesson-ends')];
  const refusal = view.outOfPauses !== null && t('snap.news.no-pause', { name: nameOf(view.outOfPauses) });
  if (view.countdown !== null) return [t('snap.table.ready', { count: view.countdown }), refusal || hint];

  const byHand = options.flip === 'manual' && isPerson(view.seats[nextFlipper]);
  const asks = present([
    view.pauseComing && t('snap.table.pause-coming'),
    refusal,
    byHand && t('snap.table.press-flip', { name: nameOf(nextFlipper) }),
    ...(isCrowded(view) ? view.lockedCallers.map((it) => t('snap.news.locked', { name: nameOf(it) })) : []),
    closedCalls.length > 0 && t('snap.table.closed'),
  ]);
  // The result has borrowed the pool's line.
  const isPoolCovered = options.variant === 'classic' && view.news.some(({ type }) => type === 'race');
  if (isPoolCovered && pool.top)
    more.push(`\`${cardText(pool.top, options)}\` ${t('snap.table.pool', pool)}`);
  return present([headline, ...asks, ...more, !headline && asks.length === 0 && t('snap.table.watch'), hint]);
}

function told(view: SnapTableView, t: Language): string[] {
  const { news, seats } = view;
  return ORDER.flatMap((type) => {
    const all = news.filter((entry) => entry.type === type);
    const last = all.at(-1);
    if (!last) return [];
    switch (last.type) {
      case 'race':
        return raceLine(view, last, t);
      case 'false-call':
        return present([
          all.some((it) => 'seat' in it && it.seat !== last.seat)
            ? t('snap.news.false-calls', { count: all.length })
            : t('snap.news.false-call', { name: shortName(t, seats, last.seat) }),
          isCrowded(view) && penalty(last, view.options, t),
          last.instead && t('snap.news.instead', { call: t(`snap.call.${last.instead}`) }),
          view.status === 'playing' && t('snap.news.lockout'),
        ]);
      case 'out':
      case 'leave':
        return t(`snap.news.${last.type}`, { name: shortName(t, seats, last.seat) });
      default:
        return t(`snap.news.${last.type}`);
    }
  });
}

export function raceLine(
  { options, seats }: PublicRecord<SnapOptions>,
  { winner, takers, cards }: RaceEntry,
  t: Language,
): string {
  if (options.variant === 'irish')
    return takers.length === 1
      ? t('snap.news.takes', { name: shortName(t, seats, at(takers, 0)), cards })
      : t('snap.news.share', { players: takers.length, cards });
  return winner === null
    ? t('snap.news.tie', { cards })
    : t('snap.news.wins', { name: shortName(t, seats, winner), cards });
}

import type { Language } from '../../../language/language.js';
import { at } from '../../../lib/lists.js';
import { isPerson, type PublicRecord } from '../../../tables/record.js';
import { present } from '../../../views/components.js';
import { relativeTime } from '../../../views/words.js';
import type { SnapOptions } from '../rules/options.js';
import type { RaceEntry } from '../rules/types.js';
import type { News } from '../table/news.js';
import type { SnapTableView } from '../table/table-view.js';
import { fit, ROOM, smallPrint } from './fit.js';
import { shortName, terms } from './words.js';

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
  return present([fit(first, ROOM.line), second && smallPrint(second)]);
}

function sentences(view: SnapTableView, t: Language): string[] {
  const { paused, options, nextFlipper, closedCalls, pool } = view.game;
  const [headline, ...more] = told(view, t);
  if (view.status !== 'playing') return [headline ?? t('snap.table.final'), ...more];

  const hint = t(pool.top ? 'snap.table.pool-hint' : `snap.${options.variant}.hint`, terms(options));
  if (paused)
    return [
      t(`snap.paused.${paused}`),
      view.stopsAt === null ? hint : t('snap.table.resume-by', { when: relativeTime(view.stopsAt) }),
    ];
  if (view.waitingForDiscord) return [t('snap.table.waiting'), hint];
  if (view.teaching) return [t('snap.table.lesson'), t('snap.table.lesson-ends')];
  if (view.countdown !== null) return [t('snap.table.ready', { count: view.countdown }), hint];

  const byHand = options.flip === 'manual' && isPerson(view.seats[nextFlipper]);
  const asks = present([
    byHand && t('snap.table.press-flip', { name: shortName(t, view.seats, nextFlipper) }),
    closedCalls.length > 0 && t('snap.table.closed'),
  ]);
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

import type { Language } from '../../../language/language.js';
import { at } from '../../../lib/lists.js';
import type { FalseCallEntry, RaceEntry } from '../rules/types.js';
import type { SnapTableView } from '../table/table-view.js';
import { duration, shortName } from './words.js';

/** The last thing that happened, short enough for one line on a phone. */
export function newsLine(view: SnapTableView, t: Language): string | null {
  const { news } = view;
  const race = news.find((entry) => entry.type === 'race');
  if (race) return raceLine(view, race, t);

  const last = news.at(-1);
  switch (last?.type) {
    case 'false-call': {
      const count = news.filter(({ type }) => type === 'false-call').length;
      return count > 1 ? t('snap.news.false-calls', { count }) : falseCallLine(view, last, t);
    }
    case 'out':
    case 'leave':
      return t(`snap.news.${last.type}`, { name: shortName(t, view.seats, last.seat) });
    case 'unstick':
    case 'no-race':
      return t(`snap.news.${last.type}`);
    default:
      return null;
  }
}

function raceLine(
  { options, seats }: SnapTableView,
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

function falseCallLine(
  { options, seats }: SnapTableView,
  { seat, cards }: FalseCallEntry,
  t: Language,
): string {
  const change = cards === 0 ? '' : ` ${options.variant === 'irish' ? '+' : '−'}${cards}`;
  return t('snap.news.false-call', { name: shortName(t, seats, seat) }) + change;
}

/** A seat's part in the last race: the quickest's time, and for the others the gap. */
export function raceTime({ lastRace, stragglers }: SnapTableView, seat: number, t: Language): string | null {
  const first = lastRace?.calls[0];
  if (!first) return null;
  if (first.seat === seat) return `**${duration(first.ms, t)}**`;
  const own = [...lastRace.calls, ...stragglers].find((press) => press.seat === seat);
  return own ? `+${duration(own.at - first.at, t)}` : null;
}

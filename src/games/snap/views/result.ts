import type { Language } from '../../../language/language.js';
import { at } from '../../../lib/lists.js';
import { dotted } from '../../../views/components.js';
import { countsAt } from '../rules/calls.js';
import { rankOf, ranksOf } from '../rules/cards.js';
import type { SnapOptions } from '../rules/options.js';
import type { RaceEntry } from '../rules/types.js';
import type { SnapTableView } from '../table/table-view.js';
import { fit, ROOM } from './fit.js';
import { duration, rankName, rankText } from './words.js';

/** What has just matched and by how much it was won, large. It has no suits, so nothing in it is taken for a live card. */
export function resultHeading(view: SnapTableView, t: Language): string | null {
  const race = view.news.findLast((entry) => entry.type === 'race');
  if (!race || view.game.paused) return null;
  return `## ${fit(dotted(whatMatched(race, view.options, t), margin(race, view, t)), ROOM.large)}`;
}

function whatMatched({ card, calls, cards }: RaceEntry, options: SnapOptions, t: Language): string {
  if (options.variant === 'slapjack') return rankName(rankOf(card), options, t);
  const rank = rankText(rankOf(card), options);
  if (calls[0]?.call === 'pool') return t('snap.result.pool', { rank });
  const ranks = ranksOf(options.deck);
  const wasCounted = options.variant === 'irish' && ranks[(cards - 1) % ranks.length] === rankOf(card);
  return wasCounted ? t('snap.result.count', { rank }) : `${rank} = ${rank}`;
}

/** The gap that decided, head starts counted, or else the winner's time. In Irish Snap it is the slowest who matters. */
function margin(race: RaceEntry, { options, stragglers }: SnapTableView, t: Language): string | null {
  const { calls, winner, takers } = race;
  const [first] = calls;
  if (!first) return null;
  const times = [...calls, ...stragglers].map(countsAt).sort((one, other) => one - other);
  const irish = options.variant === 'irish';
  const isDecidedByGap = times.length > 1 && (!irish || takers.includes(at(calls, calls.length - 1).seat));
  if (!isDecidedByGap) return t('snap.result.in', { time: duration(first.ms, t) });
  const decisive = irish ? calls.length - 1 : 1;
  const time = duration(at(times, decisive) - at(times, Math.max(0, decisive - 1)), t);
  const isTie = irish ? takers.length > 1 : winner === null;
  return t(isTie ? 'snap.result.apart' : 'snap.result.by', { time });
}

import type { FalseCallEntry, RaceEntry } from '../../games/snap/types.js';
import { at } from '../../lists.js';
import type { SnapSight } from '../../tables/snap-sight.js';
import { counted } from '../words.js';
import { duration, shortName } from './words.js';

/** The last thing that happened, short enough for one line on a phone. */
export function newsLine(sight: SnapSight): string | null {
  const { news } = sight;
  const race = news.find((entry) => entry.type === 'race');
  if (race) return raceLine(sight, race);

  const last = news.at(-1);
  switch (last?.type) {
    case 'false-call': {
      const callers = news.filter(({ type }) => type === 'false-call').length;
      return callers > 1 ? `❌ ${callers} false calls!` : falseCallLine(sight, last);
    }
    case 'out':
      return `💨 ${shortName(sight, last.seat)} is out`;
    case 'leave':
      return `👋 ${shortName(sight, last.seat)} left`;
    case 'unstick':
      return '🔀 Stuck! Cards dealt back';
    case 'no-race':
      return '📡 Connection lost: no race';
    default:
      return null;
  }
}

function raceLine(sight: SnapSight, { winner, takers, cards }: RaceEntry): string {
  const pile = counted(cards, 'card');
  if (sight.options.variant === 'irish')
    return takers.length === 1
      ? `🐌 **${shortName(sight, at(takers, 0))}** takes ${pile}`
      : `🐌 ${takers.length} players share ${pile}`;
  return winner === null ? `🤝 Tie! ${pile} to the pool` : `⚡ **${shortName(sight, winner)}** wins ${pile}`;
}

function falseCallLine(sight: SnapSight, { seat, cards }: FalseCallEntry): string {
  const change = cards === 0 ? '' : ` ${sight.options.variant === 'irish' ? '+' : '−'}${cards}`;
  return `❌ False call: **${shortName(sight, seat)}**${change}`;
}

/** A seat's part in the last race: the quickest's time, and for the others the gap. */
export function raceTime({ lastRace, stragglers }: SnapSight, seat: number): string | null {
  const first = lastRace?.calls[0];
  if (!first) return null;
  if (first.seat === seat) return `**${duration(first.ms)}**`;
  const own = [...lastRace.calls, ...stragglers].find((press) => press.seat === seat);
  return own ? `+${duration(own.at - first.at)}` : null;
}

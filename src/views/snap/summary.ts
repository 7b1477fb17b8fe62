import { gemsEarned } from '../../games/snap/gems.js';
import type { Variant } from '../../games/snap/options.js';
import type { Result, SnapView } from '../../games/snap/types.js';
import { at, range } from '../../lists.js';
import { isPerson, isSolo } from '../../tables/record.js';
import type { SnapSight } from '../../tables/snap-sight.js';
import { counted, gems, listed, seatName } from '../words.js';
import { snapTitle } from './lobby.js';
import { duration } from './words.js';

/** Leaves room on a phone for the cards and the gems. */
const NAME_WIDTH = 13;

const GOALS: Readonly<Record<Variant, string>> = {
  classic: 'everybody else is out',
  single: 'everybody else is out',
  irish: 'the first with no cards wins',
  slapjack: 'whoever has all the cards wins',
};

/** The lines of a game's final message. */
export function snapSummary(sight: SnapSight): string[] {
  const { view, options, seats } = sight;
  const stopped = `## ${snapTitle(options)} stopped`;
  if (!view) return [stopped];

  const score = (seat: number): number =>
    sight.ending?.standings.find((standing) => standing.seats.includes(seat))?.score ?? 0;
  const ranking = range(seats.length).sort((one, other) => score(other) - score(one));
  const practice = isSolo(sight) && ranking.some((seat) => gemsOf(sight, view, seat) > 0);
  return [
    ...(view.result ? outcome(sight, view.result) : [stopped]),
    ...ranking.flatMap((seat) => playerLines(sight, view, seat)),
    ...(practice ? ['-# With no other person at the table, these are practice gems.'] : []),
  ];
}

function outcome({ seats, options }: SnapSight, { cause, winners }: Result): string[] {
  const names = listed(winners.map((seat) => seatName(seats, seat)));
  const byCount = options.variant === 'irish' ? 'the fewest cards win' : 'the most cards win';
  const why = {
    won: GOALS[options.variant],
    time: `time is up, and ${byCount}`,
    walkover: 'everybody else left',
    counted: `only computers were left, and ${byCount}`,
    deadlock: `no match was possible any more, and ${byCount}`,
  }[cause];
  return [
    `## 🏆 ${names} ${winners.length === 1 ? 'wins' : 'share the win'}!`,
    `${snapTitle(options)}: ${why}.`,
  ];
}

function playerLines(sight: SnapSight, view: SnapView, seat: number): string[] {
  const { status, cards, racesWon, bestMs, falseCalls } = at(view.players, seat);
  const earned = gemsOf(sight, view, seat);
  const player = at(sight.seats, seat);
  const level = isPerson(player) ? '' : ` (${player.level})`;
  const held = status === 'in' ? counted(cards, 'card') : status;
  const figures = [
    `${counted(racesWon, 'race')} won`,
    ...(bestMs === null ? [] : [`best ${duration(bestMs)}`]),
    counted(falseCalls, 'false call'),
  ];
  return [
    `**${seatName(sight.seats, seat, NAME_WIDTH)}**${level} · ${held}${earned > 0 ? ` · +${gems(earned)}` : ''}`,
    `-# ${figures.join(' · ')}`,
  ];
}

function gemsOf({ seats }: SnapSight, view: SnapView, seat: number): number {
  const { races, win } = gemsEarned(view, seat);
  return isPerson(seats[seat]) ? races + win : 0;
}

import type { Language } from '../../../language/language.js';
import { at, range } from '../../../lib/lists.js';
import { isPerson, isSolo } from '../../../tables/record.js';
import { dotted, present } from '../../../views/components.js';
import { gems, seatName } from '../../../views/words.js';
import { gemsEarned } from '../rules/gems.js';
import type { SnapTableView } from '../table/table-view.js';
import { duration, variantName } from './words.js';

/** Leaves room on a phone for the cards and the gems. */
const NAME_WIDTH = 13;

/** The lines of a game's final message. */
export function snapSummary(view: SnapTableView, t: Language): string[] {
  const score = (seat: number): number =>
    view.ending?.standings.find((standing) => standing.seats.includes(seat))?.score ?? 0;
  const ranking = range(view.seats.length).sort((one, other) => score(other) - score(one));
  const practice = isSolo(view) && ranking.some((seat) => gemsOf(view, seat) > 0);
  return present([
    ...outcome(view, t),
    ...ranking.flatMap((seat) => playerLines(view, seat, t)),
    practice && `-# ${t('snap.end.practice')}`,
  ]);
}

function outcome({ seats, options, game: { result } }: SnapTableView, t: Language): string[] {
  const title = variantName(options, t);
  if (!result) return [`## ${t('ending.stopped', { game: title })}`];
  const names = t.and(result.winners.map((seat) => seatName(t, seats, seat)));
  return [
    `## 🏆 ${t('snap.end.winners', { names, count: result.winners.length })}`,
    t(`snap.end.${result.cause}`, { title, variant: options.variant }),
  ];
}

function playerLines(view: SnapTableView, seat: number, t: Language): string[] {
  const { status, cards, racesWon, bestMs, falseCalls } = at(view.game.players, seat);
  const earned = gemsOf(view, seat);
  const player = at(view.seats, seat);
  const level = isPerson(player) ? '' : ` (${t(`level.${player.level}`)})`;
  const held = status === 'in' ? t('count.cards', { count: cards }) : t(`snap.status.${status}`);
  return [
    dotted(
      `**${seatName(t, view.seats, seat, NAME_WIDTH)}**${level}`,
      held,
      earned > 0 && `+${gems(t, earned)}`,
    ),
    `-# ${dotted(t('snap.races-won', { count: racesWon }), bestMs !== null && t('snap.best', { time: duration(bestMs, t) }), t('snap.false-calls', { count: falseCalls }))}`,
  ];
}

function gemsOf({ seats, game }: SnapTableView, seat: number): number {
  const { races, win } = gemsEarned(game, seat);
  return isPerson(seats[seat]) ? races + win : 0;
}

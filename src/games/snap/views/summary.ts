import type { Language } from '../../../language/language.js';
import { at, range } from '../../../lib/lists.js';
import { isAnonymous } from '../../../standings/anonymous.js';
import { isPerson } from '../../../tables/record.js';
import { dotted, present } from '../../../views/components.js';
import { seatName } from '../../../views/words.js';
import type { SnapTableView } from '../table/table-view.js';
import { duration, variantName } from './words.js';

/** Leaves room on a phone for the cards and the gems. */
const NAME_WIDTH = 13;

/** The lines of a game's final message. */
export function snapSummary(view: SnapTableView, t: Language): string[] {
  const score = (seat: number): number =>
    view.ending?.standings.find((standing) => standing.seats.includes(seat))?.score ?? 0;
  const ranking = range(view.seats.length).sort((one, other) => score(other) - score(one));
  const {
    options,
    game: { result },
  } = view;
  // The verdict tells of a walkover, and of a game that the cards didn't decide.
  const cause =
    result &&
    view.verdict?.why === 'cards' &&
    t(`snap.end.${result.cause}`, { title: variantName(options, t), variant: options.variant });
  return present([cause, ...ranking.flatMap((seat) => playerLines(view, seat, t))]);
}

function playerLines(view: SnapTableView, seat: number, t: Language): string[] {
  const { status, cards, racesWon, bestMs, falseCalls } = at(view.game.players, seat);
  const player = at(view.seats, seat);
  if (isPerson(player) && isAnonymous(player.userId)) return [];
  const level = isPerson(player) ? '' : ` (${t(`level.${player.level}`)})`;
  const held = status === 'in' ? t('count.cards', { count: cards }) : t(`snap.status.${status}`);
  return [
    dotted(`**${seatName(t, view.seats, seat, NAME_WIDTH)}**${level}`, held),
    `-# ${dotted(t('snap.races-won', { count: racesWon }), bestMs !== null && t('snap.best', { time: duration(bestMs, t) }), t('snap.false-calls', { count: falseCalls }))}`,
  ];
}

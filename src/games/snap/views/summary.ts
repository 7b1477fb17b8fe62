import { NAME_SLOT } from '../../../art/side-name.js';
import type { Language } from '../../../language/language.js';
import { at, range } from '../../../lib/lists.js';
import { isAnonymous } from '../../../tables/anonymous.js';
import { isPerson, playerId, type PublicRecord } from '../../../tables/record.js';
import { dotted, present } from '../../../views/components.js';
import type { Summary } from '../../../views/game-views.js';
import { pictureName, plainSeatName, seatName } from '../../../views/words.js';
import { endingDrawing, type EndingSpec } from '../art/drawings.js';
import type { SnapOptions } from '../rules/options.js';
import type { Result } from '../rules/types.js';
import type { SnapTableView } from '../table/table-view.js';
import { duration, shortName, variantName } from './words.js';

/** Leaves room on a phone for the cards. */
const NAME_WIDTH = 13;
/** More players get one line each, so that the ending fits a phone's screen. */
const MOST_TOLD_IN_FULL = 3;

/** Snap's part of a game's last message. */
export function snapSummary(view: SnapTableView, t: Language): Summary {
  const { seats, winners } = view;
  const score = (seat: number): number =>
    view.ending?.standings.find((standing) => standing.seats.includes(seat))?.score ?? 0;
  const ranking = range(seats.length)
    .filter((seat) => !isAnonymous(playerId(at(seats, seat))))
    .sort(
      (one, other) =>
        Number(winners.includes(other)) - Number(winners.includes(one)) || score(other) - score(one),
    );
  const told = seats.length > MOST_TOLD_IN_FULL ? playerLine : playerLines;
  return {
    lines: present([whyOver(view, view.game.result, t), ...ranking.flatMap((seat) => told(view, seat, t))]),
    picture:
      view.game.flips > 0
        ? { drawing: endingDrawing(endingSpec(view, ranking, t)), altText: t('snap.picture.alt') }
        : undefined,
  };
}

/** Null for a walkover, and for a game that the cards didn't decide: the verdict tells of those. */
export function whyOver(
  { options, verdict }: PublicRecord<SnapOptions>,
  result: Result | null,
  t: Language,
): string | null {
  if (!result || (verdict && verdict.why !== 'cards')) return null;
  return t(`snap.end.${result.cause}`, { title: variantName(options, t), variant: options.variant });
}

function playerLines(view: SnapTableView, seat: number, t: Language): string[] {
  const { racesWon, bestMs, falseCalls } = at(view.game.players, seat);
  const player = at(view.seats, seat);
  const level = isPerson(player) ? '' : ` (${t(`level.${player.level}`)})`;
  return [
    dotted(`**${seatName(t, view.seats, seat, NAME_WIDTH)}**${level}`, held(view, seat, t)),
    `-# ${dotted(t('snap.races-won', { count: racesWon }), bestMs !== null && t('snap.best', { time: duration(bestMs, t) }), t('snap.false-calls', { count: falseCalls }))}`,
  ];
}

function playerLine(view: SnapTableView, seat: number, t: Language): string[] {
  const { racesWon, bestMs, falseCalls } = at(view.game.players, seat);
  const isSoleWinner = view.winners.length === 1 && view.winners.includes(seat);
  const figures = dotted(
    held(view, seat, t),
    t('snap.races-won.short', { count: racesWon }),
    bestMs !== null && duration(bestMs, t),
    falseCalls > 0 && t('snap.false-calls.short', { count: falseCalls }),
  );
  const line = `**${shortName(t, view.seats, seat)}** ${figures}`;
  return [isSoleWinner ? line : `-# ${line}`];
}

function held({ game }: SnapTableView, seat: number, t: Language): string {
  const { status, cards } = at(game.players, seat);
  return status === 'in' ? t('count.cards', { count: cards }) : t(`snap.status.${status}`);
}

function endingSpec(
  { seats, winners, game }: SnapTableView,
  ranking: readonly number[],
  t: Language,
): EndingSpec {
  const names = seats.map((_, seat) => plainSeatName(t, seats, seat));
  const soleWinner = winners.length === 1 && ranking.includes(at(winners, 0));
  return {
    words: {
      headline: soleWinner
        ? t('ending.wins', { names: NAME_SLOT, count: 1 })
        : t(winners.length > 1 ? 'snap.picture.shared' : 'picture.game-over'),
      cards: t('snap.picture.cards'),
      races: t('snap.picture.races'),
    },
    players: ranking.map((seat) => {
      const { status, cards, racesWon } = at(game.players, seat);
      return {
        name: pictureName(t, [at(names, seat)], seat, names),
        won: winners.includes(seat),
        cards,
        gone: status === 'in' ? null : t(`snap.status.${status}`),
        racesWon,
      };
    }),
  };
}

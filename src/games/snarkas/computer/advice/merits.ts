// What can be said for a play by itself, by counting alone.
import { at, sum } from '../../../../lib/lists.js';
import { boxOf, gemsOn } from '../../rules/box.js';
import { COPIES, DECK_SIZE, type Card } from '../../rules/cards.js';
import { isSnarkas, legalPlays } from '../../rules/plays.js';
import { contestForCards, contestForSquad } from '../../rules/race.js';
import { sideOf } from '../../rules/round.js';
import type { Play, SnarkasView } from '../../rules/types.js';
import { risksIn } from './counted.js';
import { ROBOTS, type Robot } from './reason.js';

export type Merit =
  | { readonly type: 'only-play' | 'snarkas' | 'nothing-to-collect' }
  /** On the played and taken cards. */
  | { readonly type: 'gems'; readonly gems: number }
  /** The side then has `count` of the four, and the rest can still be had. */
  | { readonly type: 'squad'; readonly robot: Robot; readonly count: number }
  /** It ends another side's chance of all four. */
  | { readonly type: 'breaks-squad'; readonly robot: Robot }
  /** It is the round's last play, and wins the `cards` that it leaves. */
  | { readonly type: 'leftovers'; readonly cards: number }
  /** Nothing that the next player might hold can clear what it leaves, which is not so of every play. */
  | { readonly type: 'safe' }
  /** The next player has to lay a card. */
  | { readonly type: 'empties-flop' }
  /** Most cards is undecided. It collects `count`, and the side then has `lead` more than its best rival. */
  | { readonly type: 'cards'; readonly count: number; readonly lead: number }
  /** It lays a card without gems, and keeps those that have these. */
  | { readonly type: 'keeps-gems'; readonly gems: number };

/** The weightiest first. There may be none. */
export function meritsOf(view: SnarkasView, play: Play): Merit[] {
  const plays = legalPlays(view);
  if (plays.length === 1) return [{ type: 'only-play' }];
  const isLast = view.stockSize + sum(view.handSizes) === 1;
  const left = view.flop.length - play.taken.length;
  const riskOf = risksIn(view);
  const isSafe = riskOf(play) === 0 && plays.some((other) => riskOf(other) > 0);
  const safe: Merit[] = isSafe ? [{ type: 'safe' }] : [];
  if (play.taken.length === 0) return [...safe, ...ofLaying(view, play, plays)];

  const won = [play.card, ...play.taken];
  const gems = gemsOn(won, boxOf(view.options));
  const merits: (Merit | false)[] = [
    isSnarkas(play, view.flop) && { type: 'snarkas' },
    gems > 0 && { type: 'gems', gems },
    ...squads(view, won),
    isLast && left > 0 && { type: 'leftovers', cards: left },
    ...(left > 0 ? safe : []),
    !isLast && mostCards(view, won.length),
    !isLast && left === 0 && { type: 'empties-flop' },
  ];
  return merits.filter((merit) => merit !== false);
}

function* ofLaying(view: SnarkasView, play: Play, plays: readonly Play[]): Generator<Merit> {
  if (plays.every(({ taken }) => taken.length === 0)) yield { type: 'nothing-to-collect' };
  const box = boxOf(view.options);
  const gems = gemsOn(view.hand, box);
  const laysGems = ({ card, taken }: Play): boolean => taken.length === 0 && gemsOn([card], box) > 0;
  if (!laysGems(play) && plays.some(laysGems)) yield { type: 'keeps-gems', gems };
}

function sideInTurn({ turn, handSizes }: SnarkasView): number {
  return sideOf(turn, handSizes.length);
}

function* squads(view: SnarkasView, won: readonly Card[]): Generator<Merit> {
  const side = sideInTurn(view);
  for (const robot of ROBOTS.filter((it) => won.includes(it))) {
    const { counts, isOpen } = contestForSquad(robot, view.sides);
    if (!isOpen) continue;
    const own = at(counts, side);
    const count = own + won.filter((card) => card === robot).length;
    if (own < sum(counts)) yield { type: 'breaks-squad', robot };
    // In the last deal the missing ones may be out of reach already.
    else if (count === COPIES || view.stockSize > 0) yield { type: 'squad', robot, count };
  }
}

function mostCards(view: SnarkasView, count: number): Merit | false {
  const side = sideInTurn(view);
  const { counts, isOpen } = contestForCards(view.sides);
  const leadBefore = at(counts, side) - Math.max(...counts.toSpliced(side, 1));
  const canWin = isOpen && leadBefore + DECK_SIZE - sum(counts) > 0;
  return canWin && { type: 'cards', count, lead: leadBefore + count };
}

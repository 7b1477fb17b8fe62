// In the last deal of two players counting gives away the other hand, so what follows a play can be told.
import { at, sum } from '../../../../lib/lists.js';
import { CARDS, without, type Card } from '../../rules/cards.js';
import { boxOf, gemsOn } from '../../rules/box.js';
import { flopAfter, formatPlay, legalPlays } from '../../rules/plays.js';
import { BONUS } from '../../rules/scoring.js';
import type { Play, SnarkasView } from '../../rules/types.js';
import { Endgame } from '../endgame.js';
import { moveOf } from '../moves.js';
import { handOf } from '../packed.js';
import { advance, finalScores, positionOf, unseenBy } from '../position.js';
import { bonusOf } from './counted.js';
import { eachOf, type Both, type Line, type LinePlay, type SolvedFact, type Weighed } from './reason.js';

const MOST_POSITIONS = 1_000_000;
/** For choosing what to tell: what a card counts for beside its gems. */
const WORTH = { card: 0.25, robot: 1 };

export function isSolvable({ stockSize, handSizes }: SnarkasView): boolean {
  return stockSize === 0 && handSizes.length === 2;
}

export function stakesOf({ options, sides }: SnarkasView): { goal: number; totals: number[] } {
  return { goal: options.goal, totals: sides.map(({ total }) => total) };
}

export function marginOf({ gems }: Line): number {
  return gems.own - gems.other;
}

export function swingOf({ better, worse }: Both<Line>): number {
  return marginOf(better) - marginOf(worse);
}

/** Null unless the position is solvable, and small enough. */
export function linesAfter(view: SnarkasView, plays: Both<Play>): Both<Line> | null {
  if (!isSolvable(view)) return null;
  const { better, worse } = eachOf(plays, (play) => lineAfter(view, play));
  return better && worse && { better, worse };
}

function lineAfter(view: SnarkasView, first: Play): Line | null {
  const { turn: own, options } = view;
  const stakes = stakesOf(view);
  let position = positionOf(view);
  let { flop } = view;
  const unseen = unseenBy(position, handOf(view.hand));
  const theirs = CARDS.flatMap((card, kind) => Array<Card>(at(unseen, kind)).fill(card));
  const hands = view.handSizes.map((_, seat) => (seat === own ? view.hand : theirs));

  /** Of equals, the first on the menu. */
  const bestPlay = (): Play | null => {
    const endgame = new Endgame(position, stakes, MOST_POSITIONS, () => false);
    let best = { play: first, worth: -Infinity };
    for (const play of legalPlays({ hand: at(hands, position.turn), flop, options })) {
      const worth = endgame.worthOf(moveOf(position, play), hands.map(handOf), best.worth);
      if (worth > best.worth) best = { play, worth };
    }
    return endgame.gaveUp ? null : best.play;
  };

  const plays: LinePlay[] = [];
  while (position.playsLeft > 0) {
    const play = plays.length === 0 ? first : bestPlay();
    if (!play) return null;
    const seat = position.turn;
    const move = moveOf(position, play);
    plays.push({ seat, card: play.card, taken: play.taken, bonus: bonusOf(position, move) });
    hands[seat] = without(at(hands, seat), [play.card]);
    flop = flopAfter(play, flop);
    position = advance(position, move);
  }
  const scores = finalScores(position);
  const [ours, others] = [own, 1 - own].map((side) => at(stakes.totals, side) + at(scores, side)) as [
    number,
    number,
  ];
  const goesOn = Math.max(ours, others) < stakes.goal || ours === others;
  return {
    plays: plays.slice(1),
    leftovers: { whose: position.lastCollector === own ? 'own' : 'other', cards: flop },
    gems: { own: at(scores, own), other: at(scores, 1 - own) },
    game: goesOn ? 'open' : ours > others ? 'won' : 'lost',
  };
}

/** Tells of the line in which the difference shows more: what the better play goes on to win, or what the worse lets the other win. */
export function solvedFact(view: SnarkasView, lines: Both<Line>): Weighed<SolvedFact> {
  const better = gainsIn(view, lines.better, lines.worse, true);
  const worse = gainsIn(view, lines.worse, lines.better, false);
  const shown = better.total > worse.total ? 'better' : 'worse';
  const { plays, leftovers } = { better, worse }[shown];
  return {
    type: 'line',
    ...lines,
    shown,
    plays,
    leftovers,
    worth: swingOf(lines),
  };
}

/** What one side collects in this line and not in the other, and how many plays lead up to the most of it. */
function gainsIn(
  view: SnarkasView,
  line: Line,
  other: Line,
  isOwn: boolean,
): { total: number; plays: number; leftovers: boolean } {
  const worthOf = (cards: readonly Card[]): number =>
    gemsOn(cards, boxOf(view.options)) +
    sum(cards.map((card) => (card === 'A' || card === 'J' ? WORTH.robot : WORTH.card)));
  const nameOf = (play: LinePlay): string => `${play.seat} ${formatPlay(play)} ${play.bonus}`;
  const gains = line.plays.map((play) => {
    const isGain = play.taken.length > 0 && (play.seat === view.turn) === isOwn;
    const isNew = !other.plays.some((it) => nameOf(it) === nameOf(play));
    const bonus = play.bonus ? BONUS[play.bonus === 'snarkas' ? 'snarkas' : 'squad'] : 0;
    return isGain && isNew ? worthOf([play.card, ...play.taken]) + bonus : 0;
  });
  const getsLeftovers = (it: Line): boolean =>
    it.leftovers.cards.length > 0 && (it.leftovers.whose === 'own') === isOwn;
  const swept = getsLeftovers(line) && !getsLeftovers(other) ? worthOf(line.leftovers.cards) : 0;
  const lastCapture = line.plays.findLastIndex(({ taken }) => taken.length > 0);
  const weights = gains.map((gain, index) => gain + (index === lastCapture ? swept : 0));
  const plays = weights.indexOf(Math.max(...weights)) + 1;
  return { total: sum(gains) + swept, plays, leftovers: swept > 0 };
}

// What comes of a play in later turns, which depends on how everybody goes on.
import { at, range, sum } from '../../../../lib/lists.js';
import { seededRandom } from '../../../../lib/random.js';
import { boxOf, gemsOn } from '../../rules/box.js';
import { COPIES } from '../../rules/cards.js';
import { sideOf } from '../../rules/round.js';
import { BONUS } from '../../rules/scoring.js';
import type { Play, SnarkasView } from '../../rules/types.js';
import { moveOf } from '../moves.js';
import { cardsIn, gemsOfKind, handOf, kindOf, robotsIn } from '../packed.js';
import { finalScores, positionOf, type Position } from '../position.js';
import { rivalShare } from './counted.js';
import { playOut, type Playout } from './playout.js';
import {
  eachOf,
  ROBOTS,
  type Both,
  type PlayedFact,
  type Robot,
  type Weighed,
  type Whose,
} from './reason.js';

const SHUFFLES = 600;
/** Two measures that are closer than this may differ by the luck of the shuffles. */
const TELLING = { chance: 0.1, gems: 0.5 };
const WHOSE: readonly Whose[] = ['own', 'other'];

type Fact = Weighed<PlayedFact>;

/** Both plays, played out on the same shuffles. */
class Trial {
  readonly side: number;
  readonly share: number;
  private readonly playouts: Both<Playout[]>;

  constructor(view: SnarkasView, plays: Both<Play>) {
    const position = positionOf(view);
    const { rules, box } = position;
    this.side = sideOf(view.turn, rules.seats);
    this.share = rivalShare(position);
    const gemCards = view.flop.map(kindOf).filter((kind) => gemsOfKind(kind, box) > 0);
    this.playouts = eachOf(plays, (play) => {
      const start = { position, hand: handOf(view.hand), first: moveOf(position, play), gemCards };
      return range(SHUFFLES).map((it) => playOut(start, seededRandom(view.turnNumber * SHUFFLES + it)));
    });
  }

  mean(measure: (playout: Playout) => number | boolean): Both {
    return eachOf(this.playouts, (all) => sum(all.map((it) => Number(measure(it)))) / SHUFFLES);
  }

  /** The lead that the better play gains, if these are the gems that `whose` side wins. */
  gain(whose: Whose, { better, worse }: Both): number {
    return whose === 'own' ? better - worse : this.share * (worse - better);
  }
}

/** Those that speak for the better play. */
export function playedFacts(view: SnarkasView, plays: Both<Play>): Fact[] {
  const trial = new Trial(view, plays);
  const { card } = plays.worse;
  const kept = trial.mean(({ won }) => at(won, kindOf(card)));
  const isKept = plays.better.card !== card && view.hand.indexOf(card) === view.hand.lastIndexOf(card);
  const facts: Fact[] = [
    ...WHOSE.flatMap((whose) => range(view.hand.length).map((turn) => snarkasSoon(trial, whose, turn + 1))),
    { type: 'keeps', card, ...kept, worth: isKept ? trial.gain('own', kept) : 0 },
    gemsInSight(trial, view),
    ...bonuses(trial),
    lastCapture(trial),
  ];
  return facts.filter(({ type, better, worse, worth }) => {
    const telling = type === 'keeps' || type === 'gems-in-sight' ? TELLING.gems : TELLING.chance;
    return worth > 0 && Math.abs(better - worse) >= telling;
  });
}

function snarkasSoon(trial: Trial, whose: Whose, turns: number): Fact {
  const chances = trial.mean(({ firstSnarkas }) => firstSnarkas[whose] <= turns);
  return {
    type: 'snarkas-soon',
    whose,
    turns,
    ...chances,
    worth: BONUS.snarkas * trial.gain(whose, chances),
  };
}

function gemsInSight(trial: Trial, { flop, hand, options }: SnarkasView): Fact {
  const got = (whose: Whose): Both => trial.mean((it) => it.gemsInSight[whose]);
  const gems = gemsOn([...flop, ...hand], boxOf(options));
  const worth = sum(WHOSE.map((whose) => trial.gain(whose, got(whose))));
  return { type: 'gems-in-sight', gems, ...got('own'), worth: trial.gain('own', got('own')) > 0 ? worth : 0 };
}

/** A bonus that changes hands counts for both sides. The fact tells of the side whose chance moves more. */
function bonuses(trial: Trial): Fact[] {
  return [...ROBOTS, 'cards' as const].map((bonus) => {
    const chances = (whose: Whose): Both =>
      trial.mean(({ end }) => {
        const holder = holderOf(bonus, end);
        return holder >= 0 && (holder === trial.side) === (whose === 'own');
      });
    const [own, other] = [trial.gain('own', chances('own')), trial.gain('other', chances('other'))];
    const whose = own >= other ? 'own' : 'other';
    const gems = bonus === 'cards' ? BONUS.mostCards : BONUS.squad;
    return { type: 'bonus', bonus, whose, ...chances(whose), worth: gems * (own + other) };
  });
}

/** The side that has a bonus at the round's end, or -1. */
function holderOf(bonus: Robot | 'cards', { piles, haul, lastCollector }: Position): number {
  const swept = piles.map((pile, side) => (side === lastCollector ? pile + haul : pile));
  return swept.findIndex((pile, side) =>
    bonus === 'cards'
      ? swept.every((other, rival) => rival === side || cardsIn(other) < cardsIn(pile))
      : robotsIn(pile, kindOf(bonus)) === COPIES,
  );
}

/** What the leftovers bring a side is what it would lose if they went to the other. */
function lastCapture(trial: Trial): Fact {
  const { side } = trial;
  const brought = (whose: Whose): Both =>
    trial.mean(({ end }) => {
      const last = end.lastCollector;
      if ((last === side) !== (whose === 'own')) return 0;
      const elsewhere = { ...end, lastCollector: last === side ? (side + 1) % end.piles.length : side };
      return at(finalScores(end), last) - at(finalScores(elsewhere), last);
    });
  const chances = trial.mean(({ end }) => end.lastCollector === side);
  const worth = chances.better > chances.worse ? sum(WHOSE.map((it) => trial.gain(it, brought(it)))) : 0;
  return { type: 'last-capture', gems: brought('own').better / (chances.better || 1), ...chances, worth };
}

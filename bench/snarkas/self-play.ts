import { counterScore } from '../../src/games/snarkas/computer/counting.js';
import { bankedLead, expectedLead, OUTPUT_GEMS } from '../../src/games/snarkas/computer/evaluate.js';
import { describe } from '../../src/games/snarkas/computer/features.js';
import { movesOf, type Move } from '../../src/games/snarkas/computer/moves.js';
import { Inputs, type Network } from '../../src/games/snarkas/computer/network.js';
import { outlookOf, type Outlook } from '../../src/games/snarkas/computer/outlook.js';
import {
  cardsIn,
  gemsIn,
  gemsOfKind,
  handOf,
  kindsIn,
  packBox,
  rankOfKind,
  withoutCard,
  type Hand,
} from '../../src/games/snarkas/computer/packed.js';
import {
  advance,
  openingPosition,
  unseenBy,
  type Position,
  type Rules,
} from '../../src/games/snarkas/computer/position.js';
import { NO_READ, observe } from '../../src/games/snarkas/computer/reading.js';
import type { Box } from '../../src/games/snarkas/rules/box.js';
import { handSize, shuffleRound } from '../../src/games/snarkas/rules/round.js';
import { at, range } from '../../src/lib/lists.js';
import { fraction, type Random } from '../../src/lib/random.js';
import type { Learner } from './learner.js';

export type Style = 'network' | 'counter' | 'grabber';

/** How much of a position's target is what really followed, rather than the next estimate: TD(λ). */
const LAMBDA = 0.6;

/** A position as one of the network's seats saw it. */
interface Moment {
  readonly position: Position;
  readonly hand: Hand;
  readonly outlook: Outlook;
  /** What the seat then gave up by exploring, which the position is not to blame for. */
  regret: number;
}

export interface PlayedRound {
  readonly end: Position;
  /** By seat. */
  readonly moments: readonly (readonly Moment[])[];
}

function grabberScore({ won, kind, box }: Move): number {
  return won === 0 ? -gemsOfKind(kind, box) - rankOfKind(kind) / 100 : gemsIn(won) + cardsIn(won) / 100;
}

/** Plays one round without search. With the chance `exploration`, the network makes any move at all. */
export function playRound(
  network: Network,
  rules: Rules,
  box: Box,
  styles: readonly Style[],
  exploration: number,
  random: Random,
): PlayedRound {
  const { dealer, flop, stock } = shuffleRound(box, random.int(rules.seats), random);
  const undealt = [...stock];
  const moments = styles.map((): Moment[] => []);
  const reads = styles.map(() => NO_READ);
  let hands = styles.map(() => 0);
  let position = openingPosition(rules, packBox(box), flop, (dealer + 1) % rules.seats);

  const remember = (): void => {
    for (const [seat, hand] of hands.entries())
      if (styles[seat] === 'network')
        at(moments, seat).push({
          position,
          hand,
          outlook: outlookOf(position, seat, hand, reads),
          regret: 0,
        });
  };

  while (position.playsLeft > 0) {
    const { turn } = position;
    remember();
    if (hands[turn] === 0) {
      hands = range(rules.seats).map(() => handOf(undealt.splice(0, handSize(rules.seats))));
      remember();
    }
    const hand = at(hands, turn);
    const moves = movesOf(position, kindsIn(hand), rules.mustCapture);
    const moment = at(moments, turn).at(-1);
    const unseen = unseenBy(position, hand);
    const scores = moves.map((move) => {
      if (moment)
        return expectedLead(network, advance(position, move), withoutCard(hand, move.kind), moment.outlook);
      return styles[turn] === 'counter' ? counterScore(position, move, unseen) : grabberScore(move);
    });
    const best = Math.max(...scores);
    const choice = moment && fraction(random) < exploration ? random.int(moves.length) : scores.indexOf(best);
    if (moment) moment.regret = best - at(scores, choice);

    const move = at(moves, choice);
    if (styles.some((style, seat) => style === 'network' && seat !== turn))
      reads[turn] = observe(at(reads, turn), position, move);
    hands[turn] = withoutCard(hand, move.kind);
    position = advance(position, move);
  }
  return { end: position, moments };
}

const inputs = new Inputs();

export function learnFrom(learner: Learner, { end, moments }: PlayedRound): void {
  for (const [seat, seen] of moments.entries()) {
    let target = bankedLead(end, seat);
    for (const { position, hand, outlook, regret } of seen.toReversed()) {
      const banked = bankedLead(position, seat);
      describe(inputs, position, hand, outlook);
      learner.learn(inputs, (output) => {
        const wanted = target + regret;
        target = LAMBDA * wanted + (1 - LAMBDA) * (banked + OUTPUT_GEMS * output);
        return (wanted - banked) / OUTPUT_GEMS;
      });
    }
  }
}

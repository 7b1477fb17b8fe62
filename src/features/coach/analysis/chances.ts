// Each side's chance of winning the game, at every step of it. No step's chances depend on a later step.
import { expectedLead } from '../../../games/snarkas/computer/evaluate.js';
import { moveOf, movesOf, type Move } from '../../../games/snarkas/computer/moves.js';
import { outlookOf } from '../../../games/snarkas/computer/outlook.js';
import { handOf, kindsIn, packBox, withoutCard } from '../../../games/snarkas/computer/packed.js';
import { advance, bankedGems, positionOf, type Position } from '../../../games/snarkas/computer/position.js';
import { richnessOf, type Richness } from '../../../games/snarkas/computer/richness.js';
import { networkFor } from '../../../games/snarkas/computer/weights/index.js';
import { boxOf } from '../../../games/snarkas/rules/box.js';
import { snarkas } from '../../../games/snarkas/rules/game.js';
import { handsAreEmpty, PLAYS_PER_ROUND, sideOf } from '../../../games/snarkas/rules/round.js';
import { ONE_ROUND } from '../../../games/snarkas/rules/scoring.js';
import type { Play, SnarkasState } from '../../../games/snarkas/rules/types.js';
import { at, range, sum } from '../../../lib/lists.js';

/** Fitted by maximum likelihood, to 1,500 two-player games on the usual box among the levels and random play, on other seeds than the benchmark's. */
const FIT = {
  /** How far luck moves a lead, in gems; it grows with the root of the plays to come. */
  swing: 1.37,
  /** What the leading side scores in a round, and how unsure that is. */
  roundGems: 38.6,
  roundSpread: 3.8,
  /** A side that has been wasting gems goes on doing so: this share of its rate, once it has shown it for a while. */
  habit: 0.78,
  habitPlays: 13,
};
const ROUNDS_AHEAD = 8;

/** What the chances at one step follow from. All lists are by side, in gems. */
interface Signs {
  /** The total, and what is already certain in this round. */
  readonly banked: readonly number[];
  /** What the rest of the round should add, above the average side. */
  readonly promised: readonly number[];
  /** What its plays so far gave up against the network's choice. */
  readonly wasted: readonly number[];
  readonly playsMade: number;
  readonly playsLeft: number;
  readonly goal: number;
}

/** By step of `replaySteps`, then by side. */
export default function winningChances(steps: readonly SnarkasState[]): number[][] {
  const richness = richnessOf(packBox(boxOf(at(steps, 0).options)));
  return signsOf(steps).map((signs, step) => {
    const { winners, sides } = at(steps, step);
    if (!winners) return chancesFrom(signs, richness);
    const won = sides.map(({ seats }) => Number(seats.some((seat) => winners.includes(seat))));
    return won.map((it) => it / sum(won));
  });
}

function signsOf(steps: readonly SnarkasState[]): Signs[] {
  let wasted = at(steps, 0).sides.map(() => 0);
  return steps.map((state, step) => {
    const play = state.plays.at(-1);
    if (play) {
      const side = sideOf(play.seat, state.hands.length);
      wasted = wasted.with(side, at(wasted, side) + wasteOf(at(steps, step - 1), play));
    }
    const known = { wasted, playsMade: state.turnNumber, goal: state.options.goal };
    const totals = state.sides.map(({ total }) => total);
    if (handsAreEmpty(state))
      return { ...known, banked: totals, promised: totals.map(() => 0), playsLeft: 0 };
    const position = positionOf(snarkas.view(state, null));
    const inRound = position.piles.map(bankedGems);
    const count = inRound.length;
    const promised = state.sides.map(({ seats }, side) => {
      const lead = sum(seats.map((seat) => leadAfter(state, position, seat))) / seats.length;
      return (lead * (count - 1)) / count - (at(inRound, side) - sum(inRound) / count);
    });
    const banked = totals.map((total, side) => total + at(inRound, side));
    return { ...known, banked, promised, playsLeft: position.playsLeft };
  });
}

function chancesFrom(
  { banked, promised, wasted, playsMade, playsLeft, goal }: Signs,
  { extraGems, swing }: Richness,
): number[] {
  const roundGems = FIT.roundGems + extraGems;
  const top = Math.max(...banked) + (roundGems * playsLeft) / PLAYS_PER_ROUND;
  // Between rounds of a game that isn't over, one more is certain.
  const further = range(ROUNDS_AHEAD).map((round) => {
    if (round === 0 && playsLeft === 0) return 1;
    if (goal === ONE_ROUND) return 0;
    return 1 / (1 + Math.exp((top + round * roundGems - goal) / FIT.roundSpread));
  });
  const toCome = playsLeft + PLAYS_PER_ROUND * sum(further);
  const strengths = banked.map((gems, side) => {
    const toWaste = (FIT.habit * at(wasted, side) * toCome) / (playsMade + FIT.habitPlays);
    return (gems + at(promised, side) - toWaste) / (FIT.swing * swing * Math.sqrt(toCome));
  });
  const odds = strengths.map((strength) => Math.exp(strength - Math.max(...strengths)));
  return odds.map((it) => it / sum(odds));
}

/** The lead that `seat` expects of the round, now or after its `move`. */
function leadAfter(state: SnarkasState, position: Position, seat: number, move?: Move): number {
  const network = networkFor(position);
  const hand = handOf(at(state.hands, seat));
  const outlook = outlookOf(position, seat, hand, []);
  return move
    ? expectedLead(network, advance(position, move), withoutCard(hand, move.kind), outlook)
    : expectedLead(network, position, hand, outlook);
}

function wasteOf(before: SnarkasState, play: Play): number {
  const { turn } = before;
  const position = positionOf(snarkas.view(before, null));
  const moves = movesOf(position, kindsIn(handOf(at(before.hands, turn))), position.rules.mustCapture);
  const best = Math.max(...moves.map((move) => leadAfter(before, position, turn, move)));
  return Math.max(0, best - leadAfter(before, position, turn, moveOf(position, play)));
}

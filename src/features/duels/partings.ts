// Where two rounds on the same cards went different ways.
import { isDeepStrictEqual } from 'node:util';
import type { Card } from '../../games/snarkas/rules/cards.js';
import { standings } from '../../games/snarkas/rules/results.js';
import { handSize, PLAYS_PER_ROUND } from '../../games/snarkas/rules/round.js';
import type { MadePlay, SnarkasState } from '../../games/snarkas/rules/types.js';
import { PERSON_SEAT } from '../../games/snarkas/seeded-round/round.js';
import { at, range } from '../../lib/lists.js';

/** A round's state after its deal, and after each play. */
export type Steps = readonly SnarkasState[];

/** A turn at which both had the same Flop and hands, and chose differently. */
export interface Parting {
  /** Which of the person's turns it was, from 1. */
  readonly turn: number;
  readonly flop: readonly Card[];
  readonly hand: readonly Card[];
  /** By round. */
  readonly choices: readonly Choice[];
}

interface Choice {
  /** The person's, and the reply if there was one. */
  readonly plays: readonly MadePlay[];
  /** What their score gained from here to the next parting, or to the end. */
  readonly gain: number;
}

/** Rounds that have parted can meet again, as when both clear the Flop, and then part anew. */
export function partingsOf(one: Steps, other: Steps): Parting[] {
  const position = ({ flop, hands }: SnarkasState): unknown => [flop, hands];
  const parted = one.slice(0, -1).flatMap((state, step) => {
    const hadOneChoice =
      state.turn === PERSON_SEAT && isDeepStrictEqual(position(state), position(at(other, step)));
    return hadOneChoice && !isDeepStrictEqual(playAt(one, step), playAt(other, step)) ? step : [];
  });
  return parted.map((step, index) => {
    const { flop, hands } = at(one, step);
    const until = parted[index + 1] ?? one.length - 1;
    const choices = [one, other].map((steps) => ({
      plays: at(steps, steps.length - 1).plays.slice(step, step + 2),
      gain: scoreAt(steps, until) - scoreAt(steps, step),
    }));
    return { turn: Math.floor(step / 2) + 1, flop, hand: at(hands, PERSON_SEAT), choices };
  });
}

/** What a round's score gained in each of its deals. The last has the bonuses. */
export function gainsByDeal(steps: Steps): number[] {
  const length = 2 * handSize(2);
  return range(PLAYS_PER_ROUND / length).map(
    (deal) => scoreAt(steps, (deal + 1) * length) - scoreAt(steps, deal * length),
  );
}

function playAt(steps: Steps, step: number): MadePlay {
  return at(at(steps, step + 1).plays, step);
}

function scoreAt(steps: Steps, step: number): number {
  const sides = standings(at(steps, step));
  return at(sides, PERSON_SEAT).score - at(sides, 1 - PERSON_SEAT).score;
}

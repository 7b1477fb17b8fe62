// Measures again what the coach says happens when two plays are played out.
import type { Both, PlayedFact } from '../../../src/games/snarkas/computer/advice/reason.js';
import { boxOf } from '../../../src/games/snarkas/rules/box.js';
import type { Card } from '../../../src/games/snarkas/rules/cards.js';
import { sideOf } from '../../../src/games/snarkas/rules/round.js';
import { scoreRound } from '../../../src/games/snarkas/rules/scoring.js';
import type { Play, SideScore, SnarkasState } from '../../../src/games/snarkas/rules/types.js';
import { at, range, sum } from '../../../src/lib/lists.js';
import { seededRandom } from '../../../src/lib/random.js';
import { gemsAmong, rivalWeight, sideInTurn } from './counting.js';
import { Simulator, type Round } from './simulating.js';

/** A figure that looks wrong on the first sample is measured again on the second. */
const SHUFFLES = [300, 3000];
/** How far a figure may be off: 4.5 standard errors of a sample of 600, which is 9 points for an even chance. */
const LEEWAY = 4.5 / Math.sqrt(600);

interface Reading {
  /** What the fact gives a figure for. */
  readonly figure: number;
  /** The gems of lead that come of it. */
  readonly lead: number;
  /** For the last capture: what the leftovers brought. */
  readonly brought?: number;
}

const mean = (numbers: readonly number[]): number => sum(numbers) / numbers.length;

export function checkPlayed(
  state: SnarkasState,
  plays: Both<Play>,
  fact: PlayedFact,
): { faults: string[]; worth: number } {
  const simulator = new Simulator(state);
  const isSoon = fact.type === 'snarkas-soon' || fact.type === 'keeps';
  const most = isSoon ? 1 + at(state.hands, state.turn).length * state.hands.length : Infinity;
  let found = { faults: [] as string[], worth: 0 };
  for (const shuffles of SHUFFLES) {
    const [better, worse] = [plays.better, plays.worse].map((play) =>
      range(shuffles).map((it) =>
        read(state, fact, simulator.playOut(play, seededRandom(2 ** 31 + it), most)),
      ),
    ) as [Reading[], Reading[]];
    const figures = (readings: Reading[]): number[] => readings.map(({ figure }) => figure);
    const gap = mean(figures(better)) - mean(figures(worse));
    const wanted = 'whose' in fact && fact.whose === 'other' ? -1 : 1;
    const brought = better.flatMap((it) => it.brought ?? []);
    const faults = [
      isOff(fact.better, figures(better)) &&
        `${fact.better} after the better play is ${mean(figures(better))}`,
      isOff(fact.worse, figures(worse)) && `${fact.worse} after the worse play is ${mean(figures(worse))}`,
      (gap * wanted <= 0 || (fact.better - fact.worse) * wanted <= 0) && 'it does not favour the better play',
      fact.type === 'last-capture' &&
        isOff(fact.gems, brought, Math.sqrt(shuffles / brought.length)) &&
        `the leftovers bring ${mean(brought)}`,
    ].filter((fault) => fault !== false);
    found = { faults, worth: mean(better.map(({ lead }) => lead)) - mean(worse.map(({ lead }) => lead)) };
    if (faults.length === 0) break;
  }
  return found;
}

/** `scarcity` widens the leeway for what is measured on only some of the shuffles. */
function isOff(said: number, sample: readonly number[], scarcity = 1): boolean {
  const found = mean(sample);
  const spread = Math.sqrt(mean(sample.map((it) => (it - found) ** 2)));
  return !(Math.abs(said - found) <= LEEWAY * scarcity * spread + 0.01);
}

function read(state: SnarkasState, fact: PlayedFact, round: Round): Reading {
  const own = sideInTurn(state);
  const seats = state.hands.length;
  const weightOf = (side: number): number => (side === own ? 1 : -rivalWeight(state));
  const isMeant = (side: number): boolean => (side === own) === ('whose' in fact && fact.whose === 'own');
  switch (fact.type) {
    case 'snarkas-soon': {
      const soon = round.plays.slice(1, 1 + fact.turns * seats);
      const first = soon.find(({ seat, snarkas }) => snarkas && isMeant(sideOf(seat, seats)));
      return first ? { figure: 1, lead: 10 * weightOf(sideOf(first.seat, seats)) } : { figure: 0, lead: 0 };
    }
    case 'keeps': {
      const gems =
        round.plays.find(({ seat, card }) => seat === state.turn && card === fact.card)?.gems ?? NaN;
      return { figure: gems, lead: gems };
    }
    case 'gems-in-sight': {
      const bySide = gemsInSight(state, round);
      return { figure: at(bySide, own), lead: sum(bySide.map((gems, side) => gems * weightOf(side))) };
    }
    case 'bonus': {
      const part = ({ A: 'asters', J: 'jolts', cards: 'mostCards' } as const)[fact.bonus];
      const bySide = scores(state, round, round.lastSide).map((score) => score[part]);
      const figure = Number(bySide.some((gems, side) => gems > 0 && isMeant(side)));
      return { figure, lead: sum(bySide.map((gems, side) => gems * weightOf(side))) };
    }
    case 'last-capture': {
      const { lastSide } = round;
      const gemsIf = (sweeper: number): number => at(scores(state, round, sweeper), lastSide).gems;
      const brought = gemsIf(lastSide) - gemsIf(lastSide === own ? (own + 1) % state.sides.length : own);
      return {
        figure: Number(lastSide === own),
        lead: brought * weightOf(lastSide),
        ...(lastSide === own && { brought }),
      };
    }
  }
}

function scores({ options }: SnarkasState, { sides, leftovers }: Round, sweeper: number): SideScore[] {
  const swept = sides.map((side, index) =>
    index === sweeper ? { ...side, collected: [...side.collected, ...leftovers] } : side,
  );
  return scoreRound(swept, boxOf(options));
}

/** By side, who ends with the gems that were on the Flop and in the hand. */
function gemsInSight(state: SnarkasState, { plays, lastSide }: Round): number[] {
  const bySide = state.sides.map(() => 0);
  const credit = (side: number, cards: readonly Card[]): number =>
    (bySide[side] = at(bySide, side) + gemsAmong(state, cards));
  const lying = [...state.flop];
  let inHand = at(state.hands, state.turn).length;
  for (const { seat, card, taken } of plays) {
    const side = sideOf(seat, state.hands.length);
    for (const it of taken) if (lying.includes(it)) credit(side, lying.splice(lying.indexOf(it), 1));
    if (seat !== state.turn || inHand-- <= 0) continue;
    if (taken.length > 0) credit(side, [card]);
    else lying.push(card);
  }
  credit(lastSide, lying);
  return bySide;
}

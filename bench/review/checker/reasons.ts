// Tests a reason against its position, and puts a worth of its own on it. The worths that the coach gives are not read.
import type {
  Both,
  Fact,
  Line,
  Reason,
  SolvedFact,
} from '../../../src/games/snarkas/computer/advice/reason.js';
import { rankOf } from '../../../src/games/snarkas/rules/cards.js';
import { flopAfter, formatPlay, isSnarkas } from '../../../src/games/snarkas/rules/plays.js';
import { checkPlay, makePlay } from '../../../src/games/snarkas/rules/round.js';
import type { Play, SnarkasState } from '../../../src/games/snarkas/rules/types.js';
import { at, sum } from '../../../src/lib/lists.js';
import { copies, gemsAmong, playsOf, rivalWeight, squadsCompleted, threat, winnings } from './counting.js';
import { checkPlayed } from './played.js';
import { endsIn, resultOf } from './solving.js';

export interface Finding {
  readonly faults: string[];
  /** In gems of lead. */
  readonly worth: number;
}

/** Each claim is whether it holds, and what is wrong if it doesn't. */
export function faultsOf(...claims: [holds: boolean, fault: string][]): string[] {
  return claims.flatMap(([holds, fault]) => (holds ? [] : fault));
}

export const isSame = (a: number, b: number): boolean => Math.abs(a - b) < 1e-9;
const both = <T>({ better, worse }: Both<Play>, measure: (play: Play) => T): Both<T> => ({
  better: measure(better),
  worse: measure(worse),
});
const agree = (said: Both, found: Both): [boolean, string] => [
  isSame(said.better, found.better) && isSame(said.worse, found.worse),
  `counting gives ${found.better} and ${found.worse}`,
];

/** `best` is the worth of its weightiest fact alone. */
export function checkReason(state: SnarkasState, reason: Reason): Finding & { readonly best: number } {
  const { facts } = reason;
  const legal = playsOf(state).map(formatPlay);
  const [better, worse] = [formatPlay(reason.better), formatPlay(reason.worse)];
  if (!legal.includes(better) || !legal.includes(worse) || better === worse)
    return { faults: [`${better} and ${worse} are not two legal plays`], worth: 0, best: 0 };

  const findings = facts.map((fact) => checkFact(state, reason, fact));
  const worths = findings.map(({ worth }) => worth);
  const best = Math.max(0, ...worths);
  const namesLine = facts.length === 0 || facts.some(({ type }) => type === 'line');
  const faults = [
    ...findings.flatMap((it, index) => it.faults.map((fault) => `${at(facts, index).type}: ${fault}`)),
    ...faultsOf([namesLine || !isSolved(state), 'in the last deal it names no line']),
  ];
  const [first, second, ...more] = facts;
  const addUp = first && second && more.length === 0 && areApart(first, second) && areApart(second, first);
  return { faults, worth: addUp ? sum(worths) : best, best };
}

const isSolved = ({ stock, hands }: SnarkasState): boolean => stock.length === 0 && hands.length === 2;

/** False if some gem that the first counts may be one that the second does. */
function areApart(first: Fact, second: Fact): boolean {
  const isAmong = (...types: Fact['type'][]): boolean => types.includes(second.type);
  const isSquad = second.type === 'bonus' && second.bonus !== 'cards';
  const snarkasOf = second.type === 'snarkas-soon' && second.whose;
  switch (first.type) {
    case 'line':
      return false;
    case 'last-capture':
      return isAmong('snarkas-soon');
    case 'gems-in-sight':
      return isAmong('snarkas-soon', 'bonus');
    case 'keeps':
      return !isAmong('keeps', 'wins') && !isSquad && snarkasOf !== 'own';
    case 'offers':
      return !isAmong('offers', 'risk') && !isSquad && snarkasOf !== 'other';
    case 'risk':
      return !isAmong('risk') && snarkasOf !== 'other';
    case 'wins':
      return (
        !isAmong('wins') &&
        !(isSquad && second.bonus === first.by) &&
        !(first.by === 'snarkas' && snarkasOf === 'own')
      );
    case 'snarkas-soon':
      return snarkasOf !== first.whose;
    case 'bonus':
      return second.type !== 'bonus' || second.bonus !== first.bonus;
  }
}

function checkFact(state: SnarkasState, plays: Both<Play>, fact: Fact): Finding {
  const hand = at(state.hands, state.turn);
  switch (fact.type) {
    case 'wins': {
      const gems = both(plays, (play) => winnings(state, play));
      const { by } = fact;
      const bonus = both(plays, (play) =>
        by === 'snarkas' ? isSnarkas(play, state.flop) : squadsCompleted(state, play).some((it) => it === by),
      );
      const faults = faultsOf(
        agree(fact, gems),
        [gems.better > gems.worse, 'the better play wins no more'],
        [by === 'cards' || (bonus.better && !bonus.worse), 'that bonus does not tell them apart'],
      );
      return { faults, worth: gems.better - gems.worse };
    }
    case 'risk': {
      const threats = both(plays, (play) => threat(state, play));
      const chances = { better: threats.better.chance, worse: threats.worse.chance };
      const stakes = both(plays, (play) => 10 + gemsAmong(state, flopAfter(play, state.flop)));
      const ranks = [...new Set(threats.worse.cards.map(rankOf))];
      const faults = faultsOf(
        agree(fact, chances),
        [chances.worse > chances.better, 'the better play risks no less'],
        [fact.ranks.join() === ranks.join(), `the cards that clear are ${ranks.join()}`],
        [fact.gems === stakes.worse, `${stakes.worse} gems are at stake`],
      );
      return {
        faults,
        worth: rivalWeight(state) * (chances.worse * stakes.worse - chances.better * stakes.better),
      };
    }
    case 'offers': {
      const chances = both(
        plays,
        (play) => threat(state, play, (next, reply) => winnings(next, reply) >= fact.gems).chance,
      );
      const faults = faultsOf(agree(fact, chances), [
        chances.worse > chances.better,
        'the better play offers no less',
      ]);
      return { faults, worth: rivalWeight(state) * fact.gems * (chances.worse - chances.better) };
    }
    case 'line':
      return checkLines(state, plays, fact);
    case 'keeps':
      if (fact.card !== plays.worse.card || fact.card === plays.better.card || copies(hand, fact.card) !== 1)
        return { faults: ['it is not kept by the better play alone'], worth: 0 };
      return checkPlayed(state, plays, fact);
    case 'gems-in-sight':
      if (fact.gems !== gemsAmong(state, [...state.flop, ...hand]))
        return { faults: ['other gems are in sight'], worth: 0 };
      return checkPlayed(state, plays, fact);
    case 'snarkas-soon':
    case 'bonus':
    case 'last-capture':
      return checkPlayed(state, plays, fact);
    default:
      return { faults: ['it is no known kind of fact'], worth: 0 };
  }
}

function checkLines(state: SnarkasState, plays: Both<Play>, fact: SolvedFact): Finding {
  if (!isSolved(state)) return { faults: ['the other hand is not known'], worth: 0 };
  const better = followLine(state, plays.better, fact.better);
  const worse = followLine(state, plays.worse, fact.worse);
  const shown = fact[fact.shown];
  const faults = faultsOf(
    [better.result > worse.result, 'the better line ends no better'],
    [fact.plays <= shown.plays.length, 'it tells more plays than there are'],
    [!fact.leftovers || shown.leftovers.cards.length > 0, 'there are no leftovers'],
  );
  return { faults: [...better.faults, ...worse.faults, ...faults], worth: better.worth - worse.worth };
}

function followLine(start: SnarkasState, first: Play, line: Line): Finding & { readonly result: number } {
  const seat = start.turn;
  let state = makePlay(start, first);
  const visited = [state];
  for (const play of line.plays) {
    const legal = checkPlay(state, play.seat, formatPlay(play));
    if (
      'refused' in legal ||
      (isSnarkas(legal, state.flop) ? 'snarkas' : (squadsCompleted(state, legal)[0] ?? null)) !== play.bonus
    )
      return { faults: [`${formatPlay(play)} is impossible`], worth: 0, result: 0 };
    visited.push((state = makePlay(state, legal)));
  }
  const round = state.rounds[start.rounds.length];
  if (!round) return { faults: ['the line stops short'], worth: 0, result: 0 };
  const [own, other] = [at(round.scores, seat).gems, at(round.scores, 1 - seat).gems];
  const result = resultOf(state, seat);
  const game = state.winners ? (state.winners.includes(seat) ? 'won' : 'lost') : 'open';
  const faults = faultsOf(
    [own === line.gems.own && other === line.gems.other, `the round ends ${own}–${other}`],
    [game === line.game, `the game is ${game}`],
    [(round.leftovers.seat === seat) === (line.leftovers.whose === 'own'), 'the other side collects last'],
    [round.leftovers.cards.join() === line.leftovers.cards.join(), 'other cards are left over'],
    [visited.every((it) => endsIn(it, seat, result)), 'somebody could play better'],
  );
  return { faults, worth: own - other, result };
}

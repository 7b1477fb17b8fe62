// Chooses the facts that explain why one play is better than another.
import { sum } from '../../../../lib/lists.js';
import type { SnarkasView } from '../../rules/types.js';
import { countedFacts } from './counted.js';
import { linesAfter, solvedFact } from './line.js';
import { playedFacts } from './played.js';
import type { Contrast, Fact, Reason, Robot } from './reason.js';

/** Shares of the cost. Less than `least` is no reason, and past `ample` a simpler reason is better than a fuller one. */
const COVER = { least: 0.5, ample: 0.8 };
/** In gems. */
const LEAST_WORTH = 0.4;
/** What makes a reason harder to follow, as shares of the cost. */
const EFFORT = { fact: 0.1, playedOut: 0.03, turn: 0.01 };

/** `most` is the number of facts that there is room for. */
export function explain(view: SnarkasView, contrast: Contrast, most: 1 | 2 = 2): Reason {
  const { cost } = contrast;
  const counted = countedFacts(view, contrast);
  const covers = ({ worth }: Fact): boolean => worth >= COVER.least * cost;

  const lines = linesAfter(view, contrast);
  if (lines) {
    const line = solvedFact(view, lines);
    const atOnce = counted.filter((it) => it.type === 'wins' && covers(it) && most > 1);
    const tells = (line.worth > 0 && covers(line)) || lines.better.game !== lines.worse.game;
    return { ...contrast, facts: tells ? [...atOnce, line] : [] };
  }
  const isPlain = counted.some(({ worth }) => worth >= Math.max(COVER.ample * cost, LEAST_WORTH));
  const found = isPlain ? counted : [...counted, ...playedFacts(view, contrast)];
  return { ...contrast, facts: clearest(found, cost, most) };
}

/** The thinker's job. */
export default function explainJob({ view, contrast }: { view: SnarkasView; contrast: Contrast }): Reason {
  return explain(view, contrast);
}

function clearest(found: readonly Fact[], cost: number, most: number): Fact[] {
  const facts = found.filter(({ worth }) => worth >= LEAST_WORTH).sort((a, b) => b.worth - a.worth);
  const pairs = facts.flatMap((first, index) =>
    facts
      .slice(index + 1)
      .flatMap((second) => (most > 1 && !overlap(first, second) ? [[first, second]] : [])),
  );
  const cover = (reason: Fact[]): number =>
    sum(reason.map(({ worth }) => worth)) / Math.max(cost, LEAST_WORTH);
  const merit = (reason: Fact[]): number => Math.min(COVER.ample, cover(reason)) - sum(reason.map(effortOf));
  const [best = []] = [...facts.map((fact) => [fact]), ...pairs]
    .filter((reason) => cover(reason) >= COVER.least)
    .sort((a, b) => merit(b) - merit(a));
  return best;
}

function effortOf(fact: Fact): number {
  const isCounted = fact.type === 'wins' || fact.type === 'risk' || fact.type === 'offers';
  return EFFORT.fact + (isCounted ? 0 : EFFORT.playedOut) + ('turns' in fact ? EFFORT.turn * fact.turns : 0);
}

/** Whether they may count the same gems, so that their worths don't add up. */
function overlap(first: Fact, second: Fact): boolean {
  return sourcesOf(first).some((source) => sourcesOf(second).includes(source));
}

type Source = `${'own' | 'other'} ${'gems' | 'snarkas'}` | Robot | 'cards';

function sourcesOf(fact: Fact): Source[] {
  switch (fact.type) {
    case 'wins':
      return fact.by === 'cards'
        ? ['own gems']
        : ['own gems', fact.by === 'snarkas' ? 'own snarkas' : fact.by];
    case 'risk':
      return ['other gems', 'other snarkas'];
    case 'offers':
      return ['other gems', 'other snarkas', 'A', 'J'];
    case 'snarkas-soon':
      return [`${fact.whose} snarkas`];
    case 'keeps':
      return ['own gems', 'own snarkas', 'A', 'J'];
    case 'gems-in-sight':
      return ['own gems', 'other gems'];
    case 'bonus':
      return [fact.bonus];
    default:
      return ['own gems', 'other gems', 'A', 'J', 'cards'];
  }
}

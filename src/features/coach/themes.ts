import type { Fact, Reason, SolvedFact } from '../../games/snarkas/computer/advice/reason.js';
import { isZap } from '../../games/snarkas/rules/cards.js';
import type { Theme } from '../puzzles/index.js';

/** The puzzles that train what a mistake overlooked, if any do. */
export function themeOf({ better, worse, facts: [fact] }: Reason): Theme | null {
  const theme = fact ? themeOfFact(fact) : null;
  const missesSnarkas = fact?.type === 'wins' && fact.by === 'snarkas';
  return isZap(worse.card) !== isZap(better.card) && !missesSnarkas ? 'zap' : theme;
}

function themeOfFact(fact: Fact): Theme | null {
  switch (fact.type) {
    case 'wins':
      return fact.by === 'cards' ? null : fact.by === 'snarkas' ? 'sweep' : 'squad';
    case 'risk':
      return 'trap';
    case 'snarkas-soon':
      return fact.whose === 'own' ? 'sweep' : 'trap';
    case 'bonus':
      return fact.bonus === 'cards' ? null : 'squad';
    case 'last-capture':
      return 'last-capture';
    case 'line':
      return themeOfLine(fact);
    default:
      return null;
  }
}

function themeOfLine(fact: SolvedFact): Theme | null {
  const key = fact[fact.shown].plays[fact.plays - 1];
  if (key?.bonus === 'snarkas') return fact.shown === 'better' ? 'sweep' : 'trap';
  if (key?.bonus) return 'squad';
  return fact.leftovers ? 'last-capture' : null;
}

import { choosePlay } from '../../games/snarkas/computer/choose.js';
import { greedyPlay } from '../../games/snarkas/computer/easy.js';
import { snarkas } from '../../games/snarkas/rules/game.js';
import { handsAreEmpty, makePlay } from '../../games/snarkas/rules/round.js';
import type { Play, SnarkasOptions, SnarkasState, SnarkasView } from '../../games/snarkas/rules/types.js';
import { finalLead } from '../../games/snarkas/seeded-round/leads.js';
import { dealFrom, OPPONENT, PERSON_SEAT } from '../../games/snarkas/seeded-round/round.js';
import type { Random } from '../../lib/random.js';
import { newKey } from '../../lib/secure-random.js';

export interface DailyDeal {
  /** A secret until the day turns. */
  readonly seed: string;
  /** Missing until it has been worked out. */
  readonly par?: number;
}

/** Skill shows where counting cards scores at least a SNARKAS more than grabbing the most gems does. */
const SKILL_MARGIN = 10;

type Strategy = (view: SnarkasView) => Play;

/** Shuffles until skill shows, which it does in most deals. Neither strategy searches, so this takes milliseconds. */
export function chooseDeal(random: Random, options: SnarkasOptions): DailyDeal {
  const counting: Strategy = (view) => choosePlay(view, OPPONENT, random);
  for (;;) {
    const seed = newKey(random);
    const { state } = dealFrom(seed, 0, options);
    if (scoreOf(state, counting, counting) - scoreOf(state, greedyPlay, counting) >= SKILL_MARGIN)
      return { seed };
  }
}

function scoreOf(state: SnarkasState, own: Strategy, opponent: Strategy): number {
  while (!handsAreEmpty(state))
    state = makePlay(state, (state.turn === PERSON_SEAT ? own : opponent)(snarkas.view(state, state.turn)));
  return finalLead(state);
}

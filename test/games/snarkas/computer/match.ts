import type { Box } from '../../../../src/games/snarkas/rules/box.js';
import { snarkas } from '../../../../src/games/snarkas/rules/game.js';
import { formatPlay } from '../../../../src/games/snarkas/rules/plays.js';
import type { Play, SnarkasState, SnarkasView } from '../../../../src/games/snarkas/rules/types.js';
import { at } from '../../../../src/lib/lists.js';
import { seededRandom, type Random } from '../../../../src/lib/random.js';
import { SNARKAS_DEFAULTS } from '../../../support/defaults.js';

export type Player = (view: SnarkasView, random: Random) => Play;

/** Plays a game to 50. The deals depend on the seed alone, not on who plays or how. */
export function playGame(players: readonly Player[], seed: number, gems?: Box): SnarkasState {
  const deals = seededRandom(seed);
  const whims = seededRandom(deals.int(2 ** 32));
  let { state } = snarkas.start({ ...SNARKAS_DEFAULTS, gems }, players.length, deals);
  while (!state.winners) {
    const seat = state.turn;
    const play = formatPlay(at(players, seat)(snarkas.view(state, seat), whims));
    const step = snarkas.apply(state, { seat, play, by: 'bench', at: 0 }, deals);
    if ('refused' in step) throw new Error(`Seat ${seat} played ${play} in game ${seed}: ${step.refused}`);
    state = step.state;
  }
  return state;
}

// The games that the coach is measured on.
import { choosePlay } from '../../src/games/snarkas/computer/choose.js';
import { snarkas } from '../../src/games/snarkas/rules/game.js';
import { formatPlay, legalPlays } from '../../src/games/snarkas/rules/plays.js';
import { replaySteps } from '../../src/games/snarkas/rules/replay.js';
import type { SnarkasState } from '../../src/games/snarkas/rules/types.js';
import { at } from '../../src/lib/lists.js';
import { seededRandom } from '../../src/lib/random.js';
import { SNARKAS_DEFAULTS } from '../../test/support/defaults.js';

export const STYLES = ['hard', 'normal', 'easy', 'random'] as const;
export type Style = (typeof STYLES)[number];

/** A game to 50, as the steps of its replay. */
export function playSteps(styles: readonly Style[], seed: number): SnarkasState[] {
  const random = seededRandom(seed);
  const start = snarkas.start(SNARKAS_DEFAULTS, styles.length, random);
  const log = [...start.entries];
  for (let { state } = start; !state.winners;) {
    const view = snarkas.view(state, state.turn);
    const style = at(styles, state.turn);
    const plays = style === 'random' ? legalPlays(view) : [choosePlay(view, style, random)];
    const play = formatPlay(at(plays, random.int(plays.length)));
    const step = snarkas.apply(state, { seat: state.turn, play, by: style, at: 0 }, random);
    if ('refused' in step) throw new Error(`${play} was refused in game ${seed}: ${step.refused}`);
    log.push(...step.entries);
    state = step.state;
  }
  return replaySteps(SNARKAS_DEFAULTS, styles.length, log);
}

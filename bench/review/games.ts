// The games that the coach is measured on.
import { choosePlay } from '../../src/games/snarkas/computer/choose.js';
import { snarkas } from '../../src/games/snarkas/rules/game.js';
import { formatPlay, legalPlays } from '../../src/games/snarkas/rules/plays.js';
import { replaySteps } from '../../src/games/snarkas/rules/replay.js';
import type { SnarkasOptions, SnarkasState } from '../../src/games/snarkas/rules/types.js';
import { at, range } from '../../src/lib/lists.js';
import { seededRandom } from '../../src/lib/random.js';
import { randomBox } from '../../test/games/snarkas/rules/boxes.js';
import { SNARKAS_DEFAULTS } from '../../test/support/defaults.js';

export const STYLES = ['hard', 'normal', 'easy', 'random'] as const;
export type Style = (typeof STYLES)[number];

/** A game to 50, as the steps of its replay. */
export function playSteps(
  styles: readonly Style[],
  seed: number,
  rules: Partial<SnarkasOptions> = {},
): SnarkasState[] {
  const options = { ...SNARKAS_DEFAULTS, ...rules };
  const random = seededRandom(seed);
  const start = snarkas.start(options, styles.length, random);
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
  return replaySteps(options, styles.length, log);
}

/**
 * The nth game on which reasons are checked. Seat 0 is reviewed, so it is never `hard`, which makes hardly any mistake.
 * Seats, styles, boxes and the house rule take turns, in cycles that meet in every combination.
 */
export function variedGame(index: number, seed: number): { steps: SnarkasState[]; style: Style } {
  const styles = range(2 + (index % 3)).map((seat) =>
    seat === 0 ? at(STYLES, 1 + (Math.floor(index / 3) % 3)) : at(STYLES, 1 + (index % 2)),
  );
  const rules = {
    must_capture: index % 5 === 4,
    ...(index % 7 >= 5 && { gems: randomBox(seededRandom(seed)) }),
  };
  return { steps: playSteps(styles, seed, rules), style: at(styles, 0) };
}

// A private round that several people can play alike: its cards follow from its seed, and the computer's replies from the plays alone.
import { choosePlay } from '../computer/choose.js';
import { snarkas } from '../rules/game.js';
import { formatPlay } from '../rules/plays.js';
import { ONE_ROUND } from '../rules/scoring.js';
import { playSingleRound } from '../rules/single-round.js';
import type { SnarkasEntry, SnarkasOptions, SnarkasState } from '../rules/types.js';
import { seededRandom, type Random } from '../../../lib/random.js';
import { keyedRandom } from '../../../lib/secure-random.js';
import type { Level } from '../../../tables/level.js';
import { TURN_SECONDS } from '../../../tables/options.js';
import { isPerson, playerId, type TableRecord } from '../../../tables/record.js';
import type { Step } from '../../../tables/rules.js';

export const ROUND_OPTIONS: SnarkasOptions = {
  goal: ONE_ROUND,
  must_capture: false,
  turn_seconds: TURN_SECONDS.default,
};
export const PERSON_SEAT = 0;
export const OPPONENT: Level = 'normal';

export type SeededRound = TableRecord<SnarkasOptions, SnarkasState>;
export type RoundStep = Step<SnarkasState, SnarkasEntry>;

/** Of all that a club has chosen, such a round follows only its box. */
export function roundOptions({ gems }: Pick<SnarkasOptions, 'gems'>): SnarkasOptions {
  return gems ? { ...ROUND_OPTIONS, gems } : ROUND_OPTIONS;
}

/** The deal, up to the person's first turn. */
export function dealFrom(seed: string, at: number, options = ROUND_OPTIONS): RoundStep {
  return withReply(snarkas.start(options, 2, keyedRandom(seed)), at);
}

/** Adds the opponent's play, if it is its turn. */
export function withReply(step: RoundStep, at: number): RoundStep {
  const { state, entries } = step;
  if (state.winners || state.turn === PERSON_SEAT) return step;
  const reply = computerStep(state, OPPONENT, seededRandom(state.turnNumber), at);
  return { state: reply.state, entries: [...entries, ...reply.entries] };
}

export function computerStep(state: SnarkasState, level: Level, random: Random, at: number): RoundStep {
  const seat = state.turn;
  const play = formatPlay(choosePlay(snarkas.view(state, seat), level, random));
  const step = playSingleRound(state, { seat, play, by: playerId({ level }), at });
  if ('refused' in step) throw new Error(`The computer's play was refused: ${step.refused}`);
  return step;
}

/** The person's play and the opponent's reply; null if it isn't a legal play for that turn. */
export function afterPlay(
  { state, hostId }: SeededRound,
  turnNumber: number,
  play: string,
  at: number,
): RoundStep | null {
  if (state?.turnNumber !== turnNumber) return null;
  const own = playSingleRound(state, { seat: PERSON_SEAT, play, by: hostId, at });
  return 'refused' in own ? null : withReply(own, at);
}

/** For import: what can't be true of such a round, which the sentence calls `name`. */
export function faultOfRound(
  { kind, seed, state, seats, hostId, ending }: TableRecord,
  name: string,
): string | undefined {
  if (!seed || !state) return `${name} needs a "seed" and a "state"`;
  const [person, opponent] = seats;
  const isSound =
    kind === 'snarkas' &&
    isPerson(person) &&
    person.userId === hostId &&
    !isPerson(opponent) &&
    seats.length === 2 &&
    (!ending || ending.standings.length === 2);
  return isSound ? undefined : `${name} is played by its host, from the first seat, against one computer`;
}

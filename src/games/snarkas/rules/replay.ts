import { at } from '../../../lib/lists.js';
import type { LogEntry } from '../../../tables/rules.js';
import { boxOf, fullDeck } from './box.js';
import { isCard, isZap, sortCards } from './cards.js';
import { legalPlays } from './plays.js';
import {
  beginRound,
  checkPlay,
  emptyTable,
  handsAreEmpty,
  leftOf,
  makePlay,
  OPENING_FLOP_SIZE,
} from './round.js';
import { asLastRound } from './single-round.js';
import type { SnarkasOptions, SnarkasState } from './types.js';

/** A log may come from a file, so its fields are not trusted. */
type Unchecked = LogEntry &
  Readonly<Partial<Record<'dealer' | 'flop' | 'stock' | 'seat' | 'play' | 'forced', unknown>>>;

/**
 * The state after each `round` and `play` entry. After a round's last play that is the scored round, with
 * empty hands; the next deal is a step of its own. Throws if the log can't have happened.
 */
export function replaySteps(
  options: SnarkasOptions,
  seatCount: number,
  log: readonly LogEntry[],
): SnarkasState[] {
  const steps: SnarkasState[] = [];
  let state = emptyTable(options, seatCount);
  for (const [index, entry] of log.entries()) {
    if (entry.type !== 'round' && entry.type !== 'play') continue;
    const next = state.winners
      ? 'the game is over'
      : (entry.type === 'round' ? replayRound : replayPlay)(state, entry);
    if (typeof next === 'string')
      throw new Error(`Entry ${index + 1} of the Snarkas log is impossible: ${next}`);
    state = next;
    steps.push(state);
  }
  // A table logs the next deal with the last play, so a log that ends between rounds is of a single one.
  return steps.length > 0 ? steps.with(-1, asLastRound(state)) : steps;
}

/** The next state, or what is wrong. */
function replayRound(state: SnarkasState, { dealer, flop, stock }: Unchecked): SnarkasState | string {
  if (!handsAreEmpty(state)) return 'the round before is not finished';
  if (typeof dealer !== 'number' || !state.hands[dealer])
    return `the dealer, ${String(dealer)}, is not a seat`;
  if (state.rounds.length > 0 && dealer !== leftOf(state.dealer, state))
    return `it is seat ${leftOf(state.dealer, state)}'s deal, not seat ${dealer}'s`;
  if (!Array.isArray(flop) || !Array.isArray(stock) || !flop.every(isCard) || !stock.every(isCard))
    return 'the Flop and the stock must be lists of cards';
  if (flop.length !== OPENING_FLOP_SIZE || flop.some(isZap))
    return `the Flop must be ${OPENING_FLOP_SIZE} cards, without a ZAP`;
  if (sortCards([...flop, ...stock]).join() !== fullDeck(boxOf(state.options)).join())
    return 'the Flop and the stock do not make up the deck';
  return beginRound(state, { type: 'round', dealer, flop, stock });
}

/** The next state, or what is wrong. */
function replayPlay(state: SnarkasState, { seat, play, forced }: Unchecked): SnarkasState | string {
  if (handsAreEmpty(state)) return 'no cards have been dealt';
  if (seat !== state.turn) return `it is seat ${state.turn}'s turn, not seat ${String(seat)}'s`;
  const checked = typeof play === 'string' ? checkPlay(state, state.turn, play) : null;
  if (!checked || 'refused' in checked) return `seat ${state.turn} can't play ${JSON.stringify(play)}`;
  if (forced && legalPlays({ ...state, hand: at(state.hands, state.turn) }).length > 1)
    return `it is "forced", but seat ${state.turn} has other plays`;
  return makePlay(state, checked);
}

import { at } from '../../../lib/lists.js';
import type { Rules, TurnAction } from '../../../tables/rules.js';
import { boxOf } from './box.js';
import { isCard } from './cards.js';
import { formatPlay, playsWith } from './plays.js';
import { replaySteps } from './replay.js';
import { earnings, feats, standings, tookPart } from './results.js';
import { beginRound, emptyTable, handsAreEmpty, leftOf, shuffleRound } from './round.js';
import { playInRound } from './single-round.js';
import type { SnarkasEntry, SnarkasOptions, SnarkasRefusal, SnarkasState, SnarkasView } from './types.js';

export const snarkas: Rules<
  SnarkasOptions,
  SnarkasState,
  TurnAction,
  SnarkasEntry,
  SnarkasView,
  SnarkasRefusal
> = {
  start(options, seatCount, random) {
    const table = emptyTable(options, seatCount);
    const round = shuffleRound(boxOf(options), random.int(seatCount), random);
    return { state: beginRound(table, round), entries: [round] };
  },

  apply(before, action, random) {
    const step = playInRound(before, action);
    if ('refused' in step || step.state.winners || !handsAreEmpty(step.state)) return step;
    const { state, entries } = step;
    const round = shuffleRound(boxOf(state.options), leftOf(state.dealer, state), random);
    return { state: beginRound(state, round), entries: [...entries, round] };
  },

  view({ hands, stock, ...open }, seat) {
    return Object.assign(open, {
      seat,
      hand: seat === null ? [] : at(hands, seat),
      handSizes: hands.map((hand) => hand.length),
      stockSize: stock.length,
    });
  },

  playsAfterPick({ hands, turn, flop, options }, pick) {
    if (options.menu !== 'plain' || !isCard(pick)) return [];
    return playsWith(pick, { hand: at(hands, turn), flop, options }).map(formatPlay);
  },

  winners: (state) => state.winners,
  standings,
  earnings,
  tookPart,
  feats,

  replay(options, seatCount, log) {
    const state = replaySteps(options, seatCount, log).at(-1);
    if (!state) throw new Error('The Snarkas log has no round');
    return state;
  },
};

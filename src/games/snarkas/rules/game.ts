import { at } from '../../../lib/lists.js';
import type { Rules, TurnAction } from '../../../tables/rules.js';
import { formatPlay } from './plays.js';
import { replaySteps } from './replay.js';
import { earnings, feats, standings, tookPart } from './results.js';
import { beginRound, checkPlay, emptyTable, handsAreEmpty, leftOf, makePlay, shuffleRound } from './round.js';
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
    const round = shuffleRound(random.int(seatCount), random);
    return { state: beginRound(table, round), entries: [round] };
  },

  apply(before, { seat, play: text, by, at: time }, random) {
    const play = checkPlay(before, seat, text);
    if ('refused' in play) return play;
    const state = makePlay(before, play);
    const entry: SnarkasEntry = { type: 'play', seat, play: formatPlay(play), by, at: time };
    if (state.winners || !handsAreEmpty(state)) return { state, entries: [entry] };
    const round = shuffleRound(leftOf(state.dealer, state), random);
    return { state: beginRound(state, round), entries: [entry, round] };
  },

  view({ hands, stock, ...open }, seat) {
    return Object.assign(open, {
      seat,
      hand: seat === null ? [] : at(hands, seat),
      handSizes: hands.map((hand) => hand.length),
      stockSize: stock.length,
    });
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

import { expect, test } from 'vitest';
import { chooseDeal } from '../../../src/features/daily/choose-deal.js';
import { streakOf } from '../../../src/features/daily/days.js';
import { emojiRow } from '../../../src/features/daily/share.js';
import { promotionFrom } from '../../../src/features/standings/rules/levels.js';
import { choosePlay } from '../../../src/games/snarkas/computer/choose.js';
import { greedyPlay } from '../../../src/games/snarkas/computer/easy.js';
import { gemsOn, USUAL_BOX } from '../../../src/games/snarkas/rules/box.js';
import { snarkas } from '../../../src/games/snarkas/rules/game.js';
import { formatPlay } from '../../../src/games/snarkas/rules/plays.js';
import type { Play, SnarkasState, SnarkasView } from '../../../src/games/snarkas/rules/types.js';
import { dealsPlayed, finalLead } from '../../../src/games/snarkas/seeded-round/leads.js';
import {
  afterPlay,
  dealFrom,
  ROUND_OPTIONS,
  type SeededRound,
} from '../../../src/games/snarkas/seeded-round/round.js';
import { range, sum } from '../../../src/lib/lists.js';
import { seededRandom } from '../../../src/lib/random.js';
import type { Level } from '../../../src/tables/level.js';

test('a deal follows from its seed, and begins with the person in turn', () => {
  const deals = ['a', 'b', 'c', 'd', 'a'].map((seed) => dealFrom(seed, 0).state);
  expect(new Set(deals.map((it) => JSON.stringify(it))).size).toBe(4);
  expect(deals.map(({ turn }) => turn)).toEqual([0, 0, 0, 0, 0]);
});

/** The finished round, with every play checked by the rules. */
function playedBy(choose: (view: SnarkasView) => Play, seed: string): SnarkasState {
  let { state } = dealFrom(seed, 0);
  while (!state.winners) {
    const play = formatPlay(choose(snarkas.view(state, 0)));
    state = afterPlay({ state, hostId: '1' } as SeededRound, state.turnNumber, play, 0)!.state;
  }
  return state;
}

const counting = (view: SnarkasView): Play => choosePlay(view, 'normal', seededRandom(0));

test('in every deal that is chosen, counting cards beats grabbing gems by a SNARKAS', () => {
  for (const { seed } of range(12).map((it) => chooseDeal(seededRandom(it), ROUND_OPTIONS)))
    expect(
      finalLead(playedBy(counting, seed)) - finalLead(playedBy(greedyPlay, seed)),
    ).toBeGreaterThanOrEqual(10);
});

test('a round’s four deals add up to its score, and have the person’s SNARKASes', () => {
  for (const state of range(12).map((seed) => playedBy(counting, String(seed)))) {
    const deals = dealsPlayed(state);
    const [own, theirs] = state.rounds[0]!.scores;
    const afterFirst = state.plays.slice(0, 12).filter(({ taken }) => taken.length > 0);
    const gemsOf = (seat: number): number =>
      sum(
        afterFirst
          .filter((it) => it.seat === seat)
          .map((it) => gemsOn([it.card, ...it.taken], USUAL_BOX) + 10 * Number(it.snarkas)),
      );
    expect(deals).toHaveLength(4);
    expect(deals[0]!.gain).toBe(gemsOf(0) - gemsOf(1));
    expect(sum(deals.map(({ gain }) => gain))).toBe(own!.gems - theirs!.gems);
    expect(sum(deals.map(({ snarkases }) => snarkases))).toBe(own!.snarkasCount);
  }
});

test.each([
  [0, 0, '🟩🟩🟩⬜⬜⬜'],
  [1, 0, '🟩🟩🟩🟩⬜⬜'],
  [-5, 0, '🟩🟩⬜⬜⬜⬜'],
  [6, 1, '🟩🟩🟩🟩🟩⬜⭐'],
  [34, 3, '🟩🟩🟩🟩🟩🟩⭐⭐⭐'],
  [-40, 0, '⬜⬜⬜⬜⬜⬜'],
])('a deal that gains %i, with %i SNARKASes, is shared as %s', (gain, snarkases, row) => {
  expect(emojiRow({ gain, snarkases })).toBe(row);
});

test.each([
  [[], 0],
  [['03-01'], 1],
  [['02-27', '02-28'], 2],
  [['02-25', '02-28', '03-01'], 2],
  [['02-26', '02-27'], 0],
])('on 1 March, results on %j are a streak of %i', (days, streak) => {
  const results = days.map((day) => ({ day: `2031-${day}`, score: 0, par: 0 }));
  expect(streakOf(results, '2031-03-01')).toBe(streak);
});

test.each<[Level, number, Level | undefined]>([
  ['easy', 2, undefined],
  ['easy', 3, 'normal'],
  ['normal', 4, 'hard'],
  ['hard', 3, undefined],
])('against %s, %i wins in a row lead to an offer of %s', (level, streak, offer) => {
  const records = [{ level, wins: 5, losses: 1, streak }];
  expect(promotionFrom(level, records)?.to).toBe(offer);
});

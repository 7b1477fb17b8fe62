import { expect, test } from 'vitest';
import {
  mayBackOut,
  newDuel,
  settled,
  winnerOf,
  withSides,
  type Duel,
  type DuelEnding,
} from '../../../src/features/duels/duel.js';
import { gainsByDeal, partingsOf } from '../../../src/features/duels/partings.js';
import { formatPlay, legalPlays } from '../../../src/games/snarkas/rules/plays.js';
import { snarkas } from '../../../src/games/snarkas/rules/game.js';
import { replaySteps } from '../../../src/games/snarkas/rules/replay.js';
import type { SnarkasState } from '../../../src/games/snarkas/rules/types.js';
import {
  afterPlay,
  dealFrom,
  ROUND_OPTIONS,
  type SeededRound,
} from '../../../src/games/snarkas/seeded-round/round.js';
import { at, range, sum } from '../../../src/lib/lists.js';
import { seededRandom } from '../../../src/lib/random.js';

type Progress = number | 'begun' | 'unbegun' | 'void';

function duelOf(progress: [Progress, Progress], ending: DuelEnding | null): Duel {
  const people = [
    { userId: '1', name: 'Ana' },
    { userId: '2', name: 'Ben' },
  ] as const;
  const duel = newDuel({ id: '9', guildId: '8', channelId: '7', seed: '' }, people, 0);
  return withSides({ ...duel, ending }, (side, index) => {
    const it = at(progress, index);
    const isFinished = it !== 'begun' && it !== 'unbegun';
    const result = isFinished ? { score: it === 'void' ? 50 : it, at: index, voided: it === 'void' } : null;
    return { ...side, roundId: it === 'unbegun' ? null : '5', result };
  });
}

test.each<[Progress, Progress, DuelEnding | null, DuelEnding | null, string | null]>([
  [3, -2, null, 'played', 'Ana'],
  [-9, -2, null, 'played', 'Ben'],
  [4, 4, null, 'played', null],
  ['void', 4, null, 'played', null],
  [3, 'begun', null, null, null],
  ['void', 'begun', null, 'called-off', null],
  [3, 'unbegun', 'expired', 'expired', null],
  [-30, 'begun', 'expired', 'expired', 'Ana'],
  ['unbegun', -30, 'expired', 'expired', 'Ben'],
  ['begun', 'begun', 'expired', 'expired', null],
  ['void', 'begun', 'expired', 'expired', null],
  [3, 'unbegun', 'declined', 'declined', null],
  [3, 'begun', 'called-off', 'called-off', null],
  [3, 5, 'expired', 'played', 'Ben'],
  [3, 'begun', 'played', 'called-off', null],
])('%s against %s, ended as %s, is %s and won by %s', (one, other, before, ending, winner) => {
  const duel = settled(duelOf([one, other], before));
  expect([duel.ending, winnerOf(duel)?.name ?? null]).toEqual([ending, winner]);
});

test.each<[Progress, Progress, boolean, boolean]>([
  ['unbegun', 'unbegun', true, true],
  ['begun', 'unbegun', true, false],
  ['unbegun', 'begun', false, false],
])('%s against %s may be declined: %s, and withdrawn: %s', (one, other, declined, withdrawn) => {
  const duel = duelOf([one, other], null);
  expect([mayBackOut(duel, 'declined'), mayBackOut(duel, 'withdrawn')]).toEqual([declined, withdrawn]);
});

function playOut(seed: string, choose: (turn: number, count: number) => number): SnarkasState[] {
  let { state, entries } = dealFrom(seed, 0);
  for (let turn = 0; !state.winners; turn++) {
    const plays = legalPlays(snarkas.view(state, 0));
    const play = formatPlay(at(plays, choose(turn, plays.length)));
    const step = afterPlay({ state, hostId: '1' } as SeededRound, state.turnNumber, play, 0)!;
    [state, entries] = [step.state, [...entries, ...step.entries]];
  }
  return replaySteps(ROUND_OPTIONS, 2, entries);
}

test('two rounds part where the plays first differ, and their partings add up to the gap between them', () => {
  const scoreOf = (steps: SnarkasState[]) => steps.at(-1)!.sides[0]!.total - steps.at(-1)!.sides[1]!.total;
  const counts = range(12).map((index) => {
    const [seed, random] = [String(index).padStart(32, '0'), seededRandom(index)];
    const strayed: number[] = [];
    const one = playOut(seed, () => 0);
    const other = playOut(seed, (turn, count) => {
      const choice = random.int(4) === 0 ? random.int(count) : 0;
      if (choice > 0) strayed.push(turn + 1);
      return choice;
    });
    const partings = partingsOf(one, other);
    expect(partings[0]?.turn).toBe(strayed[0]);
    expect(strayed).toEqual(expect.arrayContaining(partings.map(({ turn }) => turn)));
    expect(sum(partings.map(({ choices }) => choices[0]!.gain - choices[1]!.gain))).toBe(
      scoreOf(one) - scoreOf(other),
    );
    expect(sum(gainsByDeal(other))).toBe(scoreOf(other));
    expect(partingsOf(one, one)).toEqual([]);
    return partings.length;
  });
  expect(Math.max(...counts)).toBeGreaterThan(1);
});

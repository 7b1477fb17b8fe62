import { expect, test } from 'vitest';
import { explain, type HintReason } from '../../../../src/games/snarkas/computer/hint.js';
import { isSnarkas, legalPlays, parsePlay } from '../../../../src/games/snarkas/rules/plays.js';
import type { SnarkasState } from '../../../../src/games/snarkas/rules/types.js';
import { playOut } from '../rules/positions.js';
import { early, inTurn, late, SEATINGS } from './tables.js';

const reasons = (state: SnarkasState, play: string) => explain(inTurn(state), parsePlay(play)!);
const holding = (hand: string, flop: string, ...collected: string[]) =>
  early({ hands: [hand, '6 6'], flop, collected });

test.each<[HintReason, SnarkasState, string]>([
  [{ type: 'only-play' }, holding('9 9', '4'), '9'],
  [{ type: 'snarkas', gems: 10 }, holding('7 9', '3 4'), '7x3 4'],
  [{ type: 'gems', gems: 4 }, holding('10* 3', '1 9 A'), '10*x1 9'],
  [{ type: 'squad', robot: 'A', count: 4 }, holding('A 3', 'A 9', 'A A'), 'AxA'],
  [{ type: 'breaks-squad', robot: 'J' }, holding('J 3', 'J 9', '', 'J J'), 'JxJ'],
  [{ type: 'last-capture', cards: 2 }, late({ hands: ['5', '6'], flop: '5 8 9' }), '5x5'],
  [{ type: 'safe' }, holding('9 3', '4'), '9'],
  [{ type: 'empties-flop' }, holding('Z 3', '4 9'), 'Zx4 9'],
  [{ type: 'sets-up-snarkas', card: '9' }, holding('5 9', '4'), '5'],
  [{ type: 'cards', count: 3, lead: -1 }, holding('7 9', '3 4 A', '', '5 5 8 8'), '7x3 4'],
  [{ type: 'saves-zap' }, holding('Z 9', '4'), '9'],
  [{ type: 'nothing-to-collect' }, holding('9 3', '4'), '9'],
  [{ type: 'keeps-gems', gems: 3 }, holding('9 10*', '4'), '9'],
])('gives the reason %j', (reason, state, play) => {
  expect(reasons(state, play)).toContainEqual(reason);
});

test('the risk is the chance that two of the 50 unseen cards include one of the three other 5s', () => {
  expect(reasons(holding('5 8', ''), '5')).toContainEqual({
    type: 'risk',
    chance: expect.closeTo(1 - (47 / 50) * (46 / 49)),
    lowest: true,
  });
});

test('a risk that another play avoids comes last, as a warning', () => {
  expect(reasons(holding('4 9', '4'), '4').at(-1)).toMatchObject({ type: 'risk', lowest: false });
  expect(reasons(holding('3 4', '4 2'), '3').map(({ type }) => type)).toEqual(['waits', 'risk']);
});

test('a squad that is already split is no reason', () => {
  const types = reasons(holding('A 3', 'A 9', 'A', 'A'), 'AxA').map(({ type }) => type);
  expect(types).toEqual(['cards', 'risk']);
});

test.each(SEATINGS)(
  'with $seats seats, must_capture $must_capture, every play has a reason, and a safe one is safe',
  ({ seats, must_capture }) => {
    const { states } = playOut(seats, 6, { must_capture });
    for (const [index, state] of states.slice(0, 47).entries()) {
      const view = inTurn(state);
      for (const play of legalPlays(view)) expect(explain(view, play)).not.toEqual([]);
      const next = states[index + 1]!;
      if (explain(view, next.plays.at(-1)!).some(({ type }) => type === 'safe'))
        expect(legalPlays(inTurn(next)).filter((play) => isSnarkas(play, next.flop))).toEqual([]);
    }
  },
);

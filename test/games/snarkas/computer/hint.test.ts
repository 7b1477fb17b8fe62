import { expect, test } from 'vitest';
import { meritsOf, type Merit } from '../../../../src/games/snarkas/computer/advice/merits.js';
import hintFor, { asHint } from '../../../../src/games/snarkas/computer/advice/hint.js';
import { parsePlay } from '../../../../src/games/snarkas/rules/plays.js';
import type { SnarkasState } from '../../../../src/games/snarkas/rules/types.js';
import { hintLines } from '../../../../src/games/snarkas/views/hint.js';
import { t } from '../../../support/english.js';
import { early, inTurn, late } from './tables.js';

const merits = (state: SnarkasState, play: string) => meritsOf(inTurn(state), parsePlay(play)!);
const types = (state: SnarkasState, play: string) => merits(state, play).map(({ type }) => type);
const holding = (hand: string, flop: string, ...collected: string[]) =>
  early({ hands: [hand, '6 6'], flop, collected });
const words = (state: SnarkasState, play: string) =>
  hintLines(inTurn(state), asHint(inTurn(state), parsePlay(play)!), t).split('\n');

test.each<[Merit, SnarkasState, string]>([
  [{ type: 'only-play' }, holding('9 9', '4'), '9'],
  [{ type: 'snarkas' }, holding('7 9', '3 4'), '7x3 4'],
  [{ type: 'gems', gems: 4 }, holding('10* 3', '1 9 A'), '10*x1 9'],
  [{ type: 'squad', robot: 'A', count: 4 }, holding('A 3', 'A 9', 'A A'), 'AxA'],
  [{ type: 'breaks-squad', robot: 'J' }, holding('J 3', 'J 9', '', 'J J'), 'JxJ'],
  [{ type: 'leftovers', cards: 2 }, late({ hands: ['5', ''], flop: '5 8 9' }), '5x5'],
  [{ type: 'safe' }, holding('9 3', '4'), '9'],
  [{ type: 'empties-flop' }, holding('Z 3', '4 9'), 'Zx4 9'],
  [{ type: 'cards', count: 3, lead: -1 }, holding('7 9', '3 4 A', '', '5 5 8 8'), '7x3 4'],
  [{ type: 'nothing-to-collect' }, holding('9 3', '4'), '9'],
  [{ type: 'keeps-gems', gems: 3 }, holding('9 10*', '4'), '9'],
])('a play has the merit %j', (merit, state, play) => {
  expect(merits(state, play)).toContainEqual(merit);
});

test('what is decided already, or true of every play, is no merit', () => {
  const many = '1 1 1 1 2 2 2 2* 5 5 5 5 8 8 8 8 10 10 10 10* J J J J Z Z Z Z';
  expect(types(holding('7 9', '3 4 A', '', many), '7x3 4')).not.toContain('cards');
  expect(types(holding('7 9', '3 4 A', many), '7x3 4')).not.toContain('cards');
  expect(types(holding('A 3', 'A 9', 'A', 'A'), 'AxA')).toEqual(['cards']);
  expect(types(holding('9 3', '4 A'), '9')).not.toContain('safe');
});

test('the warning is the chance that two of the 50 unseen cards include one of the three other 5s', () => {
  expect(asHint(inTurn(holding('5 8', '')), parsePlay('5')!).warning).toEqual({
    chance: expect.closeTo(1 - (47 / 50) * (46 / 49)),
    lowest: true,
  });
});

test('however many merits a play has, its warning is shown', () => {
  const state = early({ flop: '1 5 9', collected: ['8'], hands: ['10* 3 3 4 4 J', '6 6 6 7 7 7'] });
  expect(merits(state, '10*x1 9').length).toBeGreaterThan(1);
  expect(words(state, '10*x1 9').slice(1)).toEqual([
    expect.stringContaining('carry 4'),
    expect.stringMatching(/⚠️.*38% of a SNARKAS/),
  ]);
});

test('a hint says why it passes up a capture', () => {
  const view = inTurn(early({ flop: '7 9', collected: ['2 2'], hands: ['3 5 8 9 A J', '1 1 2 4 4 6'] }));
  expect(hintLines(view, hintFor(view), t)).toMatch(
    /^.*Lay .*\n- “9 collects 9” lets the next player make a SNARKAS with any 7: a chance of 38%/,
  );
});

test('a hint with nothing to say for its play admits it', () => {
  const state = early({
    flop: '8 9 A',
    collected: ['', '1 1 1 1 2 2 2 2* 5 5 5 5 7 7 7 7 10 10 10 10* J J J J Z Z Z Z'],
    hands: ['9 3', '6 6'],
  });
  expect(words(state, '9x9').slice(1)).toEqual([expect.stringContaining('No simple reason')]);
});

test.each([
  ['3 9', 'The next player can then make a SNARKAS'],
  ['3 3', 'Whatever you play'],
])('with %s in hand, a SNARKAS that is certain is not called a chance', (hand, warning) => {
  expect(words(late({ hands: [hand, '7 8'], flop: '4' }), '3').at(-1)).toContain(warning);
});

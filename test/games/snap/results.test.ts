import { expect, test } from 'vitest';
import { snap } from '../../../src/games/snap/rules/game.js';
import { Position } from './positions.js';

const ENTRIES = {
  match: { type: 'match' },
  won: { type: 'race', calls: [{ seat: 0 }] },
  missed: { type: 'race', calls: [{ seat: 1 }] },
  late: { type: 'late', seat: 0 },
  false: { type: 'false-call', seat: 0 },
  'wrong-button': { type: 'false-call', seat: 0, instead: 'pool' },
  leave: { type: 'leave', seat: 1 },
  presence: { type: 'presence', seat: 1 },
  end: { type: 'end' },
};

test.each([
  ['match won match won', true],
  ['match missed late match missed late', true],
  ['match wrong-button match won', true],
  ['won won', true],
  ['match won', false],
  ['match late late late match', false],
  ['false match false match false end', false],
  ['late match won match end', false],
  ['match won end', true],
  ['match missed late end', true],
  ['match won leave presence end', true],
  ['match won leave end presence', false],
  ['match won match end', false],
  ['late end', false],
])('after "%s", seat 0 has taken part: %s', (story, expected) => {
  const log = story.split(' ').map((name) => ENTRIES[name as keyof typeof ENTRIES]);
  expect(snap.tookPart(log, 0)).toBe(expected);
});

test.each([
  ['names them too', [0], ['0 races', '0 win']],
  ['names nobody', [], ['0 races']],
  ['names another, because they left', [1], ['0 races']],
])('the cards’ winner is paid by the verdict, which %s', (_, winners, expected) => {
  const { state, log } = new Position(['JH', ''], { variant: 'slapjack' }).flip().race('0@500');
  const earned = snap.earnings({ before: state, state, seats: [], ends: true, winners, log: () => log });
  expect(earned.map(({ seat, reason }) => `${seat} ${reason}`)).toEqual(expected);
});

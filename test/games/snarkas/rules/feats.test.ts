import { expect, test } from 'vitest';
import { feats } from '../../../../src/games/snarkas/rules/results.js';

const seats = [{ userId: '1', name: 'Ana', presence: 'here' } as const];

test.each([
  ['a SNARKAS', ['7x3 4'], 1],
  ['a ZAP', ['Zx3 4'], 0],
  ['a SNARKAS after a bare ZAP', ['Z', '5', '5x5'], 1],
  ['a capture after a ZAP that lies on the empty Flop', ['Z', 'Z', '5', '5x5'], 0],
  ['a SNARKAS before the log breaks', ['7x3 4', '9x9', '5', '5x5'], 1],
])('%s', (_, plays, count) => {
  const log = [
    { type: 'round', flop: ['3', '4'] },
    ...plays.map((play) => ({ type: 'play', play, by: '1' })),
  ];
  expect(feats(log, seats)).toEqual([{ count, bestMs: null }]);
});

import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';

function bench(options: string) {
  const command = ['--import', 'tsx', 'bench/opponents.ts', ...options.split(' ')];
  return spawnSync(process.execPath, command, { encoding: 'utf8' });
}

test('--json prints the three matches and nothing else', () => {
  const figures = { games: 1, winsOfA: expect.toBeOneOf([0, 1]), msPerMove: expect.any(Number) };
  // One game may be lost, which misses a target: the exit code says nothing here.
  expect(JSON.parse(bench('--seed 3 --games 1 --json').stdout)).toEqual([
    { a: 'hard', b: 'greedy', ...figures },
    { a: 'hard', b: 'normal', ...figures },
    { a: 'normal', b: 'greedy', ...figures },
  ]);
});

test('a bad count is refused by name', () => {
  expect(bench('--games 0')).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/--games.*whole number, at least 1/),
  });
});

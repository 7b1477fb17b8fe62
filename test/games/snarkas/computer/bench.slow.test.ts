import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';

async function bench(options: string): Promise<string> {
  const command = ['--import', 'tsx', 'bench/opponents.ts', ...options.split(' ')];
  return (await promisify(execFile)(process.execPath, command)).stdout;
}

test('--json prints the three matches and nothing else', async () => {
  const figures = { games: 1, winsOfA: expect.toBeOneOf([0, 1]), msPerMove: expect.any(Number) };
  expect(JSON.parse(await bench('--seed 3 --games 1 --json'))).toEqual([
    { a: 'hard', b: 'greedy', ...figures },
    { a: 'hard', b: 'normal', ...figures },
    { a: 'normal', b: 'greedy', ...figures },
  ]);
});

test('a bad count is refused by name', async () => {
  await expect(bench('--games 0')).rejects.toThrow(/--games.*whole number, at least 1/);
});

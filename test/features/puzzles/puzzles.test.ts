import { expect, test } from 'vitest';
import { puzzleButton, THEMES } from '../../../src/features/puzzles/index.js';
import { saveProgress, SOLVERS } from '../../../src/features/puzzles/lists.js';
import { movedTo, NO_PROGRESS, type Progress } from '../../../src/features/puzzles/progress.js';
import { allShipped } from '../../../src/features/puzzles/shipped.js';
import { range } from '../../../src/lib/lists.js';
import { buttonsOf, optionsOf, textOf } from '../../../src/local-discord/message-parts.js';
import { idFor } from '../../support/controls.js';
import { t } from '../../support/english.js';
import { openWorld, privateAnswer } from '../../support/open-world.js';
import { Solver } from '../../support/puzzles.js';
import { exportOf } from '../../support/sample-games.js';

const tried = (indexes: number[]): Progress =>
  indexes.reduce((it, index) => movedTo(it, index, null), NO_PROGRESS);
const TAUGHT = tried(range(5));

async function club(progress?: Progress) {
  const world = await openWorld({ rateLimits: false });
  const [ana] = world.people('Ana');
  const who = { guildId: world.guild.id, userId: ana.id };
  if (progress) saveProgress(world.store, who, progress, world.clock.now());
  return { world, ana, stored: () => SOLVERS.get(world.store, who), open: () => Solver.open(world, ana) };
}

const shippedOn = ({ attempt }: Solver) => allShipped()[Number(attempt!.key)]!;

test('looking is private, gives nothing away, and stores nothing', async () => {
  const { world, ana } = await club();
  const before = exportOf(world.store);
  const asked = await world.run(ana, '/puzzle');
  expect(privateAnswer(asked)).toMatch(/Lesson 1 of 5[^]*wins by 3💎[^]*COMPUTER’S HAND\n## 9\s+10\n/);
  expect(optionsOf(asked.message).map(({ label, description }) => [label, description])).toEqual([
    ['6', undefined],
    ['10', undefined],
  ]);
  const fromMenu = await world.press(ana, 'Puzzles', (await world.run(ana, '/play')).message);
  expect(privateAnswer(fromMenu)).toBe(privateAnswer(asked));
  expect(exportOf(world.store)).toBe(before);
  expect(world.store.erasures.knows(world.guild.id, ana.id)).toBe(false);
  expect(textOf((await world.run(ana, '/gems')).message)).not.toContain('Puzzles');
});

test('the rules lead to five lessons, and then puzzles follow the level and earn no gems', async () => {
  const { world, ana } = await club();
  const rules = async (game: string) => (await world.run(ana, `/${game} rules`)).message;
  expect(idFor(await rules('snap'), 'puzzle')).toBeUndefined();
  const learn = async () =>
    new Solver(world, ana, (await world.press(ana, 'Five lessons', await rules('snarkas'))).message);
  const solver = await learn();
  for (const idea of ['same number', 'add up', 'every card', 'whole Flop', 'robots']) {
    expect(textOf(solver.screen)).toContain(idea);
    await solver.solveSome(1);
  }
  const met = [];
  for (let count = 0; count < 6; count++) {
    met.push(shippedOn(solver));
    await solver.solve();
    expect(textOf(solver.screen).includes('Up to level 2')).toBe(count === 4);
    await solver.press('puzzle');
  }
  expect(met.map(({ level }) => level)).toEqual([1, 1, 1, 1, 1, 2]);
  expect(new Set(met).size).toBe(6);
  await solver.miss();
  await solver.press('puzzle');
  expect(shippedOn(solver).level).toBe(1);
  expect(textOf((await world.run(ana, '/gems')).message)).toMatch(
    /# 0💎[^]*level \*\*1\*\* · best run \*\*11\*\*/,
  );

  const again = await learn();
  await again.solveSome(1);
  expect(textOf(again.screen)).toContain('Lesson 2 of 5');
});

test('a miss shows its refutation, and neither another try nor the solution counts', async () => {
  const { open, stored } = await club({ ...NO_PROGRESS, run: 3, bestRun: 3 });
  const solver = await open();
  await solver.choose('6');
  expect(textOf(solver.screen)).toMatch(
    /costs 6💎[^]*You laid a\s6\nComputer collected 10\s\(3\sgems\) with a\s10[^]*You \*\*0💎\*\* · Computer \*\*3💎/,
  );
  const after = stored();
  expect(after).toMatchObject({ run: 0, bestRun: 3, begun: '' });
  await solver.press('puzzle-answer');
  expect(textOf(solver.screen)).toMatch(/You collected 10\s\(3\sgems\)/);
  await solver.press('puzzle-again');
  await solver.solve();
  expect(textOf(solver.screen)).toContain('Solved!');
  expect(stored()).toEqual(after);
});

test.each([
  ['a lesson', NO_PROGRESS, false],
  ['a puzzle', TAUGHT, true],
])('only past the lessons does a miss speak of level and run: %s', async (_, progress, speaks) => {
  const solver = await (await club(progress)).open();
  await solver.miss();
  expect(textOf(solver.screen).includes('Run **0**')).toBe(speaks);
  await solver.press('puzzle-again');
  expect(textOf(solver.screen).includes('Only a first try counts')).toBe(speaks);
  await solver.solve();
  expect(textOf(solver.screen).includes('Only a first try counts')).toBe(speaks);
});

test('the last lesson leads to a game in one tap', async () => {
  const { world, ana, open } = await club(tried(range(4)));
  const solver = await open();
  await solver.solve();
  const opened = await world.press(ana, 'Practice game', solver.screen);
  expect(world.game(opened)).toMatchObject({ kind: 'snarkas', hostId: ana.id });
});

test('a picked card stays picked: on an older copy, in a new /puzzle, and after a restart', async () => {
  const { world, open, stored } = await club();
  const [first, copy] = [await open(), await open()];
  await first.choose('10');
  await world.restart();
  await copy.choose('6');
  expect(textOf(copy.screen)).toContain('older copy');
  for (const { screen } of [copy, await open()])
    expect(optionsOf(screen).map(({ value }) => value)).toEqual(['10x10*', '10']);
  await copy.choose('10');
  await first.choose('10x10*');
  expect(textOf(first.screen)).toContain('Solved!');
  expect(stored()).toMatchObject({ run: 0, bestRun: 0 });
});

test('a double tap is one play', async () => {
  const { world, ana, open, stored } = await club();
  const { screen } = await open();
  for (const value of ['10', '10x10*']) {
    const id = idFor(screen, 'puzzle-play')!;
    for (let taps = 0; taps < 2; taps++)
      await world.settled(world.discord.forge(ana, screen, id, { values: [value] }));
  }
  expect(textOf(screen)).toMatch(/Solved![^]*Run \*\*1\*\*/);
  expect(stored()).toMatchObject({ run: 1 });
});

test('the computer replies, the player plays on, and a first try that was left for another goes on', async () => {
  const { world, ana, open, stored } = await club({ ...TAUGHT, points: 22 });
  const solver = await open();
  while (solver.puzzle.steps.length < 2) await solver.solveSome(1);
  await solver.play(solver.plays[0]!);
  expect(textOf(solver.screen)).toMatch(/✅ You .+\n.*Computer (laid|collected)/);
  const { attempt } = solver;
  const { run } = stored()!;
  const other = THEMES.find((it) => it !== shippedOn(solver).theme);
  await world.settled(world.discord.forge(ana, solver.screen, `puzzle:${other}`));
  await solver.solve();
  const back = await open();
  expect(back.attempt).toEqual(attempt);
  await back.solve();
  expect(stored()).toMatchObject({ run: run + 2, begun: '' });
});

test('a theme keeps to itself, goes to the nearest level that is left, and at last repeats', async () => {
  const traps = allShipped().filter(({ theme }) => theme === 'trap');
  const left = [traps.findLast(({ level }) => level === 2)!, traps.find(({ level }) => level === 5)!];
  const { world, ana, open, stored } = await club(
    tried(traps.filter((it) => !left.includes(it)).map((it) => it.index)),
  );
  const solver = await open();
  const { custom_id } = puzzleButton('trap', t) as { custom_id: string };
  await world.settled(world.discord.forge(ana, solver.screen, custom_id));
  for (const it of left) {
    expect(shippedOn(solver)).toBe(it);
    await solver.solveSome(1);
  }
  expect(textOf(solver.screen)).toMatch(/The trap[^]*tried them all/);
  await solver.solve();
  expect(stored()!.run).toBe(2);
  expect(stored()!.tried.length).toBeLessThan(360);
});

test.each([
  ['puzzle-play:all:0:0:0:', 'Z', 'can’t be played here'],
  ['puzzle-play:all:0:0:0:10', '10x10*', 'older copy'],
  ['puzzle-play:all:0:0:7:', '10', 'no longer there'],
  ['puzzle-play:all:99999:0:0:', '10', 'no longer there'],
  ['puzzle-again:all:1-2', undefined, 'no longer there'],
  ['puzzle-answer:all:0:0:0:', undefined, 'Lesson 1'],
  ['puzzle:lessons:x', undefined, 'Lesson 1'],
])('%s, which no screen offered, changes nothing and leads on', async (id, value, answer) => {
  const { world, ana, open, stored } = await club();
  const { screen } = await open();
  await world.settled(world.discord.forge(ana, screen, id, { values: value ? [value] : undefined }));
  expect(textOf(screen)).toContain(answer);
  expect([...optionsOf(screen), ...buttonsOf(screen)]).not.toEqual([]);
  expect(stored()).toBeNull();
});

test('a server with a box of its own is told that these are the usual gems', async () => {
  const { world, open } = await club();
  expect(textOf((await open()).screen)).not.toContain('usual gems');
  world.store.settings.change(world.guild.id, { snarkas: { gems: { '7': [1, 5] } } });
  expect(textOf((await open()).screen)).toMatch(/10\s\(3\sgems\)[^]*usual gems/);
});

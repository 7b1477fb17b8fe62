// Runs the bot as its own process under the load of many tables, beside a bare discord.js bot.
import { mkdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { resolve } from 'node:path';
import { Command, Option } from 'commander';
import build from '../test/support/build.js';
import { wholeNumber } from './arguments.js';
import { measureBare } from './load/bare.js';
import { FullHouse } from './load/full-house.js';
import { GameMill } from './load/heap.js';
import { medianRun } from './load/median-run.js';
import { errorsOf, loadTable, targetsOf, type Figures } from './load/report.js';
import { measureRestart } from './load/restart.js';
import { verdict } from './targets.js';

const PARTS = ['load', 'restart', 'heap'] as const;
const LONG_SECONDS = 17 * 60;

interface Options {
  only: (typeof PARTS)[number][];
  tables: number[];
  seconds: number;
  runs: number;
  games: number;
  seed: number;
  cpuProfile?: string;
  heapSnapshot?: string;
  json?: true;
}

const SIZES = [100, 1000];
const addSize = (text: string, sizes: number[]): number[] =>
  [...(sizes === SIZES ? [] : sizes), wholeNumber(2)(text)].sort((a, b) => a - b);

const options = new Command('npm run bench --')
  .addOption(new Option('--only <parts...>', 'the parts to run').choices(PARTS).default(PARTS))
  .option('--tables <counts...>', 'the loads to run; targets apply to the largest', addSize, SIZES)
  .option('--seconds <number>', 'how long each load is measured', wholeNumber(6), 30)
  .option('--runs <number>', 'how often each load is run; figures are medians', wholeNumber(1), 3)
  .addOption(
    new Option(
      '--long',
      "measure 1,000 tables, and then the bare bot, for 17 minutes: past the tokens' 15",
    ).implies({
      seconds: LONG_SECONDS,
      runs: 1,
      tables: [1000],
      only: ['load'],
    }),
  )
  .option('--games <number>', 'how many games the heap part ends', wholeNumber(1), 10_000)
  .option('--seed <number>', "for the players' timing and choices", wholeNumber(0), 1)
  .option('--cpu-profile <folder>', "write the bot's CPU profile under each load")
  .option('--heap-snapshot <folder>', "write the bot's heap after each load, and after the games")
  .option('--json', 'print the figures as JSON')
  .parse()
  .opts<Options>();

const { only, seconds, seed } = options;
const figures: Figures = { loads: [] };

build();
// It warms up first, and has come to rest by the time that the other parts are done.
const mill = only.includes('heap') ? await step('Warming up for the heap', GameMill.warmUp(seed)) : null;

for (const tables of options.tables) {
  const restarts = only.includes('restart') && tables === options.tables.at(-1);
  const count = only.includes('load') ? options.runs : Number(restarts);
  const runs: Figures['loads'] = [];
  for (let run = 1; run <= count; run++) {
    const house = await step(
      `Opening ${tables} tables (${run} of ${count})`,
      FullHouse.fill(tables, seconds, seed),
    );
    const profiles = {
      cpu: fileIn(options.cpuProfile, `${tables}-tables.cpuprofile`),
      heap: fileIn(options.heapSnapshot, `${tables}-tables.heapsnapshot`),
    };
    const bot = only.includes('load') && (await step(`Measuring for ${seconds} s`, house.measure(profiles)));
    if (restarts && run === count) figures.restart = await step('Restarting', measureRestart(house, seconds));
    await house.close();
    if (!bot) continue;
    const bare = await step('The bare bot', measureBare(bot, seconds, seed));
    runs.push({ bot, bare });
  }
  if (runs.length > 0)
    figures.loads.push({
      bot: medianRun(runs.map(({ bot }) => bot)),
      bare: medianRun(runs.map(({ bare }) => bare)),
    });
}

if (mill) {
  const snapshot = fileIn(options.heapSnapshot, 'after-games.heapsnapshot');
  figures.heap = await step(`Ending ${options.games} games`, mill.measure(options.games, snapshot));
  await mill.close();
}

const machine = `${availableParallelism()} cores (${cpus()[0]?.model}), Node ${process.versions.node}`;
const targets = targetsOf(figures);
if (options.json)
  console.log(JSON.stringify({ machine, seconds, runs: options.runs, ...figures, targets }, null, 2));
else {
  const loads = figures.loads.length > 0 ? [loadTable(figures)] : [];
  for (const part of [machine, ...loads, ...errorsOf(figures).slice(0, 5)]) console.log(`${part}\n`);
}
verdict(targets, options);

/** Progress goes to standard error, so that standard output is the result alone. */
function step<T>(what: string, work: Promise<T>): Promise<T> {
  console.error(`${what}…`);
  return work;
}

function fileIn(folder: string | undefined, name: string): string | undefined {
  if (folder) mkdirSync(folder, { recursive: true });
  return folder && resolve(folder, name);
}

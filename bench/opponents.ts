// Plays the Snarkas opponents against each other. A seed gives the same games on every run.
import { Command, Option } from 'commander';
import { choosePlay } from '../src/games/snarkas/computer/choose.js';
import { greedyPlay } from '../src/games/snarkas/computer/easy.js';
import { fullDeck, gemsOn, type Box } from '../src/games/snarkas/rules/box.js';
import { sideOf } from '../src/games/snarkas/rules/round.js';
import { range, sum } from '../src/lib/lists.js';
import { seededRandom } from '../src/lib/random.js';
import type { Level } from '../src/tables/level.js';
import { playGame, type Player } from '../test/games/snarkas/computer/match.js';
import { randomBox } from '../test/games/snarkas/rules/boxes.js';
import { wholeNumber } from './arguments.js';
import { cpuMs } from './cpu.js';
import { percent, target, verdict, type Target } from './targets.js';

type Name = Level | 'greedy';

/** With the share of two-player games that the first must win. */
type Match = readonly [Name, Name, number];

const USUAL_MATCHES: readonly Match[] = [
  ['hard', 'greedy', 0.95],
  ['hard', 'normal', 0.7],
  ['normal', 'greedy', 0.85],
];
const RANDOM_BOX_MATCHES: readonly Match[] = [
  ['hard', 'greedy', 0.9],
  ['hard', 'normal', 0.65],
];

const options = new Command('npm run bench:opponents --')
  .option('--seed <number>', 'seed of the deals', wholeNumber(0), 1)
  .option('--games <count>', 'games in each match; each deal is played from every side', wholeNumber(1), 400)
  .addOption(
    new Option('--seats <count>', 'with 3, a plays two of b; with 4, teams play')
      .choices(['2', '3', '4'])
      .default('2'),
  )
  .option('--boxes <count>', 'play on this many random boxes, and not on the usual one', wholeNumber(1))
  .option('--json', 'print JSON in place of a table')
  .parse()
  .opts<{ seed: number; games: number; seats: string; boxes?: number; json?: true }>();

const seats = Number(options.seats);
const sides = seats === 3 ? 3 : 2;

function playerNamed(name: Name): Player {
  return name === 'greedy' ? greedyPlay : (view, random) => choosePlay(view, name, random);
}

/** Gives the wins of `a`, and the CPU time of each of its moves in ms. */
function playMatch(a: Name, b: Name, box: Box | undefined): { wins: number; times: number[] } {
  const times: number[] = [];
  const timed: Player = (view, random) => {
    const start = cpuMs();
    const play = playerNamed(a)(view, random);
    times.push(cpuMs() - start);
    return play;
  };
  const seeds = seededRandom(options.seed);
  let seed = 0;
  let wins = 0;
  for (const game of range(options.games)) {
    const side = game % sides;
    if (side === 0) seed = seeds.int(2 ** 32);
    const players = range(seats).map((seat) => (sideOf(seat, seats) === side ? timed : playerNamed(b)));
    if (playGame(players, seed, box).winners?.includes(side)) wins++;
  }
  return { wins, times };
}

/** Wilson's 95% interval. */
function interval(wins: number, games: number): string {
  const z = 1.96;
  const centre = wins + z ** 2 / 2;
  const margin = z * Math.sqrt((wins * (games - wins)) / games + z ** 2 / 4);
  return [centre - margin, centre + margin]
    .map((bound) => percent(Math.max(0, bound) / (games + z ** 2), 1))
    .join(' to ');
}

function row(name: string, ...cells: (string | number)[]): string {
  return name.padEnd(34) + cells.map((cell, index) => String(cell).padStart(index === 3 ? 18 : 10)).join('');
}

const { games, json } = options;
if (!json) console.log(row('match', 'games', 'wins', 'share', '95% interval', 'ms/move', 'slowest'));
const targets: Target[] = [];
const boxSeeds = seededRandom(options.seed);
const boxes = options.boxes ? range(options.boxes).map(() => randomBox(boxSeeds)) : [undefined];
const matches = boxes.flatMap((box) =>
  (box ? RANDOM_BOX_MATCHES : USUAL_MATCHES).map((match) => ({ box, match })),
);
const results = matches.map(({ box, match: [a, b, least] }) => {
  const rival = box ? `${b}, ${gemsOn(fullDeck(box), box)} gems` : b;
  const { wins, times } = playMatch(a, b, box);
  const msPerMove = Number((sum(times) / times.length).toFixed(3));
  const slowest = times.reduce((most, time) => Math.max(most, time)).toFixed(0);
  if (!json)
    console.log(
      row(
        `${a} against ${rival}`,
        games,
        wins,
        percent(wins / games, 1),
        interval(wins, games),
        msPerMove.toFixed(2),
        slowest,
      ),
    );
  const share = wins / games;
  targets.push(
    seats === 2
      ? target(`${a} wins ${percent(least)} against ${rival}`, percent(share, 1), share >= least)
      : target(`${a} wins more than an even share against ${rival}`, percent(share, 1), share > 1 / sides),
  );
  return { a, b, box, games, winsOfA: wins, msPerMove };
});
if (json) console.log(JSON.stringify(results));
verdict(targets, options);

// Does pressing blindly pay? Seeded two-player games of every variant, against an honest player.
import { Command } from 'commander';
import { DECKS, VARIANTS } from '../src/games/snap/rules/options.js';
import { range } from '../src/lib/lists.js';
import { mash, MASHERS } from '../test/games/snap/mashing.js';
import { wholeNumber } from './arguments.js';

const MOST_WINS = 0.05;

const { games, seed } = new Command('npm run bench:mashing --')
  .option('--games <count>', 'games in each row', wholeNumber(1), 1000)
  .option('--seed <number>', 'for the deals and the presses', wholeNumber(0), 1)
  .parse()
  .opts<{ games: number; seed: number }>();

const seeds = range(games).map((game) => seed * 1_000_003 + game);
const rows = VARIANTS.flatMap((variant) =>
  DECKS.flatMap((deck) =>
    MASHERS.map((masher) => ({ variant, deck, masher, ...mash(masher, { variant, deck }, seeds) })),
  ),
);

console.log(`${games} five-minute games a row. The honest player presses 500 to 700 ms after each match.`);
console.table(
  rows.map(({ variant, deck, masher, masherWins, masherGems, honestGems }) => ({
    variant,
    deck,
    'masher presses': masher,
    'masher wins': `${((100 * masherWins) / games).toFixed(1)}%`,
    'gems a game': (masherGems / games).toFixed(2),
    "honest player's": (honestGems / games).toFixed(2),
  })),
);
if (rows.some((row) => row.masherWins / games >= MOST_WINS || row.masherGems >= row.honestGems)) {
  console.error('Mashing pays.');
  process.exitCode = 1;
}

// Does pressing blindly pay? Seeded two-player games of every variant, against an honest player.
import { Command } from 'commander';
import { VARIANTS } from '../src/games/snap/rules/options.js';
import { range } from '../src/lib/lists.js';
import { mash, MASHERS } from '../test/games/snap/mashing.js';
import { wholeNumber } from './arguments.js';
import { percent, sampled, target, verdict } from './targets.js';

const MOST_WINS = 0.05;
/** The picture deck plays as the full one does. */
const CASES = [
  { deck: 'full', headStart: 'nobody', ms: [0, 0] },
  { deck: 'short', headStart: 'nobody', ms: [0, 0] },
  { deck: 'full', headStart: 'masher', ms: [2000, 0] },
  { deck: 'full', headStart: 'honest', ms: [0, 2000] },
] as const;

const { games, seed } = new Command('npm run bench:mashing --')
  .option('--games <count>', 'games in each row', wholeNumber(1), 1000)
  .option('--seed <number>', 'for the deals and the presses', wholeNumber(0), 1)
  .parse()
  .opts<{ games: number; seed: number }>();

const seeds = range(games).map((game) => seed * 1_000_003 + game);
const rows = VARIANTS.flatMap((variant) =>
  CASES.flatMap(({ deck, headStart, ms }) =>
    MASHERS.map((masher) => ({
      variant,
      deck,
      headStart,
      masher,
      ...mash(masher, { variant, deck }, seeds, ms),
    })),
  ),
);

console.log(
  `${games} five-minute games a row. The honest player presses 500 to 700 ms after each match, plus any head start.`,
);
console.table(
  rows.map(({ variant, deck, headStart, masher, masherWins, masherGems, honestGems }) => ({
    variant,
    deck,
    '2 s head start': headStart,
    'masher presses': masher,
    'masher wins': percent(masherWins / games, 1),
    'gems a game': (masherGems / games).toFixed(2),
    "honest player's": (honestGems / games).toFixed(2),
  })),
);
const mostWins = Math.max(...rows.map(({ masherWins }) => masherWins / games));
const mostGems = Math.max(...rows.map(({ masherGems, honestGems }) => masherGems / honestGems));
verdict([
  target(
    `The masher wins under ${percent(MOST_WINS)} in every row`,
    percent(mostWins, 1),
    mostWins < MOST_WINS,
  ),
  target('… and fewer gems than the honest player', `at most ${percent(mostGems)} as many`, mostGems < 1),
  sampled('False calls in the row with the fewest', Math.min(...rows.map(({ falseCalls }) => falseCalls))),
]);

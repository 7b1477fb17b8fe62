// Measures the coach on seeded games. A seed gives the same figures on every run, apart from the times.
import { Command, Option } from 'commander';
import { wholeNumber } from './arguments.js';
import { measureGrades, PAIRINGS, type Sample } from './review/grades.js';
import { measureReasons } from './review/reasons.js';
import { verdict } from './targets.js';

const options = new Command('npm run bench:review --')
  .option('--seed <number>', 'seed of the games', wholeNumber(0), 1)
  .option('--games <count>', 'games to play and review', wholeNumber(PAIRINGS.length), 408)
  .option('--seats <count>', 'the two styles take the seats in turn', wholeNumber(2), 2)
  .option('--mistakes <count>', 'mistakes, drawn at random, that are played out', wholeNumber(1), 300)
  .option('--playouts <count>', 'how often each is played out both ways', wholeNumber(1), 400)
  .option('--checked <count>', 'games of two, three and four whose reasons are checked', wholeNumber(1), 1000)
  .addOption(new Option('--only <part>', 'measure one part').choices(['grades', 'reasons']))
  .option('--json', 'print JSON in place of tables')
  .parse()
  .opts<Sample & { checked: number; only?: 'grades' | 'reasons'; json?: true }>();

const parts = [
  ...(options.only === 'reasons' ? [] : [measureGrades(options)]),
  ...(options.only === 'grades' ? [] : [measureReasons(options.checked, options.seed)]),
];
const figures = parts.flatMap((part) => Object.entries(part.figures));
if (options.json) console.log(JSON.stringify(Object.fromEntries(figures)));
else {
  const summary = Object.fromEntries(figures.filter(([, value]) => !Array.isArray(value)));
  for (const table of [...figures.map(([, value]) => value).filter(Array.isArray), summary])
    if (Object.keys(table).length > 0) console.table(table);
}
verdict(
  parts.flatMap(({ targets }) => targets),
  options,
);

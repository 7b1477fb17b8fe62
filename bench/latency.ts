// The time from a play to the next player's menu, at a human pace, with Discord far away.
import { setTimeout as sleep } from 'node:timers/promises';
import { Command } from 'commander';
import { MINUTE, SECOND } from '../src/lib/clock.js';
import { at } from '../src/lib/lists.js';
import build from '../test/support/build.js';
import { median } from '../test/support/statistics.js';
import { wholeNumber } from './arguments.js';
import { bareBot, snarkasBot, type Contender } from './latency/contenders.js';
import { fixed, markdown, target, verdict } from './targets.js';

const DISTANCE = { roundTrip: 100, idleLife: MINUTE };
const ONE_WAY = DISTANCE.roundTrip / 2;
const LIMIT = 1.5 * ONE_WAY;
/** Longer than undici keeps an idle connection by default. */
const PACE = 5 * SECOND;

const { plays, quiet, against } = new Command('npm run bench:latency --')
  .option('--plays <count>', 'after the quiet spell’s, five seconds apart', wholeNumber(1), 5)
  .option(
    '--quiet <seconds>',
    'after the first play; idle connections are closed after 60',
    wholeNumber(0),
    65,
  )
  .option('--against <cli.js>', 'another build, such as a release’s dist/src/cli.js')
  .parse()
  .opts<{ plays: number; quiet: number; against?: string }>();

build();
const contenders: Contender[] = [];
try {
  contenders.push(await snarkasBot('This build', DISTANCE), await bareBot(DISTANCE));
  if (against) contenders.push(await snarkasBot('The other build', DISTANCE, against));
  const times = contenders.map((): number[] => []);
  // They take turns, so that none is timed while another works.
  const playOnce = async (): Promise<void> => {
    for (const [index, contender] of contenders.entries()) {
      const [time] = await Promise.all([contender.play(), sleep(PACE / contenders.length)]);
      at(times, index).push(time);
    }
  };
  // A process's first play also compiles its code, so it is told apart from one after a quiet spell.
  await playOnce();
  await sleep(Math.max(0, quiet * SECOND - PACE));
  for (let round = 0; round <= plays; round++) await playOnce();

  const figures = times.map(([first = NaN, rested = NaN, ...rest]) => [
    first,
    rested,
    median(rest),
    Math.max(...rest),
  ]);
  const ms = (time: number): string => `${fixed(time)} ms`;
  console.log(`One request's way there takes ${ONE_WAY} ms, and a new connection ${ms(4 * ONE_WAY)} more.\n`);
  const rows = contenders.map(({ name }, index) => [name, ...at(figures, index).map(ms)]);
  console.log(
    `${markdown(['', 'First since the start', `After ${quiet} quiet seconds`, 'Then, median', 'Slowest'], ...rows)}\n`,
  );
  const [, rested = NaN, usual = NaN] = at(figures, 0);
  verdict([
    target(`The next menu, median: within ${ms(LIMIT)}`, ms(usual), usual <= LIMIT),
    target(`The same after a quiet spell: within ${ms(LIMIT)}`, ms(rested), rested <= LIMIT),
  ]);
} finally {
  await Promise.all(contenders.map((it) => it.close()));
}

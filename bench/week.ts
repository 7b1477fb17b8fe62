// Whether five friends who are seldom online together get a game, and what it costs them in pings.
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Command } from 'commander';
import { at } from '../src/lib/lists.js';
import build from '../test/support/build.js';
import { World } from '../test/support/world.js';
import { wholeNumber } from './arguments.js';
import { fixed, markdown, sampled, target, verdict } from './targets.js';
import type { Figures } from './week/figures.js';
import { FRIENDS } from './week/looks.js';
import { simulate, type Setting } from './week/simulate.js';

const MOST_OTHER_PINGS = 3;
const BUTTONS: Setting = { name: 'buttons only' };
const VARIANTS: Setting[] = [
  { name: 'Ana types `/snarkas start`', command: '/snarkas start' },
  { name: 'Ana types it with `turn_hours:24`', command: '/snarkas start turn_hours:24' },
  { name: 'Ana types that, and one ping in three wakes', command: '/snarkas start turn_hours:24', wakingPings: 1 / 3 },
];

const { seeds, days, against } = new Command('npm run bench:week --')
  .option('--seeds <count>', 'how many weeks of each setting', wholeNumber(1), 5)
  .option('--days <count>', 'the length of a week', wholeNumber(1), 7)
  .option('--against <folder>', 'another checkout, installed and built, such as a release’s')
  .parse()
  .opts<{ seeds: number; days: number; against?: string }>();

const sum = (all: Figures[], figure: Exclude<keyof Figures, 'name'>): number =>
  all.reduce((total, it) => total + it[figure], 0);
const mostOtherPings = (all: Figures[]): number => Math.max(...all.map((it) => it.mostOtherPings));
const finishing = (all: Figures[]): number => all.filter(({ finished }) => finished > 0).length;

function row(name: string, all: Figures[]): string[] {
  const means = (['begun', 'finished', 'ownPings', 'otherPings'] as const).map((it) =>
    fixed(sum(all, it) / all.length, 1),
  );
  return [name, `${finishing(all)}/${all.length}`, ...means, String(mostOtherPings(all))];
}

async function report(buildName: string, world: typeof World, setting: Setting): Promise<Figures[]> {
  const all: Figures[] = [];
  for (let seed = 1; seed <= seeds; seed++) all.push(...(await simulate(world, setting, seed, days)));
  const table = markdown(
    ['', 'Weeks with a game finished', 'Begun', 'Finished', 'Own game’s pings', 'Others', 'Most in a day'],
    ...FRIENDS.map(({ name, zone }) =>
      row(`${name}, UTC${zone < 0 ? '−' : '+'}${Math.abs(zone)}`, all.filter((it) => it.name === name)),
    ),
    row('All', all),
  );
  console.log(`${buildName}, ${setting.name}\n\n${table}\n`);
  return all;
}

async function reportAll(buildName: string, world: typeof World): Promise<Figures[][]> {
  const figures: Figures[][] = [];
  for (const setting of [BUTTONS, ...VARIANTS]) figures.push(await report(buildName, world, setting));
  return figures;
}

build();
console.log(`Games with another person, and pings: a member’s mean over ${seeds} weeks of ${days} days.\n`);
if (against) {
  const path = pathToFileURL(resolve(against, 'test/support/world.ts')).href;
  await reportAll('The other build', ((await import(path)) as { World: typeof World }).World);
}
const figures = await reportAll('This build', World);
const byButtons = at(figures, 0);
const most = mostOtherPings(figures.flat());
verdict([
  target(
    'With buttons only, every member finishes a game with another person',
    `${finishing(byButtons)}/${byButtons.length}`,
    finishing(byButtons) === byButtons.length,
  ),
  sampled('Pings not about their own game', sum(figures.flat(), 'otherPings')),
  target(`Such pings in any 24 hours: at most ${MOST_OTHER_PINGS}`, most, most <= MOST_OTHER_PINGS),
]);

// Whether five friends who are seldom online together get a game, and what it costs them in pings.
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Command } from 'commander';
import build from '../test/support/build.js';
import { World } from '../test/support/world.js';
import { wholeNumber } from './arguments.js';
import { fixed, markdown, sampled, target, verdict } from './targets.js';
import type { Figures } from './week/figures.js';
import { FRIENDS } from './week/looks.js';
import { simulate, type Setting } from './week/simulate.js';

type Figure = Exclude<keyof Figures, 'name'>;

const MOST_OTHER_PINGS = 3;
const BUTTONS: Setting = { name: 'buttons only' };
/** A build with no welcome shows no button until somebody types. */
const TYPED: Setting = { name: 'Ana types `/snarkas start`', command: '/snarkas start' };
const TYPED_SLOW: Setting = {
  name: 'Ana types it with `turn_hours:24`',
  command: '/snarkas start turn_hours:24',
};

const { seeds, days, against } = new Command('npm run bench:week --')
  .option('--seeds <count>', 'how many weeks of each setting', wholeNumber(1), 5)
  .option('--days <count>', 'the length of a week', wholeNumber(1), 7)
  .option('--against <folder>', 'another checkout, installed and built, such as a release’s')
  .parse()
  .opts<{ seeds: number; days: number; against?: string }>();

const sum = (all: Figures[], figure: Figure): number => all.reduce((total, it) => total + it[figure], 0);
const most = (all: Figures[], figure: Figure): number => Math.max(...all.map((it) => it[figure]));
const finishing = (all: Figures[]): number => all.filter(({ finished }) => finished > 0).length;

function row(name: string, all: Figures[]): string[] {
  const means = (['begun', 'finished', 'duels', 'ownPings', 'otherPings', 'duelPings'] as const).map((it) =>
    fixed(sum(all, it) / all.length, 1),
  );
  const worst = [most(all, 'mostOtherPings'), most(all, 'mostInvitations')].map(String);
  return [name, `${finishing(all)}/${all.length}`, ...means, ...worst];
}

async function report(buildName: string, world: typeof World, setting: Setting): Promise<Figures[]> {
  const all: Figures[] = [];
  for (let seed = 1; seed <= seeds; seed++) all.push(...(await simulate(world, setting, seed, days)));
  const table = markdown(
    [
      '',
      'Weeks with a game finished',
      'Begun',
      'Finished',
      'Of them duels',
      'Own game’s pings',
      'Others',
      'Of them duels',
      'Most in a day',
      'Without prompt rematches',
    ],
    ...FRIENDS.map(({ name, zone }) =>
      row(
        `${name}, UTC${zone < 0 ? '−' : '+'}${Math.abs(zone)}`,
        all.filter((it) => it.name === name),
      ),
    ),
    row('All', all),
  );
  console.log(`${buildName}, ${setting.name}\n\n${table}\n`);
  return all;
}

build();
console.log(`Games with another person, and pings: a member’s mean over ${seeds} weeks of ${days} days.\n`);
if (against) {
  const path = pathToFileURL(resolve(against, 'test/support/world.ts')).href;
  const other = (await import(path)) as { World: typeof World };
  for (const setting of [BUTTONS, TYPED, TYPED_SLOW]) await report('The other build', other.World, setting);
}
const figures = await report('This build', World, BUTTONS);
const [finished, mostPings] = [finishing(figures), most(figures, 'mostOtherPings')];
verdict([
  target(
    'Every member finishes a game with another person, each week',
    `${finished}/${figures.length}`,
    finished === figures.length,
  ),
  sampled('Pings not about their own game', sum(figures, 'otherPings')),
  target(`Such pings in any 24 hours: at most ${MOST_OTHER_PINGS}`, mostPings, mostPings <= MOST_OTHER_PINGS),
]);

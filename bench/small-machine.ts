// Memory, disk and upgrade time, for a host with a small machine. It reads /proc, so it needs Linux.
import { Command, Option } from 'commander';
import build from '../test/support/build.js';
import { wholeNumber } from './arguments.js';
import { measureDisk, measureUpgrade } from './small-machine/disk.js';
import { measurePlay, measureRest } from './small-machine/memory.js';
import { verdict, type Target } from './targets.js';

const PARTS = ['rest', 'play', 'disk', 'upgrade'] as const;

const { only, rest, tables, seconds } = new Command('npm run bench:small-machine --')
  .addOption(new Option('--only <parts...>', 'the parts to run').choices(PARTS).default(PARTS))
  .option('--rest <seconds>', 'how long the bots rest before they are measured', wholeNumber(1), 45)
  .option('--tables <number>', 'how many play', wholeNumber(3), 100)
  .option('--seconds <number>', 'how long the tables play at least', wholeNumber(10), 60)
  .parse()
  .opts<{ only: (typeof PARTS)[number][]; rest: number; tables: number; seconds: number }>();

build();
const targets: Target[] = [];
if (only.includes('rest')) targets.push(...(await measureRest(rest)));
if (only.includes('play')) targets.push(...(await measurePlay(tables, seconds)));
if (only.includes('disk')) targets.push(...(await measureDisk()));
if (only.includes('upgrade')) for (const games of [1000, 10_000]) console.log(measureUpgrade(games));
verdict(targets);

// Draws pictures through the real painter, and watches the memory of both processes. It needs Linux.
import { ok } from 'node:assert';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { Command } from 'commander';
import { pino } from 'pino';
import { createPainter } from '../src/art/painter.js';
import { endingDrawing, roundDrawing } from '../src/games/snarkas/art/drawings.js';
import { endingSpec, roundSpec } from '../src/games/snarkas/views/pictures.js';
import { ENGLISH } from '../src/language/language.js';
import type { Drawing } from '../src/lib/job.js';
import { at, range, sum } from '../src/lib/lists.js';
import { Work } from '../src/lib/work.js';
import build from '../test/support/build.js';
import { median } from '../test/support/statistics.js';
import { jobMemory, ownMemory } from './resident.js';
import { wholeNumber } from './arguments.js';
import { fixed, target, verdict } from './targets.js';

const SAMPLES = 50;
const MAX_BYTES = 100_000;
/** A leak of 4 KB a picture would pass this in 5,000 pictures. */
const MAX_GROWTH_MB = 10;
const NAMES = [
  'Ana',
  'Computer',
  'Ben & Cy',
  'Дмитрий',
  '明美さくら',
  'محمد',
  '😀🎉🦊🍉'.repeat(8),
  '**<b>Zoë',
];

const { pictures: count } = new Command('npm run bench:pictures --')
  .option('--pictures <count>', 'how many are drawn', wholeNumber(SAMPLES), 5000)
  .parse()
  .opts<{ pictures: number }>();

/** No two pictures have the same names, so a cache that never forgets shows up as growth. */
function drawingFor(index: number): Drawing {
  const names = range(index % 3 === 0 ? 3 : 2).map(
    (side) => `${index}${at(NAMES, (index + side) % NAMES.length)}`,
  );
  if (index % 4 === 3) {
    const sides = names.map((name, side) => ({
      members: name.split(' & '),
      totals: range(2 + (index % 7)).map((round) =>
        range(48).map((play) => Math.floor((round + play / 48) * (12 - 2 * side)) + (index % 5)),
      ),
      won: side === 0,
    }));
    return endingDrawing(endingSpec(50, sides, ENGLISH));
  }
  const sides = names.map((name, side) => {
    const snarkasCount = (index + side) % 3;
    const items = {
      onCards: (index + 5 * side) % 7,
      snarkases: 10 * snarkasCount,
      mostCards: side === 0 ? 3 : 0,
      asters: index % 5 === side ? 4 : 0,
      jolts: index % 7 === side ? 4 : 0,
    };
    const gems = sum(Object.values(items));
    return {
      members: name.split(' & '),
      score: { ...items, cardCount: 17, snarkasCount, gems, total: gems + (index % 40) },
    };
  });
  return roundDrawing(roundSpec(1 + (index % 9), 50, sides, ENGLISH));
}

build();
const megabytes = (): number => ownMemory(process.pid) + jobMemory(process.pid);
const painter = createPainter({ log: pino({ level: 'warn' }), work: new Work() });
const delay = monitorEventLoopDelay({ resolution: 1 });
const idle = megabytes();
const memory: number[] = [];
const sizes: number[] = [];
const times: number[] = [];

delay.enable();
for (const index of range(count)) {
  const started = performance.now();
  const png = await painter.run(drawingFor(index));
  if (!png) throw new Error(`Picture ${index + 1} was not drawn`);
  times.push(performance.now() - started);
  sizes.push(png.length);
  if ((index + 1) % Math.floor(count / SAMPLES) === 0) {
    globalThis.gc?.();
    memory.push(megabytes());
  }
}
delay.disable();
ok(jobMemory(process.pid) > 0, 'The process that draws was not found');
await painter.close();

const fifths = range(5).map((fifth) =>
  median(memory.slice((fifth * memory.length) / 5, ((fifth + 1) * memory.length) / 5)),
);
// The first fifth fills the glyph caches.
const growth = at(fifths, 4) - at(fifths, 1);
const largest = sizes.reduce((a, b) => Math.max(a, b));

console.log(`${count} pictures, a median of ${median(times).toFixed(1)} ms each`);
console.log(
  `Size: median ${(median(sizes) / 1000).toFixed(1)} KB, largest ${(largest / 1000).toFixed(1)} KB`,
);
console.log(`Main thread's delay: p99 ${(delay.percentile(99) / 1e6).toFixed(1)} ms`);
console.log(
  `Resident memory before the first: ${idle.toFixed(0)} MB; highest: ${Math.max(...memory).toFixed(0)} MB`,
);
console.log(`In each fifth of the run (median): ${fifths.map((it) => it.toFixed(0)).join(', ')} MB`);
verdict([
  target(
    `Memory grows by at most ${MAX_GROWTH_MB} MB from the second fifth to the last`,
    `${fixed(growth, 1)} MB`,
    growth <= MAX_GROWTH_MB,
  ),
  target(`Every picture under ${MAX_BYTES / 1000} KB`, `${fixed(largest / 1000, 1)} KB`, largest < MAX_BYTES),
]);

import { execFile } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { createPainter, QUEUE_LIMIT } from '../../src/art/painter.js';
import { range } from '../../src/lib/lists.js';
import { packageFile } from '../../src/lib/package-files.js';
import { Work } from '../../src/lib/work.js';
import { drawingOf, drawPng, ending, round } from '../games/snarkas/art/specs.js';
import { SILENT_LOG } from '../support/logs.js';
import { scratch } from '../support/scratch.js';

test('the painter keeps the canvas off the main thread, and lets the process end', async () => {
  const built = (file: string) => pathToFileURL(packageFile(`dist/src/${file}.js`));
  const cwd = scratch({
    'script.mjs': `
      import { createRequire } from 'node:module';
      import { createPainter } from '${built('art/painter')}';
      import { GAMES } from '${built('games/index')}';
      import { Work } from '${built('lib/work')}';
      const painter = createPainter({ log: { warn: ({ err }) => console.error(err) }, work: new Work() });
      const png = await painter.run(GAMES[0].views.faces[0].drawing);
      const loaded = Object.keys(createRequire(import.meta.url).cache).filter((file) => file.includes('canvas'));
      console.log(png.length > 0, loaded.length);`,
  });
  const { stdout } = await promisify(execFile)(process.execPath, ['script.mjs'], { cwd, timeout: 30_000 });
  expect(stdout.trim()).toBe('true 0');
});

test('the painter gives each caller their own picture, and none to those past its queue', async () => {
  const painter = createPainter({ log: SILENT_LOG, work: new Work() });
  onTestFinished(() => painter.close());
  const specs = range(QUEUE_LIMIT).map((index) => (index % 2 ? ending : round)([`Ana ${index}`, 'Ben']));
  const queued = specs.map((spec) => painter.run(drawingOf(spec)));
  expect(await Promise.race([painter.run(drawingOf(round())), ...queued])).toBeNull();

  const pngs = await Promise.all(queued);
  pngs.forEach((png, index) => expect(Buffer.compare(png!, drawPng(specs[index]!))).toBe(0));
});

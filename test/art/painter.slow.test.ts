import { execFile } from 'node:child_process';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { packageFile } from '../../src/lib/package-files.js';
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

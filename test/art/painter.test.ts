import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { pino } from 'pino';
import { afterAll, describe, expect, it, onTestFinished } from 'vitest';
import { drawPng } from '../../src/art/draw.js';
import { createPainter, PATIENCE, QUEUE_LIMIT, REST_AFTER_FAILURE } from '../../src/art/painter.js';
import type { PictureSpec } from '../../src/art/picture-spec.js';
import { range } from '../../src/lists.js';
import { packageFile } from '../../src/package-files.js';
import { ManualClock } from '../support/manual-clock.js';
import { ending, round } from './specs.js';

const folder = mkdtempSync(join(tmpdir(), 'snarkas-art-'));
afterAll(() => rmSync(folder, { recursive: true }));

function write(name: string, content: string) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

function setUp(workerFile?: string) {
  const clock = new ManualClock();
  const warnings: string[] = [];
  const painter = createPainter(
    pino({ level: 'warn' }, { write: (line) => warnings.push(line) }),
    clock,
    workerFile,
  );
  onTestFinished(() => painter.close());
  return { clock, warnings, painter };
}

/** Runs a script in a process of its own, outside the checkout, and returns what it printed. */
async function runElsewhere(script: string) {
  const url = pathToFileURL(packageFile('dist/src/art/painter.js'));
  const file = write(
    'script.mjs',
    `import { createPainter } from '${url}';
     const painter = createPainter({ warn: ({ err }) => console.error(err) });
     ${script}`,
  );
  const options = { cwd: folder, timeout: 30_000 };
  return (await promisify(execFile)(process.execPath, [file], options)).stdout.trim();
}

describe('the painter', () => {
  it('gives each caller their own picture, and none to those past its queue', async () => {
    const { painter, clock } = setUp();
    const specs = range(QUEUE_LIMIT).map((index) => (index % 2 ? ending : round)([`Ana ${index}`, 'Ben']));
    const queued = specs.map((spec) => painter.picture(spec));
    expect(await Promise.race([painter.picture(round()), ...queued])).toBeNull();

    const pngs = await Promise.all(queued);
    pngs.forEach((png, index) => expect(Buffer.compare(png!, drawPng(specs[index]!))).toBe(0));
    expect(clock.pendingTimers).toBe(0);
  });

  it('goes on after a picture that cannot be drawn', async () => {
    const { painter, warnings } = setUp();
    const broken = { kind: 'round' } as PictureSpec;
    const pngs = await Promise.all([painter.picture(broken), painter.picture(round())]);
    expect(pngs).toEqual([null, expect.any(Uint8Array)]);
    expect(warnings).toEqual([expect.stringContaining('could not be drawn')]);
  });

  it.each([
    ['cannot load its library', `import 'no-such-canvas';`, 'no-such-canvas'],
    ['exits', 'process.exit(3);', 'code 3'],
  ])('goes without when the worker %s, and tries again a minute later', async (_, code, cause) => {
    const { painter, clock, warnings } = setUp(write('worker.mjs', code));
    expect(await Promise.all([painter.picture(round()), painter.cardFaces()])).toEqual([null, null]);

    write('worker.mjs', `import '${pathToFileURL(packageFile('dist/src/art/worker.js'))}';`);
    expect(await painter.picture(round())).toBeNull();
    clock.advance(REST_AFTER_FAILURE);
    expect(await painter.picture(round())).not.toBeNull();
    expect(warnings).toEqual([expect.stringContaining(cause)]);
  });

  it('gives up on a worker that hangs', async () => {
    const { painter, clock, warnings } = setUp(write('hanging.mjs', 'for (;;);'));
    const pngs = Promise.all([painter.picture(round()), painter.picture(ending())]);
    clock.advance(PATIENCE);
    expect(await pngs).toEqual([null, null]);
    expect(warnings).toEqual([expect.stringContaining('does not answer')]);
  });

  it('releases those who wait when it is closed, and starts no more', async () => {
    const { painter, warnings } = setUp();
    const waiting = painter.picture(round());
    await painter.close();
    expect([await waiting, await painter.picture(round()), warnings]).toEqual([null, null, []]);
  });

  it('keeps the canvas off the main thread, and lets the process end', async () => {
    const printed = await runElsewhere(`
      import { createRequire } from 'node:module';
      const faces = await painter.cardFaces();
      const loaded = Object.keys(createRequire(import.meta.url).cache).filter((file) => file.includes('canvas'));
      console.log(faces.length, loaded.length);`);
    expect(printed).toBe('15 0');
  });
});

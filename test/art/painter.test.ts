import { expect, onTestFinished, test } from 'vitest';
import { createPainter, QUEUE_LIMIT } from '../../src/art/painter.js';
import { range } from '../../src/lib/lists.js';
import { Work } from '../../src/lib/work.js';
import { drawingOf, drawPng, ending, round } from '../games/snarkas/art/specs.js';
import { SILENT_LOG } from '../support/logs.js';

test('the painter gives each caller their own picture, and none to those past its queue', async () => {
  const painter = createPainter({ log: SILENT_LOG, work: new Work() });
  onTestFinished(() => painter.close());
  const specs = range(QUEUE_LIMIT).map((index) => (index % 2 ? ending : round)([`Ana ${index}`, 'Ben']));
  const queued = specs.map((spec) => painter.run(drawingOf(spec)));
  expect(await Promise.race([painter.run(drawingOf(round())), ...queued])).toBeNull();

  const pngs = await Promise.all(queued);
  pngs.forEach((png, index) => expect(Buffer.compare(png!, drawPng(specs[index]!))).toBe(0));
});

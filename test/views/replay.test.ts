import { expect, test } from 'vitest';
import { range } from '../../src/lib/lists.js';
import { panel, text } from '../../src/views/components.js';
import { fitted, shrinking } from '../../src/views/fit/forms.js';
import { fitsPhone } from '../../src/views/fit/height.js';
import { withOverruling } from '../../src/views/replay.js';

test('a page of a voided game still gives way to a shorter form, under its sentence', () => {
  const overruled = { word: 'void', sentence: 'It counts for nothing.' };
  const page = shrinking(29, (cut) => panel(0, text(...range(30 - cut).map(String))));
  const shown = fitted(withOverruling({ overruled }, page));
  expect(fitsPhone(shown)).toBe(true);
  expect(shown.components[0]).toEqual(text(overruled.sentence));
});

import { expect, test } from 'vitest';
import { importExport } from '../../src/store/transfer/import.js';
import { newStore } from '../support/sample-games.js';

const START = '{"format":1,"gems":[],"games":[';
const keys = Array.from({ length: 200 }, (_, index) => `"key${index}":0`);

test.each([
  ['nests more than 32 levels', START + '['.repeat(3_000_000)],
  ['nests more than 32 levels', `{"other":${'{"a":'.repeat(100)}`],
  ['games[0]: one item has more than 250,000 values', `${START}[${'{},'.repeat(250_000)}`],
  ['more than 8,000,000 characters', `${START}{"id":"${'7'.repeat(8_100_000)}`],
  ['more than 100 top-level keys', `{${keys.join()}}`],
])('an import is refused with "%s"', (message, text) => {
  const chunks = text.match(/.{1,65536}/g)!.map((piece) => Buffer.from(piece));
  expect(() => importExport(newStore(), chunks)).toThrow(message);
});

import { expect, test } from 'vitest';
import { importExport } from '../../src/store/transfer/import.js';
import { LIMITS } from '../../src/store/transfer/json-lists.js';
import { ChildBot } from '../support/child-bot.js';
import { newStore } from '../support/sample-games.js';
import { scratch } from '../support/scratch.js';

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

test('the worst item within the limits is refused under a heap of 128 MB', async () => {
  const log = '{},'.repeat(LIMITS.itemValues / 2 - 10);
  const cwd = scratch({
    'in.json': `${START}{"id":"1","guildId":"1","channelId":"1","kind":"snap","options":{},"status":"lobby","winners":[],"log":[${log}{}],"seats":[]}]}`,
  });
  const exit = await ChildBot.run({
    cwd,
    args: ['import', 'in.json'],
    nodeArgs: ['--max-old-space-size=128'],
  });
  expect(exit).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^in.json .*games\[0\].log\[0\].type.*\n$/),
  });
});

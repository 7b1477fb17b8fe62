import { expect, test } from 'vitest';
import { SECOND } from '../../src/lib/clock.js';
import { range } from '../../src/lib/lists.js';
import { BareBot, text, v2 } from './bare-bot.js';

const define = (bot: BareBot, more = {}) =>
  bot.send('PUT', `${bot.application}/commands`, [
    {
      name: 'go',
      description: 'Go',
      options: [{ name: 'to', description: 'To', type: 3, autocomplete: true, ...more }],
    },
  ]);
const answer = (choices: object[]) => ({ type: 8, data: { choices } });
const ROME = { name: 'Rome', value: 'rome' };

test('an autocomplete takes one answer within 3 s, of at most 25 choices of its type', async () => {
  const bot = await BareBot.start();
  for (const fault of [{ choices: [ROME] }, { type: 5 }]) expect((await define(bot, fault)).status).toBe(400);
  await define(bot);
  const suggested = bot.discord.autocomplete(bot.ana, bot.channel, '/go to:ro');
  const { callback, data } = await bot.hear();
  expect(data.options).toEqual([{ name: 'to', type: 3, value: 'ro', focused: true }]);
  for (const body of [
    { type: 4, data: v2(text()) },
    { type: 5 },
    answer(range(26).map(() => ROME)),
    answer([{ ...ROME, value: 1 }]),
    answer([{ ...ROME, name: 'x'.repeat(101) }]),
  ])
    expect((await bot.send('POST', callback, body)).status).toBe(400);
  expect((await bot.send('POST', callback, answer([ROME]))).status).toBe(204);
  expect(await suggested).toEqual([ROME]);
  expect((await bot.send('POST', callback, answer([]))).code).toBe(10062);

  const late = bot.discord.autocomplete(bot.ana, bot.channel, '/go to:');
  await bot.hear();
  bot.clock.advance(3 * SECOND);
  expect(await late).toBeNull();
  bot.discord.run(bot.ana, bot.channel, '/go');
  expect((await bot.send('POST', (await bot.hear()).callback, answer([]))).status).toBe(400);
});

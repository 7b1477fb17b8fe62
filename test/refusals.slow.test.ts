import { expect, test } from 'vitest';
import { MINUTE, SECOND } from '../src/lib/clock.js';
import { BareBot, text, v2 } from './local-discord/bare-bot.js';
import { gather, PLACES, type Place } from './support/places.js';
import { Refusals } from './support/refusals.js';

const BODY = v2(text());
const NO_EXCUSE = { deleted: 0, late: 0 };

/** Ana has run a command, which the bot has yet to answer. */
async function judged(place: Place = 'group') {
  const bot = await BareBot.start();
  const refusals = new Refusals(bot.discord);
  const go = { name: 'go', description: 'Go', integration_types: [0, 1], contexts: [0, 1, 2] };
  await bot.send('PUT', `${bot.application}/commands`, [go]);
  const { channel, people } = gather(bot.discord, place, 'Ana');
  const command = bot.discord.run(people[0], channel, '/go');
  const heard = await bot.hear();
  const answer = () => bot.send('POST', heard.callback, { type: 4, data: BODY });
  return { bot, refusals, channel, command, answer, ...heard };
}

test('of the requests for a message that a person deleted, only the first is excused', async () => {
  const { bot, refusals, command, answer, original } = await judged();
  await answer();
  bot.discord.deleteMessage(command.message);
  await bot.send('PATCH', original, BODY);
  expect(refusals).toMatchObject({ faults: [], excused: { deleted: 1 } });
  await bot.send('DELETE', original);
  expect(refusals).toMatchObject({ faults: [expect.stringContaining('10008')], excused: { deleted: 1 } });
});

test('none is for a message that the bot deleted, or that never was', async () => {
  const { bot, refusals, answer, original, webhook } = await judged();
  await answer();
  await bot.send('DELETE', original);
  await bot.send('PATCH', original, BODY);
  await bot.send('PATCH', `${webhook}/messages/7`, BODY);
  expect([refusals.faults.length, refusals.excused]).toEqual([2, NO_EXCUSE]);
});

test('a late answer is excused, and what follows it is not', async () => {
  const { bot, refusals, answer, webhook } = await judged();
  bot.clock.advance(4 * SECOND);
  await answer();
  expect(refusals).toMatchObject({ faults: [], excused: { late: 1 } });
  await bot.send('POST', webhook, BODY);
  expect(refusals.faults).toHaveLength(1);
});

test.each(PLACES)(
  'in a %s, a sixth follow-up, a dead token and a post as the bot are faults',
  async (place) => {
    const { bot, refusals, channel, answer, webhook, original } = await judged(place);
    await answer();
    for (let count = 0; count < 6; count++) await bot.send('POST', webhook, BODY);
    bot.clock.advance(15 * MINUTE);
    await bot.send('PATCH', original, BODY);
    await bot.send('POST', `/channels/${channel.id}/messages`, BODY);
    expect([refusals.faults.length, refusals.mostFollowUps, refusals.excused]).toEqual([3, 5, NO_EXCUSE]);
  },
);

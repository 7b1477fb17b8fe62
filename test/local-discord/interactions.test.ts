import { MessageFlags, PermissionFlagsBits as Permission } from 'discord.js';
import { describe, expect, test } from 'vitest';
import { MINUTE, SECOND } from '../../src/lib/clock.js';
import { stampOf } from '../../src/lib/snowflake.js';
import { textOf } from '../../src/local-discord/message-parts.js';
import { BareBot, button, row, text, v2 } from './bare-bot.js';

const REPLY = { type: 4, data: v2(text()) };
const PRIVATE = {
  ...v2(text(), row(button('a'))),
  flags: MessageFlags.IsComponentsV2 | MessageFlags.Ephemeral,
};

describe('an acknowledgement', () => {
  test.each([
    [3 * SECOND - 1, { status: 204 }, 'answered'],
    [3 * SECOND + 1, { status: 404, code: 10062 }, 'failed'],
  ])('after %i ms gets %j', async (ms, answer, state) => {
    const bot = await BareBot.start();
    const interaction = bot.discord.run(bot.ana, bot.channel, '/go');
    const { callback } = await bot.hear();
    bot.clock.advance(ms);
    expect(await bot.send('POST', callback, REPLY)).toMatchObject(answer);
    expect(interaction.state).toBe(state);
  });

  test('is taken once, and must come before any follow-up', async () => {
    const bot = await BareBot.start();
    bot.discord.run(bot.ana, bot.channel, '/go');
    const { callback, webhook } = await bot.hear();
    expect(await bot.send('POST', webhook, v2(text()))).toMatchObject({ status: 404, code: 10015 });
    expect(await bot.send('POST', callback, { ...REPLY, type: 7 })).toMatchObject({
      status: 400,
      code: 50035,
    });
    expect(await bot.send('POST', callback, REPLY)).toMatchObject({ status: 204 });
    expect(await bot.send('POST', callback, REPLY)).toMatchObject({ status: 400, code: 40060 });
  });
});

describe('a token', () => {
  test('lasts 15 minutes', async () => {
    const bot = await BareBot.start();
    const { original, webhook } = await bot.answerCommand();
    bot.clock.advance(15 * MINUTE - 1);
    expect(await bot.send('PATCH', original, v2(text()))).toMatchObject({ status: 200 });
    bot.clock.advance(1);
    expect(await bot.send('PATCH', original, v2(text()))).toMatchObject({ status: 401, code: 50027 });
    expect(await bot.send('POST', webhook, v2(text()))).toMatchObject({ status: 401, code: 50027 });
  });

  test('edits its own follow-ups, and not those of another', async () => {
    const bot = await BareBot.start();
    const [own, other] = [await bot.answerCommand(), await bot.answerCommand()];
    const { json } = await bot.send('POST', own.webhook, v2(text()));
    const edit = (webhook: string) => bot.send('PATCH', `${webhook}/messages/${String(json.id)}`, v2(text()));
    expect(await edit(own.webhook)).toMatchObject({ status: 200 });
    expect(await edit(other.webhook)).toMatchObject({ status: 404, code: 10008 });
  });

  test.each([
    [6, 'Edited'],
    [7, 'Edited'],
    [4, 'Hello'],
  ])('of a press answered with type %i leaves the pressed message as %j', async (type, expected) => {
    const bot = await BareBot.start();
    await bot.answerCommand(PRIVATE);
    const pressed = bot.last;
    bot.clock.advance(20 * MINUTE);
    bot.discord.press(bot.ana, pressed, 'Go');
    const { callback, original } = await bot.hear();
    await bot.send('POST', callback, { type, data: type === 6 ? undefined : v2(text()) });
    expect(await bot.send('PATCH', original, v2(text('Edited')))).toMatchObject({ status: 200 });
    expect(textOf(pressed)).toBe(expected);
  });

  test('needs no permission in the channel', async () => {
    const bot = await BareBot.start();
    bot.channel.botPermissions = 0n;
    const { original, webhook } = await bot.answerCommand();
    expect(await bot.send('PATCH', original, v2(text()))).toMatchObject({ status: 200 });
    expect(await bot.send('POST', webhook, v2(text()))).toMatchObject({ status: 200 });
  });

  test('turns the first follow-up of a deferred reply into that reply, and posts into no thread', async () => {
    const bot = await BareBot.start();
    const { webhook } = await bot.answerCommand({ flags: MessageFlags.Ephemeral }, 5);
    const deferred = bot.last;
    await bot.send('POST', webhook, v2(text('First')));
    expect([bot.last.id, bot.last.onlyFor, textOf(bot.last)]).toEqual([deferred.id, bot.ana.id, 'First']);
    const thread = bot.discord.addThread(bot.channel, 'Aside');
    const answer = await bot.send('POST', `${webhook}?thread_id=${thread.id}`, v2(text()));
    expect(answer).toMatchObject({ status: 400, code: 50035 });
  });
});

test('an ephemeral message is hidden from all but its owner, and has no route but its token', async () => {
  const bot = await BareBot.start({ record: true });
  const { discord, channel, ana, ben } = bot;
  await bot.answerCommand(PRIVATE);
  const message = bot.last;
  expect([ana, ben, null].map((who) => discord.visibleTo(who, channel).length)).toEqual([1, 0, 0]);
  expect([ana, ben].map((who) => discord.everSentTo(who).length)).toEqual([1, 0]);
  expect(channel.lastMessageId).toBeNull();
  expect(discord.press(ben, message, 'Go').state).toBe('refused');
  const edit = await bot.send('PATCH', `${bot.messages}/${message.id}`, v2(text()));
  expect(edit).toMatchObject({ status: 404, code: 10008 });
  expect(await bot.send('POST', bot.messages, PRIVATE)).toMatchObject({ status: 400, code: 50035 });
});

describe('a press', () => {
  test('has the time it was made in its id, however late or often it is delivered', async () => {
    const bot = await BareBot.start();
    await bot.post(v2(row(button('a'))));
    const pressedAt = bot.clock.now();
    const early = bot.discord.press(bot.ana, bot.last, 'a', { hold: true });
    bot.clock.advance(40);
    bot.discord.press(bot.ben, bot.last, 'a');
    early.deliver();
    early.deliver();
    const heard = [await bot.hear(), await bot.hear(), await bot.hear()];
    expect(heard.map(({ id }) => stampOf(id) - pressedAt)).toEqual([40, 0, 0]);
  });

  test('is checked against the message as it now stands', async () => {
    const bot = await BareBot.start();
    const path = await bot.post(v2(row(button('old'))));
    const message = bot.last;
    await bot.send('PATCH', path, v2(row(button('new'), button('off', { disabled: true }))));
    const states = () => ['old', 'off', 'new'].map((id) => bot.discord.press(bot.ana, message, id).state);
    expect(states()).toEqual(['refused', 'refused', 'pending']);
    bot.discord.deleteMessage(message);
    expect(states()).toEqual(['refused', 'refused', 'refused']);
  });

  test('on the option that is already chosen sends nothing', async () => {
    const bot = await BareBot.start();
    const options = ['a', 'b'].map((value) => ({ label: value, value, default: value === 'a' }));
    await bot.post(v2(row({ type: 3, custom_id: 'menu', options })));
    const states = ['a', 'c', 'b'].map((value) => bot.discord.choose(bot.ana, bot.last, value).state);
    expect(states).toEqual(['refused', 'refused', 'pending']);
    expect((await bot.hear()).data).toEqual({ component_type: 3, custom_id: 'menu', values: ['b'] });
  });
});

describe('a command', () => {
  const option = { type: 4, name: 'laps', description: 'Laps', min_value: 1, max_value: 5 };

  test("is checked as Discord's app would", async () => {
    const bot = await BareBot.start();
    const default_member_permissions = String(Permission.ManageGuild);
    const race = { name: 'race', description: 'Race', options: [option], default_member_permissions };
    await bot.send('PUT', `${bot.application}/commands`, [race]);
    bot.ana.permissions |= Permission.ManageGuild;
    expect(bot.discord.run(bot.ben, bot.channel, '/race').state).toBe('refused');
    for (const line of ['/go', '/race laps:0', '/race laps:6', '/race laps:1.5', '/race speed:1'])
      expect(bot.discord.run(bot.ana, bot.channel, line).state, line).toBe('refused');
    bot.discord.run(bot.ana, bot.channel, '/race laps:5');
    expect((await bot.hear()).data.options).toEqual([{ name: 'laps', type: 4, value: 5 }]);
  });

  test.each([
    { name: 'Race' },
    { description: 'x'.repeat(101) },
    { options: [option, option] },
    { options: [option, { ...option, name: 'must', required: true }] },
    { options: [{ ...option, choices: [{ name: 'one', value: '1' }] }] },
  ])('with a bad definition is refused: %#', async (change) => {
    const bot = await BareBot.start();
    const answer = await bot.send('PUT', `${bot.application}/commands`, [
      { name: 'a', description: 'A', ...change },
    ]);
    expect(answer).toMatchObject({ status: 400, code: 50035 });
  });
});

import { PermissionFlagsBits as Permission } from 'discord.js';
import { describe, expect, test } from 'vitest';
import { SECOND } from '../../src/lib/clock.js';
import { range } from '../../src/lib/lists.js';
import { ApplicationEmoji } from '../../src/local-discord/emoji.js';
import { Snowflakes } from '../../src/local-discord/snowflakes.js';
import { ManualClock } from '../support/manual-clock.js';
import { BareBot, button, row, text, v2 } from './bare-bot.js';

const INVALID = { status: 400, code: 50035 };
const x = (length: number) => 'x'.repeat(length);
const menu = (...options: object[]) => row({ type: 3, custom_id: 'menu', options });
const option = (more = {}) => ({ label: 'a', value: 'a', ...more });
const gallery = { type: 12, items: [{ media: { url: 'attachment://a.png' } }] };

describe('a message', () => {
  test.each<[string, number, (size: number) => object]>([
    ['options in a menu', 25, (n) => v2(menu(...range(n).map((it) => option({ value: `v${it}` }))))],
    ["characters in an option's label", 100, (n) => v2(menu(option({ label: x(n) })))],
    ["characters in an option's value", 100, (n) => v2(menu(option({ value: x(n) })))],
    ["characters in an option's description", 100, (n) => v2(menu(option({ description: x(n) })))],
    ['characters in a custom_id', 100, (n) => v2(row(button(x(n))))],
    ["characters in a button's label", 80, (n) => v2(row(button('a', { label: x(n) })))],
    ['buttons in a row', 5, (n) => v2(row(...range(n).map((it) => button(`b${it}`))))],
    ['components', 40, (n) => v2({ type: 17, components: range(n - 1).map(() => text()) })],
    ['characters in all its text', 4000, (n) => v2(text(x(2000)), text(x(n - 2000)))],
  ])('may have so many %s: %i', async (_, limit, make) => {
    const bot = await BareBot.start();
    expect(await bot.send('POST', bot.messages, make(limit))).toMatchObject({ status: 200 });
    expect(await bot.send('POST', bot.messages, make(limit + 1))).toMatchObject(INVALID);
    expect(bot.discord.traffic.malformed).toHaveLength(1);
  });

  test.each([
    ['an empty menu', v2(menu()), 50035],
    ['one value twice', v2(menu(option(), option())), 50035],
    ['one custom_id twice', v2(row(button('a')), row(button('a'))), 50035],
    ['content beside V2', { ...v2(text()), content: 'Hi' }, 50035],
    ['an embed beside V2', { ...v2(text()), embeds: [{ title: 'Hi' }] }, 50035],
    ['V2 components without the flag', { components: [text()] }, 50035],
    ['an unknown emoji', v2(row(button('a', { emoji: { id: '1', name: 'gone' } }))), 50035],
    ['a picture that is not attached', v2(gallery), 50035],
    ['nothing', v2(), 50006],
    ['half an emoji', v2(text('💎'.slice(0, 1))), 50109],
  ])('with %s is refused on every route', async (_, body, code) => {
    const bot = await BareBot.start();
    const { webhook } = await bot.answerCommand();
    bot.discord.run(bot.ana, bot.channel, '/go');
    const { callback } = await bot.hear();
    for (const [path, sent] of [
      [bot.messages, body],
      [webhook, body],
      [callback, { type: 4, data: body }],
    ] as const)
      expect(await bot.send('POST', path, sent)).toMatchObject({ status: 400, code });
  });

  test('stays V2 for good', async () => {
    const bot = await BareBot.start();
    const path = await bot.post();
    expect(await bot.send('PATCH', path, { flags: 0, components: [], content: 'Hi' })).toMatchObject(INVALID);
    expect(await bot.send('PATCH', path, { content: 'Hi' })).toMatchObject(INVALID);
  });

  test.each([
    ['advances', [1, 2]],
    ['null', [null, null]],
    ['unchanged', [1, 1]],
  ] as const)('has edit stamps that are %s', async (editStamps, expected) => {
    const bot = await BareBot.start({ editStamps });
    const began = bot.clock.now();
    const path = await bot.post();
    for (const seconds of expected) {
      bot.clock.advance(SECOND);
      const stamp = (await bot.send('PATCH', path, v2(text()))).json.edited_timestamp as string | null;
      expect(stamp && (Date.parse(stamp) - began) / SECOND).toBe(seconds);
    }
  });

  test('pings whom allowed_mentions lets it, and nobody by an edit', async () => {
    const bot = await BareBot.start();
    const body = v2(text(`@everyone <@${bot.ana.id}> <@${bot.ben.id}>`));
    await bot.post(body);
    expect(bot.last.pinged).toEqual(['everyone', bot.ana.id, bot.ben.id]);
    await bot.post({ ...body, allowed_mentions: { parse: [], users: [bot.ben.id] } });
    expect(bot.last.pinged).toEqual([bot.ben.id]);
    await bot.send('PATCH', await bot.post(), body);
    expect(bot.last.pinged).toEqual([]);
  });

  test('is posted once for an enforced nonce', async () => {
    const bot = await BareBot.start();
    const body = { ...v2(text()), nonce: 'n', enforce_nonce: true };
    expect(await bot.post(body)).toBe(await bot.post(body));
    expect(bot.discord.visibleTo(null, bot.channel)).toHaveLength(1);
  });

  test('carries a file of up to 10 MiB, with Attach Files, and an edit must keep what it shows', async () => {
    const bot = await BareBot.start();
    const upload = (size: number) => {
      const form = new FormData();
      form.set('payload_json', JSON.stringify(v2(gallery)));
      form.set('files[0]', new Blob([new Uint8Array(size)], { type: 'image/png' }), 'a.png');
      return form;
    };
    const path = await bot.post(upload(3));
    expect(bot.last.attachments).toMatchObject([{ filename: 'a.png', data: Buffer.alloc(3) }]);
    expect(await bot.send('PATCH', path, { ...v2(gallery), attachments: [] })).toMatchObject(INVALID);
    expect(await bot.send('POST', bot.messages, upload(11 << 20))).toMatchObject({
      status: 413,
      code: 40005,
    });
    bot.guild.botPermissions &= ~Permission.AttachFiles;
    expect(await bot.send('POST', bot.messages, upload(3))).toMatchObject({ status: 403, code: 50013 });
  });
});

describe('what goes away', () => {
  test.each<[string, (bot: BareBot) => unknown, number, number]>([
    ['the message is deleted', (bot) => bot.discord.deleteMessage(bot.last), 404, 10008],
    ['the channel is deleted', (bot) => bot.discord.deleteChannel(bot.channel), 404, 10003],
    ['the channel is hidden', (bot) => (bot.channel.botPermissions = 0n), 403, 50001],
    ['the bot is removed', (bot) => bot.discord.removeBot(bot.guild), 403, 50001],
  ])('an edit is refused when %s', async (_, happen, status, code) => {
    const bot = await BareBot.start();
    const path = await bot.post();
    happen(bot);
    expect(await bot.send('PATCH', path, v2(text()))).toMatchObject({ status, code });
  });

  test('a post needs the token and Send Messages', async () => {
    const bot = await BareBot.start();
    expect(await bot.send('POST', bot.messages, v2(text()), 'wrong')).toMatchObject({ status: 401, code: 0 });
    bot.channel.botPermissions = Permission.ViewChannel;
    expect(await bot.send('POST', bot.messages, v2(text()))).toMatchObject({ status: 403, code: 50013 });
  });

  test('an archived thread refuses edits until a post reopens it; a locked one refuses both', async () => {
    const bot = await BareBot.start();
    const made = await bot.send('POST', `/channels/${bot.channel.id}/threads`, { name: 'Aside', type: 11 });
    const thread = bot.guild.channels.get(String(made.json.id))!;
    const post = () => bot.send('POST', `/channels/${thread.id}/messages`, v2(text()));
    const { json } = await post();
    const edit = () => bot.send('PATCH', `/channels/${thread.id}/messages/${String(json.id)}`, v2(text()));
    bot.discord.updateThread(thread, { archived: true });
    expect([await edit(), await post(), await edit()]).toMatchObject([
      { status: 400, code: 50083 },
      { status: 200 },
      { status: 200 },
    ]);
    bot.discord.updateThread(thread, { locked: true });
    for (const answer of [await edit(), await post()])
      expect(answer).toMatchObject({ status: 403, code: 160005 });
  });
});

test('an application emoji has a name of its own and at most 256 KiB', async () => {
  const bot = await BareBot.start();
  const upload = (name: string, size: number) =>
    bot.send('POST', `${bot.application}/emojis`, {
      name,
      image: `data:image/png;base64,${Buffer.alloc(size).toString('base64')}`,
    });
  expect(await upload('full', 256 * 1024)).toMatchObject({ status: 201 });
  for (const [name, size] of [
    ['over', 256 * 1024 + 1],
    ['full', 1],
    ['a b', 1],
  ] as const)
    expect(await upload(name, size)).toMatchObject(INVALID);
});

test('an application has at most 2,000 emoji', () => {
  const emoji = new ApplicationEmoji(new Snowflakes(new ManualClock()));
  const create = (index: number) => emoji.create({ name: `e${index}`, image: 'data:image/png;base64,AAAA' });
  range(2000).forEach(create);
  expect(() => create(2000)).toThrow(expect.objectContaining({ status: 400, code: 30008 }));
});

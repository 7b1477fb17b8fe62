import { MessageFlags, PermissionFlagsBits as Permission } from 'discord.js';
import { describe, expect, test } from 'vitest';
import { MINUTE } from '../../src/lib/clock.js';
import { range } from '../../src/lib/lists.js';
import type { Channel, Member } from '../../src/local-discord/model.js';
import { gather, type Place } from '../support/places.js';
import { BareBot, button, Connection, row, text, v2 } from './bare-bot.js';

const EVERY_PLACE: Place[] = ['direct', 'group', 'bot', 'strange-server'];
const command = (name: string, integration_types: number[], contexts: number[], more = {}) => ({
  name,
  description: name,
  integration_types,
  contexts,
  ...more,
});
const COMMANDS = [
  command('go', [0, 1], [0, 1, 2], { options: [{ name: 'who', description: 'Who', type: 6 }] }),
  command('servers', [0, 1], [0]),
  command('managers', [0, 1], [0, 1, 2], { default_member_permissions: String(Permission.ManageGuild) }),
  command('added', [0], [0, 1]),
  command('own', [1], [0, 1, 2]),
];
const WITH_BUTTON = v2(text(), row(button('a')));

/** Ana has added the application to her account. Ben hasn't, and is with her wherever there is room for two. */
async function botIn(place: Place) {
  const bot = await BareBot.start();
  await bot.send('PUT', `${bot.application}/commands`, COMMANDS);
  const { channel, people } = gather(bot.discord, place, 'Ana', ...(place === 'bot' ? [] : ['Ben']));
  const [ana, ben] = people as [Member, Member];

  /** Hears the next interaction, and answers it. */
  async function answer(type = 4, data: object = WITH_BUTTON) {
    const heard = await bot.hear();
    const { json: response } = await bot.send('POST', `${heard.callback}?with_response=true`, { type, data });
    return { ...heard, response };
  }

  async function run(member = ana, line = '/go', where: Channel = channel) {
    const interaction = bot.discord.run(member, where, line);
    return { ...(await answer()), message: interaction.message };
  }

  const offered = (member: Member) => bot.discord.commandsFor(member).map(({ name }) => name);
  return { bot, discord: bot.discord, channel, guild: channel.guild, ana, ben, answer, run, offered };
}

describe('commands', () => {
  test.each<[Place, string[]]>([
    ['direct', ['go', 'managers', 'own']],
    ['group', ['go', 'managers', 'own']],
    ['bot', ['go', 'managers', 'own']],
    ['strange-server', ['go', 'servers', 'own']],
  ])('in the place %s, the installer has %j', async (place, names) => {
    const { discord, channel, ana, offered } = await botIn(place);
    expect(offered(ana)).toEqual(names);
    expect(discord.run(ana, channel, '/added').state).toBe('refused');
  });

  test.each<Place>(['direct', 'group', 'strange-server'])(
    'in the place %s, a friend has none',
    async (place) => {
      const { discord, channel, ben, offered } = await botIn(place);
      expect([offered(ben), discord.run(ben, channel, '/go').state]).toEqual([[], 'refused']);
    },
  );

  test("a server's install brings its own to everybody there, and to their conversations with the bot", async () => {
    const { discord, guild, ana, ben, offered, run } = await botIn('strange-server');
    const channel = discord.addConversation('bot');
    const benAlone = discord.addMember(channel.guild, 'Ben', { id: ben.id });
    expect(offered(benAlone)).toEqual([]);
    discord.addBot(guild);
    expect([ana, ben, benAlone].map(offered)).toEqual([
      ['go', 'servers', 'added', 'own'],
      ['go', 'servers', 'added'],
      ['go', 'managers', 'added'],
    ]);
    expect((await run(benAlone, '/go', channel)).raw.authorizing_integration_owners).toEqual({ 0: '0' });
  });

  test('for own installs are refused while User Install is off, which the application shows', async () => {
    const bot = await BareBot.start();
    const put = (commands: object[]) => bot.send('PUT', `${bot.application}/commands`, commands);
    const installs = async () => (await bot.send('GET', '/applications/@me')).json.integration_types_config;
    expect(await installs()).toEqual({ 0: {}, 1: {} });
    bot.discord.userInstall = false;
    expect(await installs()).toEqual({ 0: {} });
    expect(await put(COMMANDS)).toMatchObject({ status: 400, code: 50035 });
    expect(bot.discord.globalCommands).toHaveLength(1);
    expect(await put([command('go', [0], [0])])).toMatchObject({ status: 200 });
    expect(() => bot.discord.install(bot.ana)).toThrow('User Install is off');
  });

  test("that aren't for own installs can't be for conversations between people", async () => {
    const bot = await BareBot.start();
    const answer = await bot.send('PUT', `${bot.application}/commands`, [command('go', [0], [0, 2])]);
    expect(answer).toMatchObject({ status: 400, code: 50035 });
  });
});

describe('an interaction', () => {
  test.each<[Place, number, string, (ana: Member) => object]>([
    ['direct', 2, '180224', () => ({ type: 1 })],
    ['group', 2, '180224', ({ id }) => ({ type: 3, name: 'Friends', icon: null, owner_id: id })],
    ['bot', 1, '442368', ({ id }) => ({ type: 1, recipients: [expect.objectContaining({ id })] })],
  ])(
    'in the conversation %s has a user, and nothing of a server',
    async (place, context, permissions, ofChannel) => {
      const { channel, ana, run } = await botIn(place);
      const { raw } = await run();
      expect(raw).toMatchObject({ context, app_permissions: permissions, user: { id: ana.id } });
      expect(raw.channel).toEqual({ id: channel.id, flags: 0, last_message_id: null, ...ofChannel(ana) });
      expect(raw.authorizing_integration_owners).toEqual({ 1: ana.id });
      expect(Object.keys(raw).filter((key) => /guild|member/.test(key))).toEqual([]);
    },
  );

  test("in a server without the bot has a member, and of @everyone's permissions those for answers", async () => {
    const { discord, guild, channel, ana, run } = await botIn('strange-server');
    discord.updateChannel(channel, { overwrites: { [guild.id]: { deny: Permission.AttachFiles } } });
    const { raw } = await run();
    expect(raw).toMatchObject({ context: 0, guild_id: guild.id, member: { user: { id: ana.id } } });
    expect(raw).not.toHaveProperty('user');
    expect(raw.app_permissions).toBe(String(Permission.EmbedLinks | Permission.UseExternalEmojis));
    expect(raw.authorizing_integration_owners).toEqual({ 1: ana.id });
  });

  test('names each install that has its command', async () => {
    const { discord, guild, ana, ben, run } = await botIn('strange-server');
    discord.addBot(guild);
    const heard = [await run(ana), await run(ben), await run(ana, '/added'), await run(ana, '/own')];
    expect(heard.map(({ raw }) => raw.authorizing_integration_owners)).toEqual([
      { 0: guild.id, 1: ana.id },
      { 0: guild.id },
      { 0: guild.id },
      { 1: ana.id },
    ]);
  });

  test.each<Place>(['group', 'strange-server'])(
    "in the place %s comes from anybody's press, for as long as the installer keeps the application",
    async (place) => {
      const { bot, discord, ana, ben, run, answer } = await botIn(place);
      const first = discord.press(ben, (await run()).message, 'a');
      await answer();
      discord.press(ben, first.message, 'a');
      const { raw, webhook } = await answer();
      expect(raw.authorizing_integration_owners).toEqual({ 1: ana.id });
      expect(raw.member ?? raw).toMatchObject({ user: { id: ben.id } });

      discord.installers.delete(ana.id);
      expect(discord.press(ben, first.message, 'a').state).toBe('refused');
      expect(await bot.send('POST', webhook, v2(text()))).toMatchObject({ status: 404, code: 10015 });
    },
  );

  test.each<[Place, boolean]>([
    ['group', false],
    ['strange-server', true],
  ])('in the place %s names a user who is there, and as a member: %s', async (place, isMember) => {
    const { discord, channel, ana, ben, run } = await botIn(place);
    const { resolved } = (await run(ana, '/go who:Ben')).data as { resolved: object };
    const ofBen = { [ben.id]: expect.anything() };
    expect(resolved).toEqual({ users: ofBen, members: isMember ? ofBen : undefined });
    expect(discord.run(ana, channel, '/go who:Snarkas').state).toBe('refused');
  });

  test.each<[Place, 'own' | 'first', number]>([
    ['group', 'own', 0],
    ['bot', 'own', 0],
    ['strange-server', 'own', 1],
    ['strange-server', 'first', 0],
  ])('in the place %s, with strays going to the %s shard, reaches shard %i', async (place, stray, shard) => {
    const { discord, channel, ana } = await botIn(place);
    discord.strayShard = stray;
    expect((BigInt(channel.guild.id) >> 22n) % 2n).toBe(1n);
    const shards = range(2).map((id) => new Connection(discord, 2, { intents: 1, shard: [id, 2] }));
    const ready = await Promise.all(shards.map((it) => it.next('READY')));
    expect(JSON.stringify(ready)).not.toContain(channel.guild.id);
    discord.run(ana, channel, '/go');
    expect(await Promise.race(shards.map((it, id) => it.next('INTERACTION_CREATE').then(() => id)))).toBe(
      shard,
    );
  });
});

describe.each(EVERY_PLACE)('in the place %s', (place) => {
  test('a token has five follow-ups, deleted or not, and any number of edits for 15 minutes', async () => {
    const { bot, discord, channel, ana, answer } = await botIn(place);
    discord.run(ana, channel, '/go');
    const { webhook, original } = await answer(5, {});
    const followUp = () => bot.send('POST', webhook, v2(text()));
    // This one takes the place of "thinking…".
    await followUp();
    for (let count = 0; count < 5; count++) {
      const path = `${webhook}/messages/${String((await followUp()).json.id)}`;
      expect(await bot.send('PATCH', path, v2(text()))).toMatchObject({ status: 200 });
      expect(await bot.send('DELETE', path)).toMatchObject({ status: 204 });
    }
    expect(await followUp()).toMatchObject({ status: 400, code: 40094 });

    bot.clock.advance(15 * MINUTE - 1);
    expect(await bot.send('PATCH', original, v2(text()))).toMatchObject({ status: 200 });
    bot.clock.advance(1);
    expect(await bot.send('PATCH', original, v2(text()))).toMatchObject({ status: 401, code: 50027 });
    expect(discord.traffic.refused.map(({ code }) => code)).toEqual([40094, 50027]);
  });

  test('the bot can do nothing as itself', async () => {
    const { bot, guild, channel, ana, run } = await botIn(place);
    const [here, server] = [`/channels/${channel.id}`, `/guilds/${guild.id}`];
    const message = `${here}/messages/${(await run()).message.id}`;
    const role = `${server}/members/${ana.id}/roles/${guild.id}`;
    const requests: [string, string, number, object?][] = [
      ['GET', here, 50001],
      ['PATCH', here, 50001, { name: 'a' }],
      ['GET', `${here}/messages`, 50001],
      ['POST', `${here}/messages`, 50001, v2(text())],
      ['PATCH', message, 50001, v2(text())],
      ['DELETE', message, 50001],
      ['POST', `${here}/threads`, 50001, { name: 'a', type: 11 }],
      ['PUT', `${here}/thread-members/${ana.id}`, 50001],
      ['GET', `${bot.application}${server}/commands`, 50001],
      ['GET', server, 10004],
      ['GET', `${server}/roles`, 10004],
      ['GET', `${server}/members/${ana.id}`, 10004],
      ['PUT', role, 10004],
      ['DELETE', role, 10004],
    ];
    for (const [method, path, code, body] of requests)
      expect((await bot.send(method, path, body)).code, `${method} ${path}`).toBe(code);
    expect((await bot.send('GET', '/users/@me/guilds')).json).toEqual([
      expect.objectContaining({ id: bot.guild.id }),
    ]);
  });
});

describe('a server without the bot', () => {
  test('lifts the limit on follow-ups by adding it, but not for older tokens', async () => {
    const { bot, discord, guild, run } = await botIn('strange-server');
    const older = await run();
    discord.addBot(guild);
    const sixths = [];
    for (const { webhook } of [older, await run()]) {
      await Promise.all(range(5).map(() => bot.send('POST', webhook, v2(text()))));
      sixths.push((await bot.send('POST', webhook, v2(text()))).code);
    }
    expect(sixths).toEqual([40094, undefined]);
  });

  test.each([
    ['UseExternalApps', false],
    ['SendMessages', false],
    ['SendMessagesInThreads', true],
  ] as const)(
    'makes every new message private for a member without %s, and says so',
    async (lacked, inThread) => {
      const { bot, discord, guild, channel, ana, ben, run, answer } = await botIn('strange-server');
      const where = inThread ? discord.addThread(channel, 'thread') : channel;
      const seenByAll = await run(ana, '/go', where);
      expect(seenByAll.response.interaction).toMatchObject({ response_message_ephemeral: false });
      discord.updateChannel(channel, { overwrites: { [ben.id]: { deny: Permission[lacked] } } });
      const flags = MessageFlags.IsComponentsV2 | MessageFlags.Ephemeral;

      for (const [type, data, isPrivate] of [
        [4, WITH_BUTTON, true],
        [5, {}, true],
        [7, WITH_BUTTON, false],
      ] as const) {
        discord.press(ben, seenByAll.message, 'a');
        const { response, webhook } = await answer(type, data);
        expect(response.interaction).toMatchObject({ response_message_ephemeral: isPrivate });
        expect((await bot.send('POST', webhook, v2(text()))).json).toMatchObject({ flags });
      }
      expect(discord.visibleTo(ana, where)).toEqual([seenByAll.message]);

      discord.addBot(guild);
      expect((await run(ben, '/go', where)).message.onlyFor).toBeNull();
    },
  );
});

import { once } from 'node:events';
import { request, type IncomingMessage, type OutgoingHttpHeaders } from 'node:http';
import { ChannelType } from 'discord.js';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { DAY } from '../../src/lib/clock.js';
import { HostError } from '../../src/lib/host-error.js';
import { LocalDiscord } from '../../src/local-discord/local-discord.js';
import { startPlayground, type Playground } from '../../src/playground/server.js';
import { ManualClock } from '../support/manual-clock.js';
import { World } from '../support/world.js';
import { Visitor } from './visitor.js';

let discord: LocalDiscord;
let playground: Playground;

async function get(
  path: string,
  headers: OutgoingHttpHeaders = {},
  method = 'GET',
): Promise<IncomingMessage> {
  const [response] = await once(
    request(playground.url, { path, headers, method, agent: false }).end(),
    'response',
  );
  return (response as IncomingMessage).resume();
}

describe('the server', () => {
  beforeEach(async () => {
    discord = await LocalDiscord.start({ clock: new ManualClock() });
    playground = await startPlayground({ discord, port: 0 });
  });
  afterEach(async () => {
    await playground.close();
    await discord.close();
  });

  test('serves the page on loopback, where no other site may frame it or add a script', async () => {
    expect(playground.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
    const { statusCode, headers } = await get('/?from=terminal');
    expect([statusCode, headers['content-type']]).toEqual([200, 'text/html; charset=utf-8']);
    expect(headers['content-security-policy']).toMatch(/default-src 'self'.*frame-ancestors 'none'/);
  });

  test.each([
    [{ host: 'localhost:8080', origin: 'http://localhost:8080' }, true],
    [{ host: 'rebound.example:3000' }, false],
    [{ host: 'rebound.example', origin: 'http://rebound.example' }, false],
    [{ host: '127.0.0.1.rebound.example' }, false],
    [{ origin: 'https://other.example' }, false],
    [{ host: 'localhost:3000', origin: 'http://localhost:3001' }, false],
    [{ origin: 'null' }, false],
    [{ 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'script' }, false],
    [{ 'sec-fetch-site': 'same-site', 'sec-fetch-dest': 'iframe' }, false],
    [{ 'sec-fetch-site': 'cross-site', 'sec-fetch-dest': 'document' }, true],
  ])('with the headers %j, a page and a socket are allowed: %s', async (headers, allowed) => {
    expect((await get('/', headers)).statusCode).toBe(allowed ? 200 : 403);
    const { socket } = await Visitor.connect(playground.url, 'Ana');
    const outcome = await once(new WebSocket(socket.url, { headers }), 'open').then(() => 'open', String);
    expect(outcome).toMatch(allowed ? 'open' : '403');
  });

  test.each([
    ['/../package.json', {}, 'GET', 404],
    ['/emoji/1', {}, 'GET', 404],
    ['/attachments/1/%', {}, 'GET', 404],
    ['/', {}, 'DELETE', 405],
    ['/', { 'content-length': 1e9 }, 'POST', 413],
    ['/', { 'transfer-encoding': 'chunked' }, 'POST', 413],
    ['/', { cookie: 'x'.repeat(20_000) }, 'GET', 431],
  ])('refuses bad request %#', async (path, headers, method, status) => {
    expect((await get(path, headers, method)).statusCode).toBe(status);
  });

  test('has no socket for a stranger', async () => {
    const socket = new WebSocket(`${playground.url.replace('http', 'ws')}/socket/1`);
    await expect(once(socket, 'open')).rejects.toThrow('404');
  });

  test.each([
    ['too large', 'x'.repeat(20_000), 1009],
    ['not JSON', '{', 1008],
    ['of no known kind', '{"serial":1,"act":{"kind":"shutdown"}}', 1008],
  ])('closes a socket whose message is %s, and goes on', async (_, data, code) => {
    const { socket } = await Visitor.connect(playground.url, 'Ana');
    socket.send(data);
    expect((await once(socket, 'close'))[0]).toBe(code);
    expect((await get('/')).statusCode).toBe(200);
  });

  test('takes the longest chat message, and lets only its author or a moderator delete it', async () => {
    const [ana, ben, cy] = await Promise.all(
      ['Ana', 'Ben', 'Cy'].map((it) => Visitor.connect(playground.url, it)),
    );
    const text = '語'.repeat(2000);
    for (const deleter of [ben!, ana!]) {
      await ben!.act({ kind: 'chat', channelId: ben!.directory.channels[0]!.id, text });
      expect(ben!.last.content).toBe(text);
      const remove = { kind: 'delete', messageId: ben!.last.id } as const;
      expect(await cy!.act(remove)).toMatch('Manage Messages');
      expect(await cy!.act({ ...remove, kind: 'dismiss' })).toMatch('Only a private message');
      expect(await deleter.act(remove)).toBeNull();
      expect(deleter.messages.size).toBe(0);
    }
  });

  test('shows a private thread, with what was said there before, from when a persona is added', async () => {
    const ben = await Visitor.connect(playground.url, 'Ben');
    const [{ channels, members }] = playground.places;
    const [[general], [, member, cy]] = [channels.values(), members.values()];
    const thread = discord.addThread(general!, 'Secret', undefined, ChannelType.PrivateThread);
    discord.chat(cy!, thread, 'Psst');
    await ben.act({ kind: 'locale', locale: 'de' });
    expect(JSON.stringify(ben.heard)).not.toMatch(/Secret|Psst/);
    discord.addToThread(thread, member!.id);
    await ben.act({ kind: 'locale', locale: 'fr' });
    expect([ben.directory.channels.at(-1)?.name, ben.last?.content]).toEqual(['Secret', 'Psst']);
  });

  test('counts a name in characters', async () => {
    const ana = await Visitor.connect(playground.url, 'Ana');
    for (const name of [' ', 'x'.repeat(33)])
      expect(await ana.act({ kind: 'rename', name })).toMatch('1 to 32');
    expect(await ana.act({ kind: 'rename', name: '🃏'.repeat(32) })).toBeNull();
    expect(ana.directory.personas[0]!.name).toBe('🃏'.repeat(32));
  });

  test('says what to do when its port is taken', async () => {
    const port = Number(new URL(playground.url).port);
    const second = startPlayground({ discord, port });
    await expect(second).rejects.toThrow(HostError);
    await expect(second).rejects.toThrow(new RegExp(`^Port ${port} is in use.*PLAYGROUND_PORT`));
  });

  test('has the same six personas, server and channels on another day', async () => {
    const later = await LocalDiscord.start({ clock: new ManualClock(discord.clock.now() + DAY) });
    const again = await startPlayground({ discord: later, port: 0 });
    const [first, second] = [
      await Visitor.connect(playground.url, 'Ana'),
      await Visitor.connect(again.url, 'Ana'),
    ];
    await again.close();
    await later.close();
    expect(second.directory).toEqual(first.directory);
    expect(first.directory.personas.map((it) => it.managesServer)).toEqual([
      true,
      false,
      false,
      false,
      false,
      false,
    ]);
  });
});

test("a persona is never sent another's private message, and can't act on it", async () => {
  const world = await World.start();
  const { url, close } = await startPlayground({ discord: world.discord, port: 0 });
  try {
    await world.settle();
    const [ana, early] = [await Visitor.connect(url, 'Ana'), await Visitor.connect(url, 'Ben')];
    const welcome = ana.last;
    const { id: messageId, ephemeral } = await ana.run('/help');
    expect(ephemeral).toBe(true);
    const late = await Visitor.connect(url, 'Ben');
    for (const ben of [early, late]) {
      expect(await ben.act({ kind: 'dismiss', messageId })).toBe('The message is gone.');
      expect(JSON.stringify(ben.heard)).not.toContain(messageId);
    }
    expect(await ana.act({ kind: 'dismiss', messageId })).toBeNull();
    expect([...(await Visitor.connect(url, 'Ana')).messages.values()]).toEqual([welcome]);
  } finally {
    await close();
    await world.close();
  }
});

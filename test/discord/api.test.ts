import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { RequestMethod } from 'discord.js';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Api } from '../../src/discord/rest/api.js';
import { Observations } from '../../src/discord/rest/observations.js';
import { HOUR, MINUTE, SECOND } from '../../src/lib/clock.js';
import { range } from '../../src/lib/lists.js';
import { Work } from '../../src/lib/work.js';
import { SILENT_LOG } from '../support/logs.js';
import { ManualClock } from '../support/manual-clock.js';
import { waitUntil } from '../support/patience.js';

/** A server that answers as the test says, and until then keeps its requests waiting. */
async function connect() {
  const server = {
    held: [] as ServerResponse[],
    requests: 0,
    connections: 0,
    answer: (response: ServerResponse) => void server.held.push(response),
    holding: (count: number) => waitUntil(() => server.held.length === count),
    release() {
      server.answer = (response) => void response.end();
      server.held.splice(0).forEach(server.answer);
    },
  };
  const http = createServer((_, response) => (server.requests++, server.answer(response)));
  http.on('connection', () => server.connections++);
  await once(http.listen(0, '127.0.0.1'), 'listening');
  const clock = new ManualClock();
  const log = SILENT_LOG;
  const api = new Api('token', `http://127.0.0.1:${(http.address() as AddressInfo).port}/api`, {
    clock,
    work: new Work(),
    log,
    observations: new Observations(log),
  });
  onTestFinished(() => (api.close(), http.close().closeAllConnections()));
  return { server, clock, api };
}

const post = (path: string) => ({ method: RequestMethod.Post, path, body: {} });
const inChannel = (id: number) => post(`/channels/${id}/messages`);

test('a backlog of edits opens no more than 256 connections, and holds up no answer', async () => {
  const { server, api } = await connect();
  const edits = range(300).map((token) => api.byToken(post(`/webhooks/1/token${token}`)));
  await server.holding(256);
  const answer = api.answer(post('/interactions/1/token/callback'));
  await server.holding(257);
  server.held.pop()!.end();
  expect(await answer).toEqual({ failed: false, body: null });

  server.release();
  expect((await Promise.all(edits)).filter((it) => it.failed)).toEqual([]);
  expect(server.connections).toBe(257);
});

test('requests that are held up count toward the global limit until a second after their answers', async () => {
  const { server, clock, api } = await connect();
  const held = range(45).map((id) => api.asBot(inChannel(id)));
  await server.holding(45);
  clock.advance(5 * SECOND);
  expect(await api.asBot(inChannel(50))).toMatchObject({ failed: 'rate-limited' });
  server.release();
  await Promise.all(held);
  clock.advance(400);
  expect(await api.asBot(inChannel(50))).toEqual({ failed: 'rate-limited', wait: 600 });
  clock.advance(600);
  expect(await api.asBot(inChannel(50))).toMatchObject({ failed: false });
  expect(server.requests).toBe(46);
});

test('nothing is sent to a bucket that Discord says is full, by any of its routes', async () => {
  const { server, clock, api } = await connect();
  const edit = (token: string, id: string) => ({
    ...post(`/webhooks/1/${token}/messages/${id}`),
    method: RequestMethod.Patch,
  });
  let remaining = 3;
  server.answer = (response) =>
    void response
      .writeHead(204, {
        'X-RateLimit-Bucket': 'one',
        'X-RateLimit-Remaining': Math.max(0, --remaining),
        'X-RateLimit-Reset-After': 1.5,
      })
      .end();
  await api.byToken(post('/webhooks/1/a'));
  const edits = await Promise.all(['@original', '7', '8'].map((id) => api.byToken(edit('a', id))));
  expect(edits.map((it) => it.failed)).toEqual([false, false, 'rate-limited']);
  expect(await api.byToken(post('/webhooks/1/a'))).toEqual({ failed: 'rate-limited', wait: 1550 });
  expect(await api.byToken(edit('b', '7'))).toMatchObject({ failed: false });
  clock.advance(1550);
  expect(await api.byToken(edit('a', '8'))).toMatchObject({ failed: false });
  expect(server.requests).toBe(5);
});

test('a global 429 closes all the routes of the bot, and none of the tokens', async () => {
  const { server, api } = await connect();
  server.answer = (response) =>
    void response.writeHead(429, { 'Retry-After': 3, 'X-RateLimit-Global': 'true' }).end('{}');
  await api.asBot(inChannel(1));
  server.release();
  expect(await api.asBot(inChannel(2))).toEqual({ failed: 'rate-limited', wait: 3050 });
  expect(await api.byToken(post('/webhooks/1/a'))).toMatchObject({ failed: false });
});

test.each([
  ['user', [true, false, false, false]],
  ['shared', [true, true, false, false]],
])('a 429 of the scope %s closes just the routes that it is about', async (scope, closed) => {
  const { server, clock, api } = await connect();
  const send = (token: string, channelId: string, method = RequestMethod.Patch) =>
    api.byToken({ method, path: `/webhooks/1/${token}/messages/7`, channelId });
  server.answer = (response) =>
    void response.writeHead(429, { 'Retry-After': 3, 'X-RateLimit-Scope': scope }).end('{}');
  await send('a', '1');
  server.release();
  const sent = [send('a', '1'), send('b', '1'), send('c', '2'), send('a', '1', RequestMethod.Delete)];
  expect((await Promise.all(sent)).map((it) => it.failed === 'rate-limited')).toEqual(closed);

  clock.advance(3050);
  expect(await send('a', '1')).toMatchObject({ failed: false });
});

test.each([
  [200, { failed: 'unsure', status: 0 }],
  [302, { failed: 'unsure', status: 0 }],
  [403, { failed: 'refused', status: 403, code: 0, reason: 'Forbidden' }],
  [429, { failed: 'rate-limited', wait: 2 * SECOND }],
  [502, { failed: 'unsure', status: 502 }],
])("a proxy's own page with the status %i is a failure", async (status, failure) => {
  const { server, api } = await connect();
  server.answer = (response) => void response.writeHead(status).end('<html>Sorry</html>');
  expect(await api.asBot(inChannel(1))).toEqual(failure);
});

test('that a channel’s edits are scarce is learnt from a prompt repeat alone, and forgotten in an hour', async () => {
  const { server, clock, api } = await connect();
  const edit = (token: string) =>
    api.byToken({ method: RequestMethod.Patch, path: `/webhooks/1/${token}/messages/7`, channelId: '1' });
  const scarce = () => ['1', '2'].filter((id) => api.limits.editsAreScarce(id));
  server.answer = (response) =>
    void response.writeHead(429, { 'Retry-After': 3, 'X-RateLimit-Scope': 'shared' }).end('{}');
  await Promise.all([edit('a'), edit('b')]);
  clock.advance(10 * MINUTE);
  await edit('a');
  expect([server.requests, scarce()]).toEqual([3, []]);
  clock.advance(MINUTE);
  await edit('a');
  expect(scarce()).toEqual(['1']);
  clock.advance(HOUR);
  expect(scarce()).toEqual([]);
});

test('429s that name no wait lengthen the waits of their own place alone', async () => {
  const { server, clock, api } = await connect();
  server.answer = (response) => void response.writeHead(429).end();
  await api.asBot(inChannel(1));
  clock.advance(2 * SECOND);
  expect(await api.asBot(inChannel(1))).toMatchObject({ wait: 4 * SECOND });
  expect(await api.asBot(inChannel(2))).toMatchObject({ wait: 2 * SECOND });
});

test('warm connections never rest for a minute, and a play finds them open', async () => {
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval', 'performance'] });
  onTestFinished(() => void vi.useRealTimers());
  const { server, api } = await connect();
  const pinged = async () => {
    await server.holding(4);
    const pings = server.held.splice(0);
    expect(pings.map(({ req }) => [req.url, req.headers.authorization])).toEqual(
      range(4).map(() => ['/api/v10/gateway', undefined]),
    );
    await Promise.all(pings.map((it) => once(it.end(), 'finish')));
    // One long sleep could end before the replies are read.
    for (let turn = 0; turn < 10; turn++) await sleep(2);
  };
  api.keepWarm();
  await pinged();
  vi.advanceTimersByTime(45 * SECOND);
  await pinged();
  vi.advanceTimersByTime(20 * SECOND);
  server.release();
  const repeatable = (path: string) => ({ ...post(path), repeatable: true });
  const edits = range(3).map((token) => api.byToken(repeatable(`/webhooks/1/token${token}`)));
  await Promise.all([api.answer(repeatable('/interactions/1/token/callback')), ...edits]);
  expect(server.connections).toBe(4);

  // What can't be repeated risks none that has rested.
  vi.advanceTimersByTime(5 * SECOND);
  await api.byToken(post('/webhooks/1/a'));
  expect(server.connections).toBe(5);
});

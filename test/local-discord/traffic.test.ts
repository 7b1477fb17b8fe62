import { describe, expect, test } from 'vitest';
import { HOUR, MINUTE, SECOND } from '../../src/lib/clock.js';
import type { Fault } from '../../src/local-discord/rest/rest-server.js';
import { BareBot, Connection, text, v2, type Answer } from './bare-bot.js';

const BODY = v2(text());

/** Sends until it is refused. */
async function exhaust(
  send: (count: number) => Promise<Answer>,
): Promise<{ allowed: number; refusal: Answer }> {
  for (let allowed = 0; allowed < 100; allowed++) {
    const refusal = await send(allowed);
    if (refusal.status >= 400) return { allowed, refusal };
  }
  throw new Error('Nothing was refused');
}

describe('rate limits', () => {
  test('a token has 5 requests in 2 s, and says so in its headers', async () => {
    const bot = await BareBot.start({ rateLimits: true });
    const { original } = await bot.answerCommand();
    const edit = () => bot.send('PATCH', original, BODY);
    expect(Object.fromEntries((await edit()).headers)).toMatchObject({
      'x-ratelimit-limit': '5',
      'x-ratelimit-remaining': '4',
      'x-ratelimit-reset-after': '2.000',
    });
    expect(await exhaust(edit)).toMatchObject({
      allowed: 4,
      refusal: { status: 429, json: { retry_after: 2 } },
    });
    bot.clock.advance(2 * SECOND);
    expect(await edit()).toMatchObject({ status: 200 });
  });

  test('a channel has 5 edits by the bot in 5 s', async () => {
    const bot = await BareBot.start({ rateLimits: true });
    const paths = [await bot.post(), await bot.post()];
    const spent = await exhaust((count) => bot.send('PATCH', paths[count % 2]!, BODY));
    expect(spent).toMatchObject({ allowed: 5, refusal: { status: 429, json: { retry_after: 5 } } });
  });

  test.each([
    [false, 200],
    [true, 429],
  ])(
    'a channel has 30 follow-ups a minute; with token edits counted %s, an edit gets %i',
    async (counted, status) => {
      const token = { requests: 99, perMs: MINUTE };
      const bot = await BareBot.start({ rateLimits: { token, tokenEditsCountAsFollowUps: counted } });
      const { webhook, original } = await bot.answerCommand();
      expect(await exhaust(() => bot.send('POST', webhook, BODY))).toMatchObject({
        allowed: 30,
        refusal: { status: 429 },
      });
      expect(await bot.send('PATCH', original, BODY)).toMatchObject({ status });
    },
  );

  test('the bot has 50 requests a second in all, and token routes are exempt', async () => {
    const bot = await BareBot.start({ rateLimits: true });
    bot.clock.advance(SECOND);
    const spent = await exhaust(() => bot.send('GET', '/gateway/bot'));
    expect(spent).toMatchObject({ allowed: 50, refusal: { status: 429, json: { global: true } } });
    expect(await bot.send('PATCH', (await bot.answerCommand()).original, BODY)).toMatchObject({
      status: 200,
    });
  });

  test('a message older than an hour soon refuses edits', async () => {
    const bot = await BareBot.start();
    const path = await bot.post();
    bot.clock.advance(HOUR + 1);
    expect((await exhaust(() => bot.send('PATCH', path, BODY))).refusal).toMatchObject({
      status: 429,
      code: 30046,
    });
  });
});

describe('an injected fault', () => {
  test.each<[Fault, number | 'reset', number]>([
    [{ kind: 'error', status: 502 }, 502, 0],
    [{ kind: 'error', status: 502, when: 'after' }, 502, 1],
    [{ kind: 'reset' }, 'reset', 0],
    [{ kind: 'reset', when: 'after' }, 'reset', 1],
    [{ kind: 'rate-limit', retryAfterMs: 500 }, 429, 0],
  ])('%j is answered with %s and leaves %i messages', async (fault, answer, posted) => {
    const bot = await BareBot.start();
    bot.discord.fault = () => fault;
    const sent = bot.send('POST', bot.messages, BODY);
    expect(
      await sent.then(
        ({ status }) => status,
        () => 'reset',
      ),
    ).toBe(answer);
    expect(bot.discord.visibleTo(null, bot.channel)).toHaveLength(posted);
  });

  test('that stalls a request lets a later one overtake it', async () => {
    const bot = await BareBot.start();
    const path = await bot.post();
    bot.discord.fault = () => ({ kind: 'stall', ms: 5 * SECOND });
    const older = bot.send('PATCH', path, v2(text('Older')));
    await expect.poll(() => bot.discord.stalledRequests).toBe(1);
    bot.discord.fault = undefined;
    await bot.send('PATCH', path, v2(text('Newer')));
    bot.clock.advance(5 * SECOND);
    await older;
    expect(bot.last.components).toEqual([text('Older')]);
  });
});

describe('the gateway', () => {
  test.each([
    [{ token: 'wrong' }, 4004],
    [{ shard: [2, 2] }, 4010],
    [{ intents: 1 << 15 }, 4014],
    [{ intents: 'all' }, 4002],
  ])('closes on identifying with %j, with code %i', async (change, code) => {
    const { discord } = await BareBot.start();
    expect(await new Connection(discord, 2, { intents: 1, ...change }).closeCode).toBe(code);
  });

  test('replays what was missed on a resume, unless the session has ended', async () => {
    const bot = await BareBot.start();
    const { discord } = bot;
    const resume = { session_id: bot.sessionId, seq: (await bot.gateway.next('GUILD_CREATE')).s };
    discord.dropGateway();
    const missed = discord.run(bot.ana, bot.channel, '/go');
    const resumed = new Connection(discord, 6, resume);
    expect((await resumed.next('INTERACTION_CREATE')).d.id).toBe(missed.id);
    await resumed.next('RESUMED');
    discord.dropGateway({ code: 4009 });
    expect(await new Connection(discord, 6, resume).next(9)).toEqual({ op: 9, d: false });
  });

  test('gives each shard its own servers', async () => {
    const { discord, guild } = await BareBot.start();
    const second = discord.addGuild();
    for (const [shard, { id }] of [guild, second].entries()) {
      const ready = await new Connection(discord, 2, { intents: 1, shard: [shard, 2] }).next('READY');
      expect(ready.d.guilds).toEqual([{ id, unavailable: true }]);
    }
  });
});

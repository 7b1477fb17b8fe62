import { describe, expect, test } from 'vitest';
import { startBot } from '../../src/bot.js';
import { readConfig } from '../../src/host/config/config.js';
import { doctor } from '../../src/host/doctor.js';
import { HOUR, SECOND } from '../../src/lib/clock.js';
import { textOf } from '../../src/local-discord/message-parts.js';
import { SILENT_LOG } from '../support/logs.js';
import { openWorld } from '../support/open-world.js';
import { scratch } from '../support/scratch.js';
import { anotherBot, noFaces } from './another-bot.js';

test('no network, a rate limit and a 520 are each waited out, with a line in the log, for one login', async () => {
  const world = await openWorld();
  const { discord, clock } = world;
  const logins = discord.logins;
  const { starting, warnings } = anotherBot(discord);
  const waits = () => warnings.filter((line) => line.startsWith('Waiting'));
  const waitOut = async (count: number, ms: number, next: typeof discord.fault) => {
    await world.eventually(() => waits().length === count);
    discord.fault = next;
    clock.advance(ms);
  };
  discord.refuseHandshakes(520, 520);
  discord.fault = () => ({ kind: 'reset' });
  await waitOut(1, SECOND, () => ({ kind: 'error', status: 502 }));
  await waitOut(2, 2 * SECOND, () => ({ kind: 'rate-limit', retryAfterMs: 600 * SECOND }));
  await waitOut(3, 601 * SECOND, noFaces);
  await waitOut(4, SECOND, noFaces);
  await waitOut(5, 2 * SECOND, noFaces);

  expect((await starting).connected()).toBe(true);
  expect(waits().slice(2)).toEqual([
    'Waiting for Discord (it is limiting this host). Trying again in 600 s',
    'Waiting for Discord (Unexpected server response: 520). Trying again in 1 s',
    'Waiting for Discord (Unexpected server response: 520). Trying again in 2 s',
  ]);
  expect(discord.logins - logins).toBe(1);
});

test.each([
  [401, /DISCORD_TOKEN.*Reset Token/],
  [404, /HTTP 404.*DISCORD_API_URL/],
])('a %i at the login is not waited out, and says what to mend', async (status, advice) => {
  const { discord, store } = await openWorld();
  discord.fault = () => ({ kind: 'error', status });
  const options = { token: discord.token, apiUrl: discord.apiUrl, clock: discord.clock };
  await expect(startBot({ ...options, store, log: SILENT_LOG })).rejects.toThrow(advice);
});

describe('commands', () => {
  const launch = { type: 4, name: 'launch', description: 'Launch an activity', handler: 2 };
  const ping = { name: 'ping', description: 'From a tutorial' };

  test('that are not ours stay, and leftovers are pointed out by the log and by doctor', async () => {
    const world = await openWorld({ prepare: (_, discord) => discord.leaveCommands([launch, ping]) });
    const { discord } = world;
    expect(discord.globalCommands).toEqual(
      expect.arrayContaining([launch, ping, { name: 'snap' }].map((it) => expect.objectContaining(it))),
    );
    discord.leaveCommands([{ name: 'snarkas', description: 'An old one' }], world.guild);
    world.logs.length = 0;
    await world.restart();
    expect(discord.traffic.byRoute['PUT /applications/{application_id}/commands']).toBe(1);

    const lines: string[] = [];
    const env = { DISCORD_TOKEN: discord.token, DISCORD_API_URL: discord.apiUrl };
    expect(await doctor(readConfig(env, scratch()), (line) => lines.push(line))).toBe(true);
    for (const said of [lines, world.logs.map(({ msg }) => msg)])
      expect(said.filter((line) => line.includes('earlier use'))).toEqual([
        expect.stringMatching(/in all servers: \/ping \(\d+\)\. .*DELETE/),
        expect.stringMatching(/in the server "Card Club": \/snarkas \(\d+\)\. .*DELETE/),
      ]);
  });

  test('that Discord will not take are tried again, and games go on meanwhile', async () => {
    const world = await openWorld();
    const { discord } = world;
    discord.leaveCommands(discord.globalCommands.filter(({ name }) => name !== 'gems'));
    discord.fault = (request) =>
      request.method === 'PUT' ? { kind: 'rate-limit', retryAfterMs: HOUR } : noFaces(request);
    await world.stopBot();
    const { starting, warnings } = anotherBot(discord);
    await starting;
    expect(warnings).toContainEqual(expect.stringMatching(/slash commands \(rate limit\).*again in 3600 s/));
    const [ana] = world.people('Ana');
    expect((await discord.run(ana, world.channel, '/snap start').done).state).toBe('answered');
    discord.fault = noFaces;
    world.clock.advance(HOUR + SECOND);
    await world.eventually(() => discord.globalCommands.some(({ name }) => name === 'gems'));
  });
});

test.each(['', 'thread:true'])(
  'of two copies on one token, one deals and the other says so (%s)',
  async (option) => {
    const world = await openWorld();
    const { discord } = world;
    discord.fault = noFaces;
    const other = anotherBot(discord);
    const rival = await other.starting;
    await rival.cardFaces;
    const [ana] = world.people('Ana');
    const opened = discord.run(ana, world.channel, `/snarkas start computer:easy ${option}`);
    const warned = () =>
      [...other.warnings, ...world.logs.map(({ msg }) => msg)].filter((it) => it.startsWith('Another copy'));
    const quiet = () => rival.inFlight() + world.bot.inFlight() === 0;
    await world.eventually(() => warned().length > 0 && quiet());

    const channels = [...world.guild.channels.values()];
    const everything = () => channels.flatMap((it) => world.sees(ana, it)).map(textOf);
    expect(channels).toHaveLength(option ? 2 : 1);
    expect(everything().filter((it) => it.includes('THE FLOP') && !it.includes('YOUR HAND'))).toHaveLength(1);
    expect(everything().filter((it) => it.includes('YOUR HAND'))).toHaveLength(option ? 0 : 1);
    expect(
      [other.store, world.store].filter((it) => it.games.find(opened.id)?.status === 'playing'),
    ).toHaveLength(1);

    // The copy that withdrew leaves that table's presses alone.
    const callbacks = () =>
      discord.traffic.byRoute['POST /interactions/{interaction_id}/{interaction_token}/callback'];
    const press = await world.press(ana, 'My hand', channels.at(-1));
    await world.eventually(quiet);
    expect([textOf(press.message).includes('YOUR HAND'), callbacks()]).toEqual([true, 3]);
  },
);

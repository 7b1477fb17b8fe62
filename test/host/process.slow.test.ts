import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { packageFile } from '../../src/lib/package-files.js';
import { textOf } from '../../src/local-discord/message-parts.js';
import { ChildBot } from '../support/child-bot.js';
import { scratch, TOKEN, utf16 } from '../support/scratch.js';
import { startChild, startDiscord } from './real-time.js';

const lines = (text: string) => text.trimEnd().split('\n');
const windows = process.platform === 'win32';

describe('with a token', () => {
  test.skipIf(windows)('it connects, shares its database only with readers, and stops cleanly', async () => {
    const { discord, env } = await startDiscord();
    const guild = discord.addGuild();
    const [channel, ana] = [discord.addChannel(guild), discord.addMember(guild, 'Ana')];
    const cwd = scratch({
      '.env': utf16(`\ufeffDISCORD_TOKEN=“Bot ${discord.token}”\r\nMETRICS_PORT=0\r\n`),
      'stray.cjs': `process.on('SIGUSR2', () => Promise.reject(new Error('PATCH /webhooks/1/hush ${discord.token}')))`,
    });
    const options = { cwd, env: { DISCORD_API_URL: env.DISCORD_API_URL } };
    const run = (...args: string[]) => ChildBot.run({ ...options, args });
    const bot = await startChild({ ...options, nodeArgs: ['--require', './stray.cjs'] });
    expect(new URL(bot.url).searchParams.get('client_id')).toBe(discord.applicationId);
    const lobby = discord.run(ana, channel, '/snarkas start');
    await lobby.done;

    expect((await fetch(`${bot.metricsUrl}/healthz`)).status).toBe(200);
    const metrics = await (await fetch(`${bot.metricsUrl}/metrics`)).text();
    expect(metrics).toMatch(/^snarkas_live_tables 1$/m);
    expect(metrics).toMatch(/^snarkas_acknowledgement_seconds_count 1$/m);

    const [second, exported, backup, doctor] = await Promise.all([
      run(),
      run('export', '--guild', guild.id),
      run('backup', 'copies/one.db'),
      run('doctor'),
    ]);
    expect(second).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(/^.*already in use.*\n$/),
    });
    expect(JSON.parse(exported.stdout).games).toMatchObject([
      { id: lobby.id, status: 'lobby', seats: [ana.id] },
    ]);
    expect(backup.code).toBe(0);
    expect(readFileSync(join(cwd, 'copies/one.db'), 'latin1')).toContain(lobby.id);
    expect(statSync(join(cwd, 'copies/one.db')).mode & 0o777).toBe(0o600);
    expect(doctor).toMatchObject({ code: 0, stdout: expect.stringMatching(/^ok +Commands +all \d+ are/m) });

    bot.process.kill('SIGUSR2');
    await bot.waitFor(/webhooks\/1\/\[redacted\].*Unhandled rejection/);

    // The answer to this press is still on its way when the signals come.
    const stalled = new Promise<void>((resolve) => {
      discord.fault = ({ route }) =>
        route.endsWith('/callback') ? (resolve(), { kind: 'stall', ms: 300 }) : undefined;
    });
    const press = discord.press(ana, lobby.message, 'Add computer');
    await stalled;
    bot.process.kill('SIGINT');
    expect((await bot.stop('SIGTERM')).code).toBe(0);
    expect(press.state).toBe('answered');
    expect(textOf(lobby.message)).toContain('Computer');
    for (const line of lines(bot.output)) expect(JSON.parse(line)).toHaveProperty('msg');
    expect(bot.output).not.toContain(discord.token);
  });

  test('a wrong one gets one line and a non-zero exit', async () => {
    const { env } = await startDiscord();
    const { code, stdout, stderr } = await ChildBot.run({
      cwd: scratch(),
      env: { ...env, DISCORD_TOKEN: TOKEN },
    });
    expect(code).toBe(1);
    expect(lines(stdout + stderr)).toEqual([expect.stringMatching(/DISCORD_TOKEN.*Reset Token/)]);
  });

  test('when Discord ends the connection for good, it says why and exits non-zero', async () => {
    const { discord, env } = await startDiscord();
    const bot = await startChild({ cwd: scratch(), env });
    discord.dropGateway({ code: 4011 });
    const { code, stdout, stderr } = await bot.exited;
    expect(code).toBe(1);
    expect(lines(stderr)).toEqual([expect.stringMatching(/4011.*DISCORD_SHARD_TOTAL/)]);
    expect(stdout).not.toMatch(/"level":"(warn|error)"/);
  });
});

describe('without a token', () => {
  test.skipIf(windows)(
    'it says so and opens the playground, and ends with the npm that started it',
    async () => {
      const start = JSON.parse(readFileSync(packageFile('package.json'), 'utf8')).scripts.start;
      const cwd = scratch({ '.env': readFileSync(packageFile('.env.example')) });
      // What npm does: a shell that runs the script, and that alone is sent the signal.
      const command = [
        'sh',
        '-c',
        '"$0" "$1"; true',
        process.execPath,
        packageFile('dist/src/cli.js'),
      ] as const;
      const bot = await startChild({
        cwd,
        command,
        env: { npm_lifecycle_script: start, LOG_LEVEL: 'silent' },
      });
      expect(bot.stdout).toMatch(/No DISCORD_TOKEN.*snarkas-bot setup/);
      expect(bot.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+/);
      expect((await fetch(bot.url)).status).toBe(200);
      expect(existsSync(join(cwd, 'data/playground.db-wal'))).toBe(true);
      expect(existsSync(join(cwd, 'data/snarkas.db'))).toBe(false);
      await bot.stop();
      expect(existsSync(join(cwd, 'data/playground.db-wal'))).toBe(false);
    },
  );

  test('a near miss stops it instead', async () => {
    const result = await ChildBot.run({ cwd: scratch({ '.env': `TOKEN=${TOKEN}` }) });
    expect(result).toMatchObject({
      code: 1,
      stdout: '',
      stderr: expect.stringMatching(/^Line 1 .*DISCORD_TOKEN=.*\n$/),
    });
  });
});

test('--version is that of the package', async () => {
  const { version } = JSON.parse(readFileSync(packageFile('package.json'), 'utf8'));
  expect(await ChildBot.run({ cwd: scratch(), args: ['--version'] })).toMatchObject({
    code: 0,
    stdout: `${version}\n`,
  });
});

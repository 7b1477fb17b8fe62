import { spawnSync } from 'node:child_process';
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { describe, expect, onTestFinished, test } from 'vitest';
import { readConfig } from '../../src/host/config/config.js';
import { SERVICES } from '../../src/host/setup/services.js';
import { packageFile } from '../../src/lib/package-files.js';
import { ChildBot } from '../support/child-bot.js';
import { scratch, TOKEN } from '../support/scratch.js';
import { startChild, startDiscord } from './real-time.js';

const AWKWARD = `Zoë's 100%h "bots" & $HOME`;
const [PASTE, KEEP, SERVICE, AGAIN] = [
  'Paste the token',
  'Keep that token',
  'Keep the bot running',
  'Try again',
];
const CTRL_C = '\x03';

/** Runs `setup` on a terminal, and types each answer when its question has appeared. */
async function converse(
  cwd: string,
  env: Record<string, string>,
  ...turns: [question: string, keys: string][]
) {
  const child = new ChildBot({ cwd, env, args: ['setup'], terminal: true });
  onTestFinished(async () => void (await child.stop('SIGKILL')));
  const asked: string[] = [];
  for (const [question, keys] of turns) {
    // A question is drawn again as it is answered, and then has the sign of one that is done.
    const done = asked.map((it) => `(?:◇|o)\\S*  ${it}[^]*`).join('');
    await child.waitFor(new RegExp(`${done}(?:◆|\\*)\\S*  ${question}`));
    child.process.stdin!.write(keys);
    asked.push(question);
  }
  const { code, stdout } = await child.exited;
  return { code, screen: stripVTControlCharacters(stdout) };
}

function expectSound(unit: string) {
  expect(spawnSync('systemd-analyze', ['verify', unit], { encoding: 'utf8' })).toMatchObject({
    status: 0,
    stderr: expect.not.stringContaining('snarkas'),
  });
}

const hasTools = ['script', 'systemd-analyze'].every((tool) => spawnSync(tool, ['--version']).status === 0);

describe.skipIf(!hasTools && !process.env.CI)('setup, on a terminal', () => {
  test('names each wrong paste, hides all, and leaves a bot that starts', async () => {
    const { discord } = await startDiscord();
    const env = { DISCORD_API_URL: discord.apiUrl };
    const cwd = scratch();
    const secret = 'aB3_'.repeat(8);
    const pastes = ['', secret, 'ab12'.repeat(16), discord.applicationId, TOKEN, ` “Bot ${discord.token}” `];
    const { code, screen } = await converse(
      cwd,
      env,
      ...pastes.map((it): [string, string] => [PASTE, `${it}\r`]),
      [SERVICE, 'n'],
    );
    expect(code).toBe(0);
    expect(screen).toMatch(
      /developers\/applications.*Nothing was pasted.*client secret.*public key.*application's ID.*Discord refused.*the quotes and the word "Bot".*Start the bot/s,
    );
    expect(screen).toMatch(/your own account.*integration_type=1.*User Install is on, so anybody/s);
    for (const hidden of [secret, TOKEN, discord.token]) expect(screen).not.toContain(hidden);
    expect(readdirSync(cwd)).toEqual(['.env']);
    expect(statSync(join(cwd, '.env')).mode & 0o777).toBe(0o600);
    expect(screen.split(/\r?\n/)).toContain((await startChild({ cwd, env })).url);
  });

  test('a second time keeps the token, and writes a unit that runs this install', async () => {
    const { discord } = await startDiscord();
    discord.userInstall = false;
    const cwd = join(scratch(), AWKWARD);
    mkdirSync(cwd);
    writeFileSync(join(cwd, '.env'), `# mine\nDISCORD_TOKEN=${discord.token}\nBACKUPS_KEPT=3\n`);
    const env = { DISCORD_API_URL: discord.apiUrl, DATABASE_PATH: 'my games #1.db' };
    const { code, screen } = await converse(cwd, env, [KEEP, 'y'], [SERVICE, 'y']);
    expect(code).toBe(0);
    expect(screen).toMatch(/^(sudo )?cp '.*snarkas-bot.service' .* systemctl enable --now snarkas-bot\r?$/m);
    expect(screen).toMatch(/User Install is off.*tick Installation, User Install/s);
    expect(screen).not.toContain('integration_type');
    const file = join(cwd, 'snarkas-bot.service');
    expectSound(file);

    const unit = readFileSync(file, 'utf8');
    expect(unit).toContain(`WorkingDirectory=${cwd.replace('%', '%%')}/\n`);
    expect(unit).toMatch(/^Restart=on-failure$.*^WantedBy=multi-user.target$/ms);
    expect(unit).not.toContain(discord.token);
    const command = /^ExecStart=(.*)/m
      .exec(unit)![1]!
      .match(/"[^"]*"/g)!
      .map((it) => JSON.parse(it)) as [string];
    expect(command.slice(0, 3)).toEqual([
      process.execPath,
      '--max-semi-space-size=2',
      '--max-old-space-size=512',
    ]);
    // A service has nothing of the terminal's environment.
    expect(readConfig({}, cwd)).toMatchObject({ apiUrl: discord.apiUrl, backupsKept: 3, warnings: [] });
    const bot = await startChild({ cwd, command, env: { DISCORD_API_URL: '' } });
    expect(existsSync(join(cwd, 'my games #1.db'))).toBe(true);

    discord.dropGateway({ code: 4004 });
    expect(await bot.exited).toMatchObject({ code: 0, stderr: expect.stringContaining('Reset Token') });
  });

  test('replaces a token that has been reset, which is saved whatever follows', async () => {
    const { discord } = await startDiscord();
    const cwd = scratch({ '.env': `DISCORD_TOKEN=${TOKEN}\n` });
    const env = { DISCORD_API_URL: discord.apiUrl };
    const { screen } = await converse(cwd, env, [PASTE, `${discord.token}\r`], [SERVICE, CTRL_C]);
    expect(screen).toMatch(/Discord refused.*restart it.*The token is saved/s);
    expect(readFileSync(join(cwd, '.env'), 'utf8')).toBe(`DISCORD_TOKEN=${discord.token}\n`);
  });

  test('without a network says so, and can save the token unchecked', async () => {
    const cwd = scratch();
    const { code, screen } = await converse(
      cwd,
      {},
      [PASTE, `${TOKEN}\r`],
      [AGAIN, 'y'],
      [AGAIN, 'n'],
      [SERVICE, 'n'],
    );
    expect(code).toBe(0);
    expect(screen.match(/Can't reach http/g)).toHaveLength(2);
    expect(readConfig({}, cwd).token).toBe(TOKEN);
  });

  test('Ctrl-C changes nothing', async () => {
    const cwd = scratch();
    expect(await converse(cwd, {}, [PASTE, `half${CTRL_C}`])).toEqual({
      code: 1,
      screen: expect.stringContaining('Nothing was changed'),
    });
    expect(readdirSync(cwd)).toEqual([]);
  });

  test('systemd finds a Node in an awkward folder, and takes the unit in deploy/', () => {
    const directory = scratch();
    const node = join(directory, 'nöde 24%n & $HOME');
    symlinkSync(process.execPath, node);
    const { files } = SERVICES.linux!({ command: [node, join(directory, AWKWARD)], directory, user: 'ana' });
    writeFileSync(join(directory, 'snarkas-bot.service'), files['snarkas-bot.service']!);
    expectSound(join(directory, 'snarkas-bot.service'));
    expectSound(packageFile('deploy/snarkas-bot.service'));
  });
});

test('setup without a terminal says in one line what to do', async () => {
  expect(await ChildBot.run({ cwd: scratch(), args: ['setup'] })).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(/^.*needs a terminal.*DISCORD_TOKEN=.*\n$/),
  });
});

test('a service ends well on a refused token, and badly on any other fault', async () => {
  const { discord, env } = await startDiscord();
  const args = ['start', '--service'];
  expect((await ChildBot.run({ cwd: scratch(), args, env: { ...env, DISCORD_TOKEN: TOKEN } })).code).toBe(0);
  const bot = await startChild({ cwd: scratch(), args, env });
  discord.dropGateway({ code: 4011 });
  expect((await bot.exited).code).toBe(1);
});

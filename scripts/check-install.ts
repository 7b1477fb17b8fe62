// Installs the package outside the checkout, from `npm pack` and from a git URL, and runs it from a third folder.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { cardsOf, USUAL_BOX } from '../src/games/snarkas/rules/box.js';
import { MINUTE, systemClock } from '../src/lib/clock.js';
import { packageFile } from '../src/lib/package-files.js';
import { LocalDiscord } from '../src/local-discord/local-discord.js';
import { ChildBot } from '../test/support/child-bot.js';

const CARDS = cardsOf(USUAL_BOX);

const scratch = mkdtempSync(join(tmpdir(), 'snarkas-install-'));

function folder(name: string): string {
  mkdirSync(join(scratch, name));
  return join(scratch, name);
}

function run(cwd: string, command: string, ...args: string[]): string {
  return execFileSync(command, args, { cwd, encoding: 'utf8', stdio: 'pipe', timeout: 10 * MINUTE }).trim();
}

/** Offers the checkout's Node 20 SQLite driver as the download that npm tries first, to save three compiles. */
function offerPrebuiltDriver(): void {
  const driver = packageFile('node_modules/better-sqlite3-node20');
  const binary = 'build/Release/better_sqlite3.node';
  if (!existsSync(join(driver, binary))) return;
  const { version } = JSON.parse(readFileSync(join(driver, 'package.json'), 'utf8')) as { version: string };
  const name = `better-sqlite3-v${version}-node-v${process.versions.modules}-${process.platform}-${process.arch}`;
  const prebuilds = folder('prebuilds');
  run(driver, 'tar', '-czf', join(prebuilds, `${name}.tar.gz`), binary);
  process.env.npm_config_better_sqlite3_local_prebuilds = prebuilds;
}

/** A repository of the working tree, so that uncommitted changes are checked too. */
function gitUrl(): string {
  const repository = folder('repository');
  const filter = (path: string): boolean => !/^(node_modules|dist|data|\.git|\.env)$/.test(basename(path));
  for (const name of readdirSync(packageFile('.')))
    cpSync(packageFile(name), join(repository, name), { recursive: true, filter });
  run(repository, 'git', 'init');
  run(repository, 'git', 'add', '.');
  run(
    repository,
    'git',
    '-c',
    'user.name=check',
    '-c',
    'user.email=check@localhost',
    'commit',
    '-m',
    'Check',
  );
  return `git+${pathToFileURL(repository).href}`;
}

async function checkPlayground(command: [string], cwd: string): Promise<void> {
  const playground = await ChildBot.start({ command, cwd });
  const page = await (await fetch(playground.url)).text();
  const assets = [...page.matchAll(/(?:src|href)="([^":]+)"/g)].map(([, path = '']) => path);
  assert.ok(assets.length >= 2, 'The page names its script and its style');
  for (const path of assets) assert.equal((await fetch(new URL(path, playground.url))).status, 200, path);
  assert.equal((await playground.stop()).code, 0);
  assert.ok(existsSync(join(cwd, 'data', 'playground.db')));
}

async function checkBot(command: [string], cwd: string): Promise<void> {
  const discord = await LocalDiscord.start({ clock: systemClock });
  const guild = discord.addGuild();
  const [channel, ana] = [discord.addChannel(guild), discord.addMember(guild, 'Ana')];
  const env = { DISCORD_TOKEN: discord.token, DISCORD_API_URL: discord.apiUrl };
  const bot = await ChildBot.start({ command, cwd, env });
  // The card faces can't be drawn without the font.
  const signal = AbortSignal.timeout(MINUTE);
  while (discord.emoji.size < CARDS.length) await once(discord, 'request', { signal });
  assert.equal((await discord.run(ana, channel, '/snarkas start computer:hard').done).state, 'answered');
  assert.equal((await bot.stop()).code, 0);
  assert.doesNotMatch(bot.output, /"level":"(warn|error)"/);
  await discord.close();
  const { stdout } = await ChildBot.run({ command, cwd, env, args: ['export'] });
  assert.match(stdout, /"status":"playing"/);
  assert.ok(existsSync(join(cwd, 'data', 'snarkas.db')));
}

async function check(name: string, source: string, global: boolean): Promise<void> {
  const prefix = folder(name);
  run(
    prefix,
    'npm',
    'install',
    '--prefer-offline',
    '--prefix',
    prefix,
    ...(global ? ['--global'] : []),
    source,
  );
  const files = (): string[] => readdirSync(prefix, { recursive: true, encoding: 'utf8' }).sort();
  const installed = files();
  const command: [string] = [join(prefix, global ? 'bin' : 'node_modules/.bin', 'snarkas-bot')];
  const cwd = folder(`${name} at work`);
  await checkPlayground(command, cwd);
  await checkBot(command, cwd);
  assert.deepEqual(files(), installed, 'Nothing is written among the installed files');
  console.log(`Installed from ${name}, the playground and the bot both run.`);
}

try {
  offerPrebuiltDriver();
  const tarball = run(packageFile('.'), 'npm', 'pack', '--silent', '--pack-destination', scratch);
  await check('tarball', join(scratch, tarball), true);
  await check('git', gitUrl(), false);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}

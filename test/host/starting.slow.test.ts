import { spawnSync } from 'node:child_process';
import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  watch,
  writeFileSync,
} from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { transformSync } from 'esbuild';
import { describe, expect, onTestFinished, test } from 'vitest';
import { HEAP_OPTIONS, packageFile } from '../../src/lib/package-files.js';
import { ChildBot, type ChildOptions } from '../support/child-bot.js';
import { scratch, TOKEN } from '../support/scratch.js';
import { startChild, startDiscord } from './real-time.js';

const NODE = process.execPath;
const read = (file: string) => readFileSync(packageFile(file), 'utf8');
const manifest = JSON.parse(read('package.json'));
const SOURCES = ['scripts', 'src', 'commands'];

/** A copy of the checkout, with those of its folders and packages that an install would have left. */
function install(folders: string[], hasPackage: (name: string) => boolean = () => true) {
  const root = scratch();
  for (const name of ['package.json', 'index.js', 'locales', ...folders])
    cpSync(packageFile(name), join(root, name), { recursive: true });
  for (const name of Object.keys({ ...manifest.dependencies, ...manifest.optionalDependencies }).filter(
    hasPackage,
  )) {
    const link = join(root, 'node_modules', name);
    mkdirSync(dirname(link), { recursive: true });
    symlinkSync(packageFile(`node_modules/${name}`), link, 'junction');
  }
  return root;
}

async function expectOneLine(options: ChildOptions, line: RegExp) {
  const { code, stdout, stderr } = await ChildBot.run(options);
  expect((stdout + stderr).trimEnd().split('\n')).toEqual([expect.stringMatching(line)]);
  expect(code).toBe(1);
}

describe('an old Node', () => {
  test.each(['index.js', 'scripts/prepare.js', 'dist/src/cli.js'])('can read %s', (file) => {
    const forNode = (target: string) =>
      transformSync(read(file), { target, supported: { 'dynamic-import': true, hashbang: true } }).code;
    expect(forNode('node10')).toBe(forNode('esnext'));
    expect(read(file)).not.toMatch(/^(import|export) /m);
  });

  test.each(['18.20.5', '20.18.3'])('%s is told so before anything else is loaded', async (version) => {
    const cwd = install(['dist'], () => false);
    writeFileSync(
      join(cwd, 'old.cjs'),
      `Object.defineProperty(process.versions, 'node', { value: '${version}' })`,
    );
    await expectOneLine(
      { cwd, command: [NODE, '-r', './old.cjs', '.'] },
      /^Node [\d.]+ is too old.*nodejs.org/,
    );
  });
});

describe('an install', () => {
  test('without scripts or development packages is built by its first start, from any folder', async () => {
    const { env } = await startDiscord();
    const root = install(SOURCES);
    const cwd = scratch();
    await startChild({ cwd, env, command: [NODE, root] });
    expect(existsSync(join(cwd, 'data/snarkas.db'))).toBe(true);
  });

  test('that was never made says so', () =>
    expectOneLine(
      { cwd: install(['scripts'], () => false), command: [NODE, 'index.js'] },
      /not installed.*npm ci/,
    ));

  test.each(['commander', 'pino'])('that lacks %s, as after git pull, says so', (lacking) =>
    expectOneLine(
      { cwd: install(['dist'], (name) => name !== lacking), command: [NODE, '.'] },
      new RegExp(`npm ci.*${lacking}`),
    ),
  );

  test('with a native module that this Node cannot load says so', async () => {
    const cwd = scratch({
      'changed.cjs': `process.dlopen = () => { throw new Error('compiled against a different Node.js version') }`,
    });
    await expectOneLine(
      { cwd, nodeArgs: ['-r', './changed.cjs'] },
      /SQLite driver.*with this Node \(npm ci\)/,
    );
  });

  test('by Yarn or pnpm is allowed what npm is', () => {
    expect(read('.yarnrc')).toMatch(/^ignore-engines true$/m);
    const allowed = [...read('pnpm-workspace.yaml').matchAll(/^ +(\S+): true$/gm)].map(([, name]) => name);
    expect(allowed).toEqual(Object.keys(manifest.allowScripts));
  });
});

describe('the working directory', () => {
  test("is named as the cause, if the token is in the bot's own folder", async () => {
    const root = install(['dist']);
    writeFileSync(join(root, '.env'), `DISCORD_TOKEN=${TOKEN}`);
    const bot = await startChild({ cwd: scratch(), command: [NODE, join(root, 'index.js')] });
    expect(bot.stdout).toContain(`The .env in ${root} counts only if you start the bot in that folder`);
  });

  // Root may write anywhere, unless it gives that up.
  const plainly = process.getuid?.() === 0 ? ['setpriv', '--bounding-set=-dac_override'] : ['env'];
  test.skipIf(spawnSync(plainly[0]!, [...plainly.slice(1), 'true']).status !== 0)(
    'says so if it is read-only',
    async () => {
      const cwd = scratch();
      chmodSync(cwd, 0o555);
      const command = [...plainly, NODE, packageFile('.')] as unknown as [string];
      await expectOneLine({ cwd, command }, /Can't write to .*DATABASE_PATH/);
    },
  );
});

describe.skipIf(process.platform === 'win32')('under a process manager', () => {
  const pm2 = (restarts: number) => ({ pm_id: '0', watch: 'true', restart_time: String(restarts) });

  test('pm2 --watch restarts it once, and is told why it stays off', async () => {
    const { discord, env } = await startDiscord();
    const cwd = scratch();
    const first = new ChildBot({ cwd, env: { ...env, ...pm2(0) } });
    const watcher = watch(cwd, () => void first.stop('SIGINT'));
    await first.exited;
    watcher.close();

    const second = new ChildBot({ cwd, env: { ...env, ...pm2(1) } });
    onTestFinished(async () => void (await second.stop('SIGKILL')));
    await second.waitFor(/pm2 --watch would restart.*pm2 delete/);
    expect(await second.stop('SIGINT')).toMatchObject({ code: 0, stdout: expect.stringMatching(/^.*\n$/) });
    expect(discord.commands.list()).toEqual([]);

    // Its database is now among the files that pm2 ignores.
    await startChild({ cwd, env: { ...env, ...pm2(0) } });
    expect(readdirSync(join(cwd, 'data'))).not.toContain('snarkas.db.watched');
  });

  test("it runs inside a cluster's wrapper, as the pm2 file asks", async () => {
    const { env } = await startDiscord();
    const [app] = createRequire(import.meta.url)('../../deploy/pm2.config.cjs').apps;
    expect(app).toMatchObject({ node_args: HEAP_OPTIONS, stop_exit_codes: [0] });
    const cwd = scratch({
      'wrapper.cjs': `const cluster = require('cluster');
        if (cluster.isPrimary) cluster.fork(); else import(${JSON.stringify(app.script)});`,
    });
    const bot = await startChild({ cwd, env, command: [NODE, 'wrapper.cjs'], args: app.args.split(' ') });
    expect(bot.url).toContain('oauth2');
  });

  test('a service stops cleanly when only its shell is ended', async () => {
    const cwd = scratch();
    const command = ['sh', '-c', '"$0" "$1" start --service; true', NODE, packageFile('.')] as const;
    const bot = await startChild({ cwd, command });
    expect((await bot.stop()).stdout).toContain('Stopping (what started it has ended)');
  });

  test("nodemon's signal stops it cleanly, and it writes no file that nodemon watches", async () => {
    const cwd = scratch();
    const bot = await startChild({ cwd, command: [NODE, packageFile(manifest.main)] });
    expect((await bot.stop(manifest.nodemonConfig.signal)).code).toBe(0);
    const files = readdirSync(cwd, { recursive: true, encoding: 'utf8' });
    expect(files.filter((file) => /\.([cm]?js|json)$/.test(file))).toEqual([]);
  });
});

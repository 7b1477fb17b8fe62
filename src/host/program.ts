// The command line. Each command imports its own code, so that the bot never loads the playground, nor export discord.js.
import { existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { inspect } from 'node:util';
import { Command, InvalidArgumentError } from 'commander';
import { CLUB_ID_PATTERN } from '../lib/club-ids.js';
import { HostError, TokenRefused } from '../lib/host-error.js';
import { MANIFEST, packageFile } from '../lib/package-files.js';
import { Backups } from './backups.js';
import { botDatabase, readConfig, requireSettings, type Config } from './config/config.js';
import { SETTING_NAMES, type SettingName } from './config/variables.js';
import { runLongJob, sayIfSlow, type Onlooker } from './database/long-job.js';
import type { EraseRequest } from './erase.js';
import { ignoreSignals, stopRequested, stopWithParent } from './lifetime.js';
import { printable, redact } from './redact.js';

const PLAYGROUND_SETTINGS = SETTING_NAMES.filter((name) => !/^DISCORD_|_PROXY$/.test(name));
const SHARD_SETTINGS = ['DISCORD_SHARD_IDS', 'DISCORD_SHARD_TOTAL'] as const;
const LAST_LINES_MS = 250;

let token: string | undefined;
/** Whether standard output is a log, whose reader may have stopped reading. */
let isLogging = false;
let isService = false;

function configFor(used: readonly SettingName[]): Config {
  const config = readConfig();
  token = config.token;
  // An earlier command may have been killed half-way through a copy.
  new Backups(botDatabase(config), 0).tidy();
  requireSettings(config, used);
  return config;
}

/** For commands that have no log to warn in. */
function fileConfig(...alsoUsed: SettingName[]): Config {
  const config = configFor(['DATABASE_PATH', ...alsoUsed]);
  for (const warning of config.warnings) console.error(printable(warning));
  sayIfSlow(console.error);
  return config;
}

function whyPlayground({ directory }: Config): string {
  const home = packageFile('.');
  const unread =
    directory !== home && existsSync(packageFile('.env'))
      ? ` The .env in ${home} counts only if you start the bot in that folder.`
      : '';
  const setup = directory === home ? 'npm run setup' : 'snarkas-bot setup';
  return `No DISCORD_TOKEN is set, so the playground opens instead.${unread} To play on Discord, run: ${setup}`;
}

function terminal(): Onlooker {
  return { say: (line) => console.log(printable(line)), stop: stopRequested() };
}

function userId(id: string): string {
  if (/^\d{1,20}$/.test(id)) return id;
  throw new InvalidArgumentError(
    'It is a number: with Developer Mode on, right-click the user and Copy User ID.',
  );
}

function clubId(id: string): string {
  if (CLUB_ID_PATTERN.test(id)) return id;
  throw new InvalidArgumentError(
    "It is a number: with Developer Mode on, right-click the server and Copy Server ID, or the conversation and Copy Channel ID. A conversation's may have dm- before it.",
  );
}

function addClub(id: string, earlier: string[] = []): string[] {
  return [...earlier, clubId(id)];
}

/** A second value would silently win over the first. */
function once(parse: (text: string) => string): (text: string, earlier?: string) => string {
  return (text, earlier) => {
    if (earlier !== undefined) throw new InvalidArgumentError('It may be given only once.');
    return parse(text);
  };
}

const program = new Command('snarkas-bot')
  .description(MANIFEST.description)
  .version(MANIFEST.version)
  .showHelpAfterError('See snarkas-bot --help')
  .addHelpText(
    'after',
    `\nSettings come from the environment, or from .env in the working directory:\n  ${SETTING_NAMES.join('\n  ')}` +
      `\nOnly the first is needed. The manual is ${packageFile('docs/hosting.md')}`,
  );

program
  .command('start')
  .description('run the bot, or the playground if there is no token (the default)')
  .option(
    '--service',
    'for a service manager: stop when it does, and exit with 0 if Discord refuses the token',
  )
  .action(async ({ service = false }: { service?: boolean }) => {
    isService = service;
    if (service) stopWithParent();
    const config = configFor(SETTING_NAMES);
    isLogging = true;
    const { runBot, runPlayground } = await import('./run.js');
    await (config.token ? runBot(config, config.token) : runPlayground(config, whyPlayground(config)));
  });

program
  .command('setup')
  .description('ask for the token, check and save it, and offer to start the bot with this computer')
  .action(async () => {
    const config = configFor(SETTING_NAMES.filter((name) => name !== 'DISCORD_TOKEN'));
    const { setup } = await import('./setup/setup.js');
    if (!(await setup(config))) process.exitCode = 1;
  });

program
  .command('playground')
  .description('play in a browser, on a local Discord, even if there is a token')
  .action(async () => {
    isLogging = true;
    const { runPlayground } = await import('./run.js');
    await runPlayground(configFor(PLAYGROUND_SETTINGS));
  });

program
  .command('export')
  .description('write games, gems and settings as JSON to standard output; works while the bot runs')
  .option('--guild <ID>', 'only this server or conversation; may be repeated', addClub)
  .option('--user <ID>', "only this person's data, as a copy for them", once(userId))
  .action(async ({ guild, user }: { guild?: string[]; user?: string }) => {
    const { exportDatabase } = await import('./transfer.js');
    await exportDatabase(fileConfig(), guild, user);
  });

program
  .command('import <FILE>')
  .description('merge an export into the database, while the bot is stopped')
  .option('--own-shards', "only the servers of DISCORD_SHARD_IDS; conversations are shard 0's")
  .action(async (file: string, { ownShards = false }: { ownShards?: boolean }) => {
    const config = fileConfig('BACKUPS_KEPT', ...(ownShards ? SHARD_SETTINGS : []));
    (await import('./databases.js')).requireBotsPlace(config);
    const source = (await import('./transfer.js')).openSource(config, file);
    console.log(await runLongJob(config, { name: 'import', file, ownShards, source }, terminal()));
  });

program
  .command('backup <FILE>')
  .description('copy the database to a new file; works while the bot runs')
  .action(async (file: string) => {
    const { backUp } = await import('./transfer.js');
    ignoreSignals();
    console.log(backUp(fileConfig(), file));
  });

program
  .command('restore <FILE>')
  .description("put a backup in the database's place, while the bot is stopped; keeps what it replaces")
  .option(
    '--with-erased-servers',
    'also bring back servers and conversations that were erased since the backup',
  )
  .action(async (file: string, { withErasedServers = false }: { withErasedServers?: boolean }) => {
    const config = fileConfig();
    (await import('./databases.js')).requireBotsPlace(config);
    console.log(await runLongJob(config, { name: 'restore', file, withErasedServers }, terminal()));
  });

program
  .command('erase')
  .description('erase a server, a conversation or a person, while the bot is stopped')
  .option('--guild <ID>', 'this server or conversation', once(clubId))
  .option('--user <ID>', 'only this person, as /forget-me does; everywhere, without --guild', once(userId))
  .option('--yes', "don't ask first")
  .action(async (request: EraseRequest) => {
    const { erase } = await import('./erase.js');
    console.log(await erase(fileConfig('BACKUPS_KEPT'), request, undefined, terminal));
  });

program
  .command('doctor')
  .description('check Node, the settings, the database, the token and the commands')
  .action(async () => {
    const { doctor } = await import('./doctor.js');
    sayIfSlow(console.error);
    if (!(await doctor(configFor([]), console.log))) process.exitCode = 1;
  });

try {
  // Commander's own default command would take a misspelt one for an argument, and suggest nothing.
  await program.parseAsync(process.argv.length > 2 ? process.argv : [...process.argv, 'start']);
} catch (error) {
  // cli.ts explains a missing package, which may be one of this file's own.
  if ((error as NodeJS.ErrnoException).code === 'ERR_MODULE_NOT_FOUND') throw error;
  console.error(redact(error instanceof HostError ? printable(error.message) : inspect(error), token));
  // Any other code would have it started again, to be refused again.
  process.exitCode = isService && error instanceof TokenRefused ? 0 : 1;
}

// An idle connection or a worker must not hold up the exit, but what is printed must get out.
const printed = [process.stdout, process.stderr]
  .filter((stream) => stream.writableLength > 0)
  .map((stream) => new Promise((resolve) => stream.write('', resolve)));
await Promise.race([Promise.all(printed), ...(isLogging ? [sleep(LAST_LINES_MS)] : [])]);
process.exit();

import { existsSync } from 'node:fs';
import {
  DiscordAPIError,
  HTTPError,
  RateLimitError,
  REST,
  Routes,
  type APIApplication,
  type APIGatewayBotInfo,
  type RateLimitData,
  type RESTGetAPICurrentUserGuildsResult,
} from 'discord.js';
import { definitionsFor } from '../../commands/index.js';
import { restOptionsFor } from '../discord/rest/proxy.js';
import { offersUserInstall } from '../discord/setup/installs.js';
import { applicationOf, portalFaults } from '../discord/setup/portal.js';
import { commandsDiffer, leftoverCommands, registeredCommands } from '../discord/setup/registrar.js';
import { MODULES } from '../features/index.js';
import { activityThisWeek } from '../features/standings/index.js';
import { SECOND } from '../lib/clock.js';
import { HostError, TokenRefused } from '../lib/host-error.js';
import { explained, openChecked } from '../store/database/file.js';
import { connect } from '../store/database/sqlite.js';
import { openStoreForReading } from '../store/store.js';
import { guildsIn } from '../store/transfer/export.js';
import { Backups, GRACE_DAYS } from './backups.js';
import type { Config } from './config/config.js';
import { WHERE_THE_TOKEN_IS } from './config/variables.js';
import { databaseToRead, meansRealBot, requireWritable } from './databases.js';
import { printable, redact } from './redact.js';

/** A `note` is worth reading, but keeps nothing from working. */
type Finding = readonly [verdict: 'ok' | 'note' | 'FAIL', subject: string, text: string];

/** For leftover commands, at a request each. */
const SERVERS_ASKED = 25;

const SERVERS_IN_A_PAGE = 200;

/** cli.ts has already refused one that is too old. */
export function checkNode(): Finding {
  const version = process.versions.node;
  if ([20, 22, 24, 26].includes(Number.parseInt(version))) return ['ok', 'Node', version];
  return ['note', 'Node', `${version} is not one that the bot is made for. If it misbehaves, use Node 24.`];
}

function* checkSettings({ problems, warnings }: Config): Generator<Finding> {
  for (const { message } of problems) yield ['FAIL', 'Settings', message];
  for (const warning of warnings) yield ['note', 'Settings', warning];
  if (problems.length === 0) yield ['ok', 'Settings', 'all valid'];
}

/** Adds the servers that it has data of to `stored`. */
function checkDatabase(config: Config, stored: Set<string>): Finding[] {
  if (config.problems.some(({ setting }) => setting === 'DATABASE_PATH'))
    return [['note', 'Database', 'not checked until DATABASE_PATH is mended']];
  const path = databaseToRead(config);
  try {
    connect(':memory:').close();
    requireWritable(path);
    if (!existsSync(path)) return [['ok', 'Database', `none yet; the bot will create ${path}`]];
    openChecked(path, Infinity).close();
    const store = openStoreForReading(path, MODULES);
    try {
      for (const id of guildsIn(store)) stored.add(id);
      const [games] = store.sql.column('SELECT count(*) FROM games');
      const week = activityThisWeek(store, [...stored], Date.now());
      const played = `${week.people} ${week.people === 1 ? 'person' : 'people'} played ${week.games} ${week.games === 1 ? 'game' : 'games'}`;
      return [
        ['ok', 'Database', `${path} is sound (servers: ${stored.size}, games: ${games})`],
        ['ok', 'Activity', `${played} this week`],
      ];
    } finally {
      store.close();
    }
  } catch (error) {
    const cause = explained(error, path);
    if (cause instanceof HostError) return [['FAIL', 'Database', cause.message]];
    throw error;
  }
}

function* checkBackups(config: Config): Generator<Finding> {
  const backups = new Backups(databaseToRead(config), config.backupsKept);
  const made = backups.list();
  if (backups.kept === 0) yield ['note', 'Backups', 'none are made, because BACKUPS_KEPT is 0'];
  else if (made.length > 0)
    yield ['ok', 'Backups', `${made.length} kept; the newest is ${made.at(-1)?.path}`];
  for (const { path } of backups.setAside())
    yield [
      'note',
      'Backups',
      `${path} was set aside. Delete it once you don't need it; the bot does ${GRACE_DAYS} days after an erasure.`,
    ];
}

function restFor(config: Config, token: string): REST {
  const options = {
    retries: 0,
    timeout: 10 * SECOND,
    rejectOnRateLimit: ({ timeToReset }: RateLimitData) => timeToReset > 5 * SECOND,
  };
  return new REST({ ...options, ...restOptionsFor(config) }).setToken(token);
}

/** Whose token it is. Rejects with a HostError. */
export function askForApplication(config: Config, token: string): Promise<APIApplication> {
  return applicationOf(restFor(config, token)).catch((error: unknown) => {
    const line = explainRefusal(error, config);
    throw error instanceof DiscordAPIError && error.status === 401
      ? new TokenRefused(line)
      : new HostError(line);
  });
}

async function* checkServersLeft(rest: REST, stored: ReadonlySet<string>): AsyncGenerator<Finding> {
  const left = new Set(stored);
  for (let after: string | undefined = '0'; after && left.size > 0;) {
    const query: URLSearchParams = new URLSearchParams({ after, limit: String(SERVERS_IN_A_PAGE) });
    const page = (await rest.get(Routes.userGuilds(), { query })) as RESTGetAPICurrentUserGuildsResult;
    for (const { id } of page) left.delete(id);
    after = page[SERVERS_IN_A_PAGE - 1]?.id;
  }
  for (const id of left)
    yield [
      'note',
      'Servers',
      `The bot has left ${id}, and still has its data. To erase that: snarkas-bot erase --guild ${id}`,
    ];
}

function explainRefusal(error: unknown, { apiUrl, proxy }: Config): string {
  if (error instanceof RateLimitError) return 'Discord is limiting this host. Try again in a few minutes.';
  const status = error instanceof DiscordAPIError || error instanceof HTTPError ? error.status : 0;
  if (status === 401) return `Discord refused DISCORD_TOKEN. ${WHERE_THE_TOKEN_IS}.`;
  const check = apiUrl ? 'DISCORD_API_URL' : "this machine's network, and https://discordstatus.com";
  const cause = status ? `HTTP ${status}` : (error as Error).message;
  return `Can't reach ${apiUrl ?? 'Discord'} (${cause}). Check ${proxy ? 'the proxy in HTTPS_PROXY or HTTP_PROXY, then ' : ''}${check}.`;
}

async function* checkDiscord(config: Config, stored: ReadonlySet<string>): AsyncGenerator<Finding> {
  const { token, problems, shards } = config;
  if (!meansRealBot(config))
    return yield [
      'note',
      'Token',
      `DISCORD_TOKEN is not set, so the playground opens. Run snarkas-bot setup, or put it in .env. ${WHERE_THE_TOKEN_IS}.`,
    ];
  // With a bad DISCORD_API_URL, the token would go to a host that it wasn't meant for.
  if (!token || problems.some(({ setting }) => setting === 'DISCORD_API_URL'))
    return yield ['note', 'Token', 'not checked until the settings are mended'];

  const rest = restFor(config, token);
  let subject = 'Token';
  try {
    const application = await applicationOf(rest);
    yield ['ok', 'Token', `accepted for the application "${application.name}"`];
    yield* checkApplication(application);

    subject = 'Commands';
    const registered = await registeredCommands(rest, application.id);
    const definitions = definitionsFor(MODULES, offersUserInstall(application, registered));
    const state = registered.length === 0 ? 'not registered yet' : "registered, but not as this version's";
    const starter = shards ? 'the process that has shard 0' : 'the bot';
    yield commandsDiffer(registered, definitions)
      ? ['note', 'Commands', `${state}. Start ${starter}, which registers them.`]
      : ['ok', 'Commands', `all ${definitions.length} are registered`];
    for await (const line of leftoverCommands(rest, application.id, definitions, SERVERS_ASKED))
      yield ['note', 'Commands', line];

    subject = 'Servers';
    yield* checkServersLeft(rest, stored);

    subject = 'Shards';
    const advised = shards && ((await rest.get(Routes.gatewayBot())) as APIGatewayBotInfo).shards;
    if (advised && advised > shards.total)
      yield [
        'note',
        'Shards',
        `Discord recommends ${advised}. Raise DISCORD_SHARD_TOTAL from ${shards.total}.`,
      ];
  } catch (error) {
    yield ['FAIL', subject, explainRefusal(error, config)];
  }
}

function* checkApplication(application: APIApplication): Generator<Finding> {
  for (const fault of portalFaults(application)) yield ['FAIL', 'Portal', fault];
  if (application.approximate_guild_count === 0)
    yield ['note', 'Servers', 'The bot is in none. Start it and open the invite link that it prints.'];
}

/** Prints what it finds, changing nothing, and returns whether the bot can run. */
export async function doctor(config: Config, print: (line: string) => void): Promise<boolean> {
  let healthy = true;
  const report = ([verdict, subject, text]: Finding): void => {
    if (verdict === 'FAIL') healthy = false;
    print(`${verdict.padEnd(6)}${subject.padEnd(10)}${printable(redact(text, config.token))}`);
  };
  const stored = new Set<string>();
  [checkNode(), ...checkSettings(config), ...checkDatabase(config, stored), ...checkBackups(config)].forEach(
    report,
  );
  for await (const finding of checkDiscord(config, stored)) report(finding);
  return healthy;
}

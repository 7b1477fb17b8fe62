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
import { installUrlOf, isUserInstallOn, offersUserInstall } from '../discord/setup/installs.js';
import { inviteUrl } from '../discord/setup/invite.js';
import { applicationOf, portalFaults } from '../discord/setup/portal.js';
import { commandsDiffer, leftoverCommands, registeredCommands } from '../discord/setup/registrar.js';
import { MODULES } from '../features/index.js';
import { playsWithoutBot } from '../features/play/index.js';
import { activityThisWeek } from '../features/standings/index.js';
import { SECOND } from '../lib/clock.js';
import { isConversation } from '../lib/club-ids.js';
import { HostError, TokenRefused } from '../lib/host-error.js';
import { hasItems } from '../store/clubs/whereabouts.js';
import { explained, openChecked } from '../store/database/file.js';
import { connect } from '../store/database/sqlite.js';
import { openStoreForReading } from '../store/store.js';
import { guildsIn } from '../store/transfer/export.js';
import { Backups, GRACE_DAYS } from './backups.js';
import type { Config } from './config/config.js';
import { WHERE_THE_TOKEN_IS } from './config/variables.js';
import { databaseToRead, meansRealBot, requireWritable } from './databases.js';
import { printable, redact } from './redact.js';
import { USER_INSTALL_OFF, USER_INSTALL_ON } from './user-install.js';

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

/** Adds to `joined` the servers that, as far as it knows, have the bot. */
function checkDatabase(config: Config, joined: Set<string>): Finding[] {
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
      const clubs = guildsIn(store).filter((id) => hasItems(store, id));
      const servers = clubs.filter((id) => !isConversation(id));
      for (const id of servers) if (!playsWithoutBot(store, id)) joined.add(id);
      const others = servers.length - joined.size;
      const places = `servers: ${servers.length}${others ? `, ${others} of them without the bot` : ''}, conversations: ${clubs.length - servers.length}`;
      const [games] = store.sql.column('SELECT count(*) FROM games');
      const week = activityThisWeek(store, clubs, Date.now());
      const played = `${week.people} ${week.people === 1 ? 'person' : 'people'} played ${week.games} ${week.games === 1 ? 'game' : 'games'}`;
      return [
        ['ok', 'Database', `${path} is sound (${places}, games: ${games})`],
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

async function* checkServersLeft(rest: REST, joined: ReadonlySet<string>): AsyncGenerator<Finding> {
  const left = new Set(joined);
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

async function* checkDiscord(config: Config, joined: ReadonlySet<string>): AsyncGenerator<Finding> {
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
    const userInstall = offersUserInstall(application, registered);
    const definitions = definitionsFor(MODULES, userInstall);
    const starter = shards ? 'the process that has shard 0' : 'the bot';
    if (!commandsDiffer(registered, definitions))
      yield ['ok', 'Commands', `all ${definitions.length} are registered`];
    else if (!commandsDiffer(registered, definitionsFor(MODULES, !userInstall)))
      yield [
        'note',
        'Commands',
        `registered as when User Install was ${userInstall ? 'off' : 'on'}. Restart ${shards ? 'every process' : 'the bot'}.`,
      ];
    else {
      const state = registered.length === 0 ? 'not registered yet' : "registered, but not as this version's";
      yield ['note', 'Commands', `${state}. Start ${starter}, which registers them.`];
    }
    for await (const line of leftoverCommands(rest, application.id, definitions, SERVERS_ASKED))
      yield ['note', 'Commands', line];

    subject = 'Servers';
    yield* checkServersLeft(rest, joined);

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
  const installUrl = installUrlOf(application);
  if (installUrl)
    for (const line of [...USER_INSTALL_ON, `The link is ${installUrl}`]) yield ['ok', 'Installs', line];
  else if (isUserInstallOn(application) === false)
    for (const line of USER_INSTALL_OFF) yield ['ok', 'Installs', line];
  else
    yield [
      'note',
      'Installs',
      "Discord didn't say whether User Install is on, so the commands stay where they are.",
    ];
  if (application.approximate_guild_count === 0)
    yield [
      installUrl ? 'ok' : 'note',
      'Servers',
      `The bot is in none. To add it to one, open its invite link: ${inviteUrl(application.id)}`,
    ];
}

/** Prints what it finds, changing nothing, and returns whether the bot can run. */
export async function doctor(config: Config, print: (line: string) => void): Promise<boolean> {
  let healthy = true;
  const report = ([verdict, subject, text]: Finding): void => {
    if (verdict === 'FAIL') healthy = false;
    print(`${verdict.padEnd(6)}${subject.padEnd(10)}${printable(redact(text, config.token))}`);
  };
  const joined = new Set<string>();
  [checkNode(), ...checkSettings(config), ...checkDatabase(config, joined), ...checkBackups(config)].forEach(
    report,
  );
  for await (const finding of checkDiscord(config, joined)) report(finding);
  return healthy;
}

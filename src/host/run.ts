import { existsSync } from 'node:fs';
import type { Logger } from 'pino';
import type { Bot, BotOptions } from '../discord/setup/bot-options.js';
import { installUrlOf } from '../discord/setup/installs.js';
import { portalFaults } from '../discord/setup/portal.js';
import { SECOND, systemClock } from '../lib/clock.js';
import type { Store } from '../store/store.js';
import { botDatabase, type Config } from './config/config.js';
import { DatabaseMaintenance } from './database-maintenance.js';
import { openWithBackups, playgroundDatabase, prepareIfDue } from './databases.js';
import { checkNode } from './doctor.js';
import { logStrayErrors, Resources, stopRequested } from './lifetime.js';
import { LogOutput } from './log-output.js';
import { createLog } from './log.js';
import { escapesPm2Watch } from './pm2.js';

const SLOW_START = 10 * SECOND;

interface Run {
  readonly config: Config;
  readonly log: Logger;
  readonly output: LogOutput;
  readonly resources: Resources;
  /** Writes the lines that the host needs, whatever LOG_LEVEL is. */
  readonly loud: Logger;
  /** Resolves with the first reason to stop. */
  readonly stop: Promise<string>;
}

/** Runs the bot on Discord until it is told to stop. Throws HostError. */
export function runBot(config: Config, token: string): Promise<void> {
  return untilStopped(config, async (run) => {
    const database = botDatabase(config);
    const { apiUrl, proxy, shards } = config;
    const bot = await connect(run, database, { token, apiUrl, proxy, shards, keepWarm: true });
    run.loud.info({ shards: config.shards }, `Connected to Discord. Games are kept in ${database}`);
    run.loud.info(`Invite it with ${bot.inviteUrl} (needs Manage Server).`);
    void bot.application.then((application) => {
      const installUrl = installUrlOf(application);
      if (installUrl) run.loud.info(`Add it to your own account with ${installUrl} (to play anywhere).`);
      for (const fault of portalFaults(application)) run.loud.error(fault);
    });
    return bot;
  });
}

/** Runs the same bot on a local Discord, with the page to play on, until it is told to stop. Throws HostError. */
export function runPlayground(config: Config, why?: string): Promise<void> {
  return untilStopped(config, async (run) => {
    const { LocalDiscord } = await import('../local-discord/local-discord.js');
    const { forgetPlaces, startPlayground } = await import('../playground/server.js');
    const discord = await LocalDiscord.start({ clock: systemClock });
    run.resources.add(() => discord.close());
    const playground = await startPlayground({ discord, port: config.playgroundPort });
    run.resources.add(() => playground.close());

    const database = playgroundDatabase(config);
    if (!existsSync(database)) forgetPlaces(database);
    const bot = await connect(
      run,
      database,
      { token: discord.token, apiUrl: discord.apiUrl },
      ({ games }) => {
        const unfinished = [
          ...games.awake(),
          ...games.shelvedBefore(Infinity),
          ...playground.places.flatMap(({ id }) => games.waits.in({ guildId: id })),
        ].filter(({ ending }) => !ending);
        playground.keepPlaces(
          database,
          unfinished.map(({ channelId }) => channelId),
        );
      },
    );
    if (why) run.loud.info(why);
    const spared = config.databasePath && config.databasePath !== database;
    run.loud.info(
      `Games are kept in ${database}${spared ? ", since DATABASE_PATH is a real bot's database" : ''}`,
    );
    run.loud.info(`The playground is at ${playground.url} (Ctrl-C stops it).`);
    return bot;
  });
}

async function connect(
  { config, log, loud, output, resources, stop }: Run,
  database: string,
  discord: Pick<BotOptions, 'token' | 'apiUrl' | 'proxy' | 'shards' | 'keepWarm'>,
  prepare?: (store: Store) => void,
): Promise<Bot> {
  const preparing = prepareIfDue(config, database, { say: (line) => loud.info(line), stop });
  void stop.then(() => preparing).catch((error: Error) => loud.info(error.message));
  resources.add(() => Promise.allSettled([preparing]));
  await preparing;
  const { store, backups } = openWithBackups(config, database);
  resources.add(() => store.close());
  const maintenance = new DatabaseMaintenance({ store, backups, log: loud });
  resources.add(() => maintenance.close());
  prepare?.(store);

  const monitor = config.metrics && (await (await import('./monitor.js')).Monitor.start(config.metrics));
  resources.add(() => monitor?.close());
  if (monitor)
    Object.assign(monitor, { isStoring: () => maintenance.isSafe, droppedLines: () => output.dropped });

  const { startBot } = await import('../bot.js');
  // The bot says what it waits for only at LOG_LEVEL warn, and only once a try has failed.
  const hush = systemClock.after(SLOW_START, () =>
    loud.info('Still connecting to Discord. Each shard takes 5 s; otherwise check the network and firewall.'),
  );
  const bot = await startBot({ ...discord, store, log, links: config.links, meter: monitor }).finally(hush);
  resources.add(() => bot.stop());
  if (monitor) {
    monitor.bot = bot;
    loud.info(`Monitor it at ${monitor.url}/metrics and /healthz`);
  }
  return { ...bot, fatal: Promise.race([bot.fatal, maintenance.fatal]) };
}

async function untilStopped(config: Config, start: (run: Run) => Promise<Bot>): Promise<void> {
  const [verdict, , aboutNode] = checkNode();
  const output = new LogOutput();
  const log = createLog({ level: config.logLevel, token: config.token, output });
  const loud = log.child({}, { level: 'info' });
  const resources = new Resources();
  const stop = stopRequested();
  logStrayErrors(log);
  for (const warning of config.warnings) loud.warn(warning);
  if (verdict === 'note') loud.warn(`Node ${aboutNode}`);

  if (!(await escapesPm2Watch(botDatabase(config), stop, loud))) return;

  const running = start({ config, log, loud, output, resources, stop });
  try {
    const failure = running.then((bot) => bot.fatal).then((error) => Promise.reject(error));
    log.info(`Stopping (${await Promise.race([stop, failure])})`);
  } finally {
    await resources.close(log);
  }
}

import { setTimeout as sleep } from 'node:timers/promises';
import { commandsFor, definitionsFor } from '../commands/index.js';
import { createPainter } from './art/painter.js';
import { Displays } from './discord/display/displays.js';
import { SpareTime } from './discord/display/spare-time.js';
import { ApiHealth } from './discord/gateway/api-health.js';
import { DiscordClock } from './discord/gateway/discord-clock.js';
import { Gateway } from './discord/gateway/gateway.js';
import { Outages } from './discord/gateway/outages.js';
import { reachOf } from './discord/gateway/reach.js';
import { ServerChanges } from './discord/gateway/server-changes.js';
import { Answerer } from './discord/interactions/answerer.js';
import type { Services } from './discord/interactions/app.js';
import { Deferrals } from './discord/interactions/deferrals.js';
import { Names } from './discord/interactions/names.js';
import { Readers } from './discord/interactions/readers.js';
import { Router } from './discord/interactions/router.js';
import { Api } from './discord/rest/api.js';
import { Channels } from './discord/rest/channels.js';
import { FollowUps } from './discord/rest/follow-ups.js';
import { Observations } from './discord/rest/observations.js';
import { proxyWebSockets, restOptionsFor } from './discord/rest/proxy.js';
import { Roles } from './discord/rest/roles.js';
import type { Bot, BotOptions } from './discord/setup/bot-options.js';
import { CardFaces } from './discord/setup/card-faces.js';
import { inviteUrl } from './discord/setup/invite.js';
import { Portal } from './discord/setup/portal.js';
import { Registrar } from './discord/setup/registrar.js';
import type { Modules, Running } from './features/feature.js';
import { MODULES } from './features/index.js';
import { Languages } from './language/languages.js';
import { SECOND, steadyClock } from './lib/clock.js';
import type { Random } from './lib/random.js';
import { secureRandom } from './lib/secure-random.js';
import { Supervisor } from './lib/supervisor.js';
import { Work } from './lib/work.js';
import { EVERYWHERE } from './store/outages.js';
import { Tables } from './tables/tables.js';

const TIME_TO_FINISH = 2.5 * SECOND;
const TIME_TO_APOLOGISE = SECOND / 2;
const TIME_TO_DISCONNECT = SECOND;

/**
 * Puts the bot together and connects it. Waits for Discord, and rejects with a HostError if Discord refuses it.
 * The store must have been opened for the same `modules`.
 */
export async function startBot(options: BotOptions & { readonly modules?: Modules }): Promise<Bot> {
  const { token, shards, store, log, meter, modules = MODULES } = options;
  const { games, features } = modules;
  const lines = features.flatMap((it) => it.lines ?? []);
  const localClock = options.clock ?? steadyClock;
  const random: Random = options.random ?? secureRandom;
  // Commands and the usual faces belong to the application, so one process alone looks after them.
  const leads = shards?.ids.includes(0) ?? true;

  const work = new Work();
  const clock = new DiscordClock(localClock);
  const observations = new Observations(log);
  const onDisk = (place: string): Promise<void> | undefined => store.sql.syncs?.awaitedBy(place);
  const api = new Api(token, options.apiUrl, {
    clock: localClock,
    work,
    log,
    observations,
    meter,
    proxy: options.proxy,
    onDisk,
    watchErasures: (guildId) => store.erasures.watch(guildId),
  });
  if (options.proxy) proxyWebSockets(options.proxy);
  const outages: Outages = new Outages({
    clock,
    stored: store.outages,
    log,
    covers: (scope, clubId) => gateway.covers(scope, clubId),
  });
  const apiHealth = new ApiHealth({ clock: localClock, api, link: outages.link(EVERYWHERE), log });
  api.watcher = apiHealth;
  const gateway = new Gateway({
    outages,
    observations,
    logins: store.logins,
    networkClock: options.networkClock ?? steadyClock,
    shards,
    rest: restOptionsFor(options),
    clock,
    work,
    log,
  });
  const languages = new Languages(
    (file, err) => log.warn({ err, file }, 'A catalogue could not be read, so its readers get English'),
    options.locales,
  );
  const portal = new Portal({ rest: gateway.rest, clock, work, log });
  const registrar = new Registrar({
    gateway,
    portal,
    define: (userInstall) => definitionsFor(modules, userInstall, languages),
    clock,
    work,
    log,
  });
  const thinker = new Supervisor({
    log,
    work,
    process: options.processes?.thinking,
    complaint: 'A computer player had to do without its process',
  });
  const painter = createPainter({ log, work, process: options.processes?.painting });
  const deck = games.flatMap(({ views }) => views.faces ?? []);
  const faces = new CardFaces({ gateway, painter, usual: deck, clock, work, log, leads });
  const readers = new Readers(store, languages, { emoji: faces, games }, log);
  const followUps = new FollowUps(store.followUps, log);
  const hasBot = (guildId: string): boolean => gateway.access.hasBot(guildId);
  const delivery = { api, followUps, hasBot, clock, log, observations, spareTime: new SpareTime(work) };
  const channels = new Channels(delivery);
  const reach = reachOf(gateway, apiHealth, outages, clock);
  const displays = new Displays({
    ...delivery,
    ...reach,
    channels,
    store,
    painter,
    readers,
    games,
    lines,
    applicationId: () => gateway.applicationId,
    release: (tableId) => tables.release(tableId),
  });
  const roles = new Roles(api, () => gateway.applicationId);
  const names = new Names({ store, roles, clock });
  const tables: Tables = new Tables(
    games,
    {
      clock,
      random,
      store: store.games,
      thinker,
      log,
      ...reach,
      hasBot,
      nameOf: names.of.bind(names),
      show: displays.show.bind(displays),
    },
    () => outages.settled,
  );

  const services: Services = {
    games,
    lines,
    store,
    tables,
    rounds: tables.rounds,
    displays,
    readers,
    channels,
    access: gateway.access,
    roles,
    names,
    outages,
    thinker,
    painter,
    links: options.links ?? {},
    servesAll: !shards || shards.ids.length === shards.total,
    installUrl: () => portal.installUrl,
    random,
    clock,
    work,
    log,
    ...reach,
    caughtUp: (guildId) => new Promise((resolve) => reach.whenHeard(guildId, clock.now(), resolve)),
  };
  const running: Running[] = features.flatMap((it) => it.start?.(services) ?? []);
  store.changed = (guildId) => running.forEach((it) => it.changed?.(guildId));
  outages.on('over', (outage) => {
    tables.outageOver();
    for (const feature of running) feature.outageOver?.((guildId) => gateway.covers(outage, guildId), outage);
  });
  const presses = [...games, ...features].map((it) => it.presses);
  const deferrals = new Deferrals({ stored: store.deferrals, api, clock: localClock, log });
  const answerer = new Answerer(api, followUps, deferrals, localClock, log, meter);
  const router = new Router(commandsFor(modules), presses, { ...services, clock }, running, answerer);

  const changes = new ServerChanges(services, running, () => gateway.botId);

  let stopping: Promise<void> | null = null;

  async function stop(): Promise<void> {
    for (const feature of running) feature.close?.();
    tables.close();
    outages.close();
    apiHealth.close();
    faces.close();
    portal.close();
    registrar.close();
    await Promise.race([gateway.close(), sleep(TIME_TO_DISCONNECT, null, { ref: false })]);
    await work.finish(TIME_TO_FINISH);
    await Promise.race([router.close(), sleep(TIME_TO_APOLOGISE, null, { ref: false })]);
    displays.close();
    channels.close();
    api.close();
    await Promise.all([thinker.close(), painter.close()]);
  }

  try {
    await gateway.connect(token, {
      ready(ownsGuild) {
        tables.wake(ownsGuild);
        for (const feature of running) feature.wake?.(ownsGuild);
        // Shown any sooner, every table would lose its card faces until its next play.
        void faces.loadBriefly().then(() => tables.showAgain());
      },
      interaction: (raw, isOurs) => router.receive(raw, isOurs),
      event: (packet) => changes.follow(packet),
    });
    void work.track(deferrals.apologise(gateway.applicationId));
    if (options.keepWarm) api.keepWarm();
    await portal.ask();
    if (leads) await registrar.register();
  } catch (error) {
    await stop();
    throw error;
  }

  return {
    inviteUrl: inviteUrl(gateway.applicationId),
    application: portal.answered,
    cardFaces: faces.load(),
    fatal: gateway.fatal,
    liveTables: () => tables.liveCount,
    connected: () => gateway.connected,
    inFlight: () => work.inFlight,
    stop: () => (stopping ??= stop()),
  };
}

import { setTimeout as sleep } from 'node:timers/promises';
import { commandsFor, definitionsFor, TABLE_PRESSES } from '../commands/index.js';
import { createPainter } from './art/painter.js';
import { Answerer } from './discord/interactions/answerer.js';
import { Api } from './discord/rest/api.js';
import type { Bot, BotOptions } from './discord/setup/bot-options.js';
import { CardFaces } from './discord/setup/card-faces.js';
import { Channels } from './discord/rest/channels.js';
import { DiscordClock } from './discord/gateway/discord-clock.js';
import { Displays } from './discord/display/displays.js';
import { Gateway } from './discord/gateway/gateway.js';
import { inviteUrl } from './discord/setup/invite.js';
import { Observations } from './discord/rest/observations.js';
import { Readers } from './discord/interactions/readers.js';
import { Registrar } from './discord/setup/registrar.js';
import { Roles } from './discord/rest/roles.js';
import { Router } from './discord/interactions/router.js';
import { SpareTime } from './discord/display/spare-time.js';
import { renameThreads } from './discord/display/thread-names.js';
import { GAMES } from './games/index.js';
import { Honours } from './honours/honours.js';
import { Languages } from './language/languages.js';
import { SECOND, steadyClock } from './lib/clock.js';
import type { Random } from './lib/random.js';
import { secureRandom } from './lib/secure-random.js';
import { Supervisor } from './lib/supervisor.js';
import { Work } from './lib/work.js';
import type { ChannelOrClub } from './tables/table-store.js';
import { Tables } from './tables/tables.js';
import { Tournaments } from './tournaments/tournaments.js';

const TIME_TO_FINISH = 3 * SECOND;
const TIME_TO_DISCONNECT = SECOND;

/** Puts the bot together and connects it. Waits for Discord, and rejects with a HostError if Discord refuses it. */
export async function startBot(options: BotOptions): Promise<Bot> {
  const { token, shards, store, log, meter, games = GAMES } = options;
  const localClock = options.clock ?? steadyClock;
  const random: Random = options.random ?? secureRandom;
  // Commands and emoji belong to the application, so one process alone looks after them.
  const leads = shards?.ids.includes(0) ?? true;

  const work = new Work();
  const clock = new DiscordClock(localClock);
  const observations = new Observations(log);
  const onDisk = (place: string): Promise<void> | undefined => store.sql.syncs?.awaitedBy(place);
  const api = new Api(token, options.apiUrl, { clock: localClock, work, log, observations, meter, onDisk });
  const gateway = new Gateway({
    shards,
    rest: options.apiUrl ? { api: options.apiUrl } : {},
    clock,
    work,
    log,
  });
  const languages = new Languages(
    (file, err) => log.warn({ err, file }, 'A catalogue could not be read, so its readers get English'),
    options.locales,
  );
  const registrar = new Registrar({
    gateway,
    define: () => definitionsFor(games, languages),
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
  const faces = new CardFaces({ gateway, painter, faces: deck, clock, work, log, upload: leads });
  const readers = new Readers(store, languages, { emoji: faces.emoji, games }, log);
  const delivery = { api, clock, log, observations, spareTime: new SpareTime(work) };
  const channels = new Channels(delivery);
  const displays = new Displays({
    ...delivery,
    channels,
    store,
    painter,
    readers,
    games,
    applicationId: () => gateway.applicationId,
    livenessOf: (guildId) => gateway.livenessOf(guildId),
    release: (tableId) => tables.release(tableId),
  });
  const tables: Tables = new Tables(
    games,
    { clock, random, store: store.games, displays, thinker, log },
    () => gateway.connected,
  );
  const events = {
    store,
    channels,
    clock,
    log,
    readerOf: (guildId: string, pinged: readonly string[] = []) => readers.ofGroup(guildId, pinged),
  };
  const honours = new Honours({ ...events, games, roles: new Roles(api, () => gateway.applicationId) });
  const tournaments = new Tournaments({
    ...events,
    games,
    tables,
    painter,
    random,
    hearingSince: (guildId) => clock.fromLocal(gateway.livenessOf(guildId)?.upSince ?? Infinity),
    caughtUp: (guildId) =>
      new Promise((resolve) => gateway.livenessOf(guildId)?.whenHeard(clock.now(), resolve)),
    ended: (guildId) => honours.refresh(guildId),
  });
  store.games.onEnded = (record) => {
    tournaments.gameEnded(record);
    honours.refresh(record.guildId);
  };
  const answerer = new Answerer(api, localClock, log, meter);
  const presses = [...TABLE_PRESSES, ...games.map((game) => game.presses)];
  const app = {
    tables,
    store,
    displays,
    channels,
    tournaments,
    honours,
    links: options.links ?? {},
    readers,
    thinker,
    painter,
    random,
    clock,
    log,
  };
  const router = new Router(commandsFor(games), presses, app, answerer, work);

  let stopping: Promise<void> | null = null;

  async function stop(): Promise<void> {
    tournaments.close();
    honours.close();
    tables.close();
    faces.close();
    registrar.close();
    await Promise.race([gateway.close(), sleep(TIME_TO_DISCONNECT, null, { ref: false })]);
    await work.finish(TIME_TO_FINISH);
    displays.close();
    channels.close();
    api.close();
    await Promise.all([thinker.close(), painter.close()]);
  }

  /** A server or a channel is gone. */
  function lose(place: ChannelOrClub): void {
    tables.loseAll(place, (table) => displays.lose(table));
    tournaments.lose('channelId' in place ? place.channelId : place.guildId);
  }

  /** With none of its chosen channels left, a server allows games everywhere again. */
  function forgetChannels(guildId: string, isDeleted: (channelId: string) => boolean): void {
    honours.channelsDeleted(guildId, isDeleted);
    const { channelIds } = store.settings.get(guildId);
    if (channelIds.some(isDeleted))
      store.settings.change(guildId, { channelIds: channelIds.filter((id) => !isDeleted(id)) });
  }

  try {
    await gateway.connect(token, {
      ready(ownsGuild) {
        tables.wake(ownsGuild);
        tournaments.wake(ownsGuild);
        honours.wake(ownsGuild);
        // Shown any sooner, every table would lose its card faces until its next play.
        void faces.loadBriefly().then(() => tables.showAgain());
      },
      interaction: (raw) => router.receive(raw),
      channelLost: (channelId) => lose({ channelId }),
      channelsDeleted: forgetChannels,
      guildLost: (guildId) => lose({ guildId }),
    });
    // What a stop cut short, or the host's `erase` left to do.
    void work.track(store.moderation.rerate());
    void renameThreads(store, channels, readers);
    if (leads) await registrar.register();
  } catch (error) {
    await stop();
    throw error;
  }

  return {
    inviteUrl: inviteUrl(gateway.applicationId),
    cardFaces: faces.load(),
    fatal: gateway.fatal,
    liveTables: () => tables.liveCount,
    connected: () => gateway.connected,
    inFlight: () => work.inFlight,
    stop: () => (stopping ??= stop()),
  };
}

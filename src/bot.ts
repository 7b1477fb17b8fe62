import { setTimeout as sleep } from 'node:timers/promises';
import { COMMANDS } from '../commands/index.js';
import { TABLE_PRESSES } from '../commands/table/presses.js';
import { createPainter, type Painter } from './art/painter.js';
import type { Bot, BotOptions } from './bot-options.js';
import { SECOND, systemClock } from './clock.js';
import { Answerer } from './discord/answerer.js';
import { Api } from './discord/api.js';
import { CardFaces } from './discord/card-faces.js';
import { DiscordClock } from './discord/discord-clock.js';
import { Gateway } from './discord/gateway.js';
import { inviteUrl } from './discord/invite.js';
import { Observations } from './discord/observations.js';
import { Presenter } from './discord/presenter.js';
import { registerCommands } from './discord/register.js';
import { Router } from './discord/router.js';
import { SpareTime } from './discord/spare-time.js';
import { Work } from './discord/work.js';
import type { Random } from './games/random.js';
import { HostError } from './host-error.js';
import { createThinker, type Thinker } from './opponents/snarkas/thinker.js';
import { secureRandom } from './secure-random.js';
import type { TableRecord } from './tables/record.js';
import { Tables } from './tables/tables.js';

const TIME_TO_FINISH = 3 * SECOND;
const TIME_TO_DISCONNECT = SECOND;

/** Puts the bot together and connects it. Rejects with a HostError if Discord can't be reached or refuses it. */
export async function startBot(options: BotOptions): Promise<Bot> {
  const { token, shards, store, log, meter } = options;
  const localClock = options.clock ?? systemClock;
  const random: Random = options.random ?? secureRandom;
  const restOptions = options.apiUrl ? { api: options.apiUrl } : {};
  // Commands and emoji belong to the application, so one process alone looks after them.
  const leads = shards?.ids.includes(0) ?? true;

  const work = new Work();
  const clock = new DiscordClock(localClock);
  const observations = new Observations(log);
  const api = new Api(token, restOptions, work, observations, meter);
  const gateway = new Gateway(shards, restOptions, localClock, log);
  const onFailure = (err: Error): void =>
    log.warn({ err }, 'Hard computers play as normal for a few seconds');
  const { thinker, painter } = countedWorkers(createThinker({ onFailure }), createPainter(log), work);
  const faces = new CardFaces({ gateway, painter, clock, work, log, upload: leads });
  const { emoji } = faces;
  const presenter = new Presenter({
    api,
    clock,
    log,
    observations,
    spareTime: new SpareTime(work),
    store,
    painter,
    emoji,
    applicationId: () => gateway.applicationId,
    connectedSince: (guildId) => gateway.connectedSince(guildId),
    release: (tableId) => tables.release(tableId),
  });
  const tables: Tables = new Tables({ clock, random, store: store.games, stage: presenter, thinker, log });
  const answerer = new Answerer(api, localClock, log, meter);
  const app = { tables, store, presenter, emoji, clock, log };
  const router = new Router(COMMANDS, TABLE_PRESSES, app, answerer, clock, work);

  let stopping: Promise<void> | null = null;

  async function stop(): Promise<void> {
    tables.close();
    faces.close();
    await Promise.race([gateway.close(), sleep(TIME_TO_DISCONNECT, null, { ref: false })]);
    await work.finish(TIME_TO_FINISH);
    presenter.close();
    api.close();
    await Promise.all([thinker.close(), painter.close()]);
  }

  function lose(isLost: (record: TableRecord) => boolean): void {
    for (const table of tables.loseAll(isLost)) presenter.lose(table);
  }

  try {
    await gateway.connect(token, {
      ready(ownsGuild) {
        tables.wake(ownsGuild);
        // Shown any sooner, every table would lose its card faces until its next play.
        void faces.loadBriefly().then(() => tables.showAgain());
      },
      interaction: (raw) => router.receive(raw),
      channelLost: (channelId) => lose((record) => record.channelId === channelId),
      guildLost: (guildId) => lose((record) => record.guildId === guildId),
    });
    if (leads) await register(gateway);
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

async function register({ rest, applicationId }: Gateway): Promise<void> {
  try {
    await registerCommands(
      rest,
      applicationId,
      COMMANDS.map((command) => command.definition),
    );
  } catch (error) {
    const cause = error instanceof Error ? error.message.replaceAll('\n', ' ') : String(error);
    throw new HostError(
      `Discord did not take the slash commands (${cause}). Start the bot again in a minute.`,
    );
  }
}

/** Makes thoughts and drawings count as work in flight. */
function countedWorkers(
  thinker: Thinker,
  painter: Painter,
  work: Work,
): { thinker: Thinker; painter: Painter } {
  return {
    thinker: { choose: (...args) => work.track(thinker.choose(...args)), close: () => thinker.close() },
    painter: {
      picture: (spec) => work.track(painter.picture(spec)),
      cardFaces: () => painter.cardFaces(),
      close: () => painter.close(),
    },
  };
}

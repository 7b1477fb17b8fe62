import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate as tick, setTimeout as sleep } from 'node:timers/promises';
import { pino } from 'pino';
import { PAINTING } from '../../src/art/painter.js';
import { startBot } from '../../src/bot.js';
import type { GameModule } from '../../src/discord/interactions/app.js';
import type { Bot, BotOptions } from '../../src/discord/setup/bot-options.js';
import type { DailyDeal } from '../../src/features/daily/choose-deal.js';
import { dailyFeature, dailyFeatureWith } from '../../src/features/daily/index.js';
import type { Feature, Modules } from '../../src/features/feature.js';
import { FEATURES } from '../../src/features/index.js';
import { GAMES } from '../../src/games/index.js';
import type { Clock } from '../../src/lib/clock.js';
import { JobProcess } from '../../src/lib/job-process.js';
import { packageFile } from '../../src/lib/package-files.js';
import { seededRandom, type Random } from '../../src/lib/random.js';
import type { Interaction } from '../../src/local-discord/interaction.js';
import { LocalDiscord, type LocalDiscordOptions } from '../../src/local-discord/local-discord.js';
import { buttonsOf, menusOf } from '../../src/local-discord/message-parts.js';
import type { Channel, Guild, Member, Message } from '../../src/local-discord/model.js';
import { connect } from '../../src/store/database/sqlite.js';
import { openStore, type Store } from '../../src/store/store.js';
import type { TableRecord } from '../../src/tables/record.js';
import { createDatabase } from './empty-database.js';
import { ManualClock } from './manual-clock.js';
import { PATIENCE, waitUntil } from './patience.js';

/** Unlike the local Discord's own default, `rateLimits` is on. */
export interface WorldOptions extends Omit<LocalDiscordOptions, 'clock'> {
  seed?: number;
  games?: readonly GameModule[];
  features?: readonly Feature[];
  /** The deal of every day, or what gives the next. Without its `par`, working that out takes seconds. */
  dailyDeal?: DailyDeal | (() => DailyDeal);
  links?: BotOptions['links'];
  /** By default a folder with no catalogue: describing the commands in every language doubles the time of a start. */
  locales?: string;
  /** Lets the bot upload its card faces. By default the upload is refused, so cards are readable text. */
  cardFaces?: boolean;
  /** How far the bot's clock is ahead of Discord's. */
  skew?: number;
  /** Fills the database file, and Discord, before the bot first starts. */
  prepare?: (path: string, discord: LocalDiscord) => void;
  /** Times the gateway's sockets, in place of real time. */
  networkClock?: Clock;
  /** Discord's time at the start. */
  now?: number;
}

export interface LogLine {
  level: number;
  msg: string;
  [field: string]: unknown;
}

const ERROR_LEVEL = 50;
const THINKING = 2000;
/** A request and its answer cross loopback within this many turns of the event loop. */
const EAGER_TICKS = 10;
/**
 * A request queued behind a stalled one also counts as in flight, so during a stall "quiet" is "unchanged for this many
 * turns". Time would be no measure: on a busy machine it passes while this process waits for a core.
 */
const STILL_TICKS = EAGER_TICKS + 8;

/** Starting a process, and warming it up, takes longer than most tests do. An idle one keeps no test run alive. */
const PROCESSES = {
  thinking: new JobProcess(),
  painting: new JobProcess({ ...PAINTING, idleLife: undefined }),
};

/** The real bot, through discord.js, on a local Discord and a real SQLite file, under one manual clock. */
export class World {
  readonly guild: Guild;
  readonly channel: Channel;
  readonly logs: LogLine[] = [];
  readonly databasePath: string;
  bot!: Bot;
  store!: Store;
  private readonly folder = mkdtempSync(join(tmpdir(), 'snarkas-test-'));
  private readonly random: Random;
  private readonly realNow = Date.now;
  private running = false;

  static async start(options: WorldOptions = {}): Promise<World> {
    const clock = new ManualClock(options.now);
    const world = new World(
      await LocalDiscord.start({ rateLimits: true, ...options, clock }),
      clock,
      options,
    );
    options.prepare?.(world.databasePath, world.discord);
    if (!existsSync(world.databasePath)) createDatabase(world.databasePath);
    await world.startBot();
    return world;
  }

  private constructor(
    readonly discord: LocalDiscord,
    readonly clock: ManualClock,
    private readonly options: WorldOptions,
  ) {
    this.guild = discord.addGuild();
    this.channel = discord.addChannel(this.guild);
    this.databasePath = join(this.folder, 'snarkas.db');
    this.random = seededRandom(options.seed ?? 1);
    // discord.js keeps its rate-limit buckets by Date.now.
    Date.now = () => clock.now();
  }

  get modules(): Modules {
    const { games = GAMES, features = FEATURES, dailyDeal } = this.options;
    const rigged =
      dailyDeal && dailyFeatureWith(() => (typeof dailyDeal === 'function' ? dailyDeal() : dailyDeal));
    return { games, features: features.map((it) => (it === dailyFeature && rigged) || it) };
  }

  /** What the bot logged as an error. */
  get errors(): LogLine[] {
    return this.logs.filter((line) => line.level >= ERROR_LEVEL);
  }

  /** Members of the default server. */
  people<Names extends string[]>(...names: Names): { [Index in keyof Names]: Member } {
    return names.map((name) => this.discord.addMember(this.guild, name)) as {
      [Index in keyof Names]: Member;
    };
  }

  async startBot(): Promise<void> {
    const { discord, options, modules } = this;
    const clock: Clock = {
      now: () => this.clock.now() + (options.skew ?? 0),
      after: (ms, run) => this.clock.after(ms, run),
    };
    const log = pino(
      { level: 'info' },
      { write: (line: string) => void this.logs.push(JSON.parse(line) as LogLine) },
    );
    const { fault } = discord;
    if (!options.cardFaces)
      discord.fault = (request) =>
        request.route.endsWith('/emojis') ? { kind: 'error', status: 404 } : undefined;
    this.store = openStore(this.databasePath, modules);
    this.bot = await startBot({
      token: discord.token,
      apiUrl: discord.apiUrl,
      store: this.store,
      modules,
      links: options.links,
      locales: options.locales ?? packageFile('test/support'),
      log,
      clock,
      networkClock: options.networkClock,
      random: this.random,
      processes: PROCESSES,
    });
    this.running = true;
    await this.bot.cardFaces;
    discord.fault = fault;
    await this.settle();
  }

  async stopBot(): Promise<void> {
    if (!this.running) return;
    this.running = false;
    await this.bot.stop();
    this.store.close();
  }

  /**
   * A stop would finish the jobs, so the files are put back as they were at this moment, as a kill leaves them. From
   * then on Discord hears only the answers that people are waiting for.
   */
  async killBot(): Promise<void> {
    const { databasePath, discord } = this;
    const { fault } = discord;
    const files = [databasePath, `${databasePath}-wal`].filter(existsSync);
    const contents = files.map((it) => [it, readFileSync(it)] as const);
    discord.fault = ({ route }) => (route.endsWith('/callback') ? undefined : { kind: 'reset' });
    await this.stopBot();
    discord.fault = fault;
    for (const suffix of ['-wal', '-shm']) rmSync(databasePath + suffix, { force: true });
    for (const [file, bytes] of contents) writeFileSync(file, bytes);
  }

  /** Stops the bot, lets time pass, and starts it on the same database. */
  async restart(downFor = 0): Promise<void> {
    await this.stopBot();
    this.clock.advance(downFor);
    await this.startBot();
  }

  /** Moves the clock on as if the bot had been running, with nothing to do until then. */
  async skip(ms: number): Promise<void> {
    await this.stopBot();
    this.clock.advance(ms);
    const db = connect(this.databasePath);
    db.prepare('UPDATE pulse SET at = at + ?').run(ms);
    db.close();
    await this.startBot();
  }

  async close(): Promise<void> {
    const stopped = this.stopBot();
    // A stalled request would keep the bot waiting.
    if (this.discord.stalledRequests === 0) await stopped;
    await this.discord.close();
    await stopped;
    Date.now = this.realNow;
    rmSync(this.folder, { recursive: true, force: true });
  }

  /** Waits, without moving the clock, until the bot and Discord have nothing more to say to each other. */
  async settle(): Promise<void> {
    const began = performance.now();
    let last = '';
    for (let quietTicks = 0, stillTicks = 0; quietTicks < 2;) {
      // Spinning while another thread thinks or draws would take the core that it needs.
      await (stillTicks > EAGER_TICKS ? sleep(1) : tick());
      const { stalledRequests, unansweredHeartbeats, awaitingAnswer, traffic } = this.discord;
      const inFlight = this.bot.inFlight();
      const state = `${inFlight} in flight, ${awaitingAnswer} to answer, ${stalledRequests} stalled, ${traffic.requests} done`;
      if (state === last) stillTicks++;
      else [last, stillTicks] = [state, 0];
      const quiet = inFlight <= stalledRequests + unansweredHeartbeats && awaitingAnswer === 0;
      quietTicks = quiet || (stalledRequests > 0 && stillTicks > STILL_TICKS) ? quietTicks + 1 : 0;
      if (performance.now() - began > PATIENCE) throw new Error(`The bot did not settle: ${state}`);
    }
  }

  /** Moves the clock one timer at a time, settling after each. Stops early, and returns true, once `until` holds. */
  async advance(ms: number, until?: () => unknown): Promise<boolean> {
    const end = this.clock.now() + ms;
    await this.settle();
    while (!until?.()) {
      if (!this.clock.step(end)) return false;
      await this.settle();
    }
    return true;
  }

  /** Waits, without moving the clock, for something that discord.js does in real time, such as reconnecting. */
  async eventually(holds: () => unknown): Promise<void> {
    await waitUntil(holds);
    await this.settle();
  }

  run(member: Member, line: string, channel = this.channel): Promise<Interaction> {
    return this.settled(this.discord.run(member, channel, line));
  }

  /** The first person opens a table with this command, the others join, and the first presses Start. */
  async startGame([host, ...guests]: Member[], line: string, channel: Channel): Promise<Interaction> {
    const opened = await this.run(host!, line, channel);
    for (const guest of guests) await this.press(guest, 'Join', opened.message);
    if (guests.length > 0) await this.press(host!, 'Start', opened.message);
    return opened;
  }

  /** Presses the button with that label, on the given message or else the newest one that has it. */
  press(member: Member, label: string, where: Message | Channel = this.channel): Promise<Interaction> {
    const message = 'components' in where ? where : this.withButton(member, label, where);
    if (!message) throw new Error(`${member.name} sees no "${label}" button`);
    return this.settled(this.discord.press(member, message, label));
  }

  /** A play waits until the table has stood for a moment: five changes in five seconds meet a rate limit. */
  async choose(member: Member, message: Message, value: string | string[]): Promise<Interaction> {
    if (menusOf(message).some((menu) => menu.custom_id.startsWith('play:'))) {
      const changedAt = Math.max(0, ...this.sees(null, message.channel).map((it) => it.changedAt));
      await this.advance(Math.max(0, changedAt + THINKING - this.clock.now()));
    }
    return this.settled(this.discord.choose(member, message, value));
  }

  async settled(interaction: Interaction): Promise<Interaction> {
    await this.settle();
    return interaction;
  }

  /** The answer to a press. Without the bot a private one may follow up, since the press keeps hold of its message. */
  screenAfter(member: Member, { id, message }: Interaction): Message {
    const isAnswer = (it: Message) => it.onlyFor && BigInt(it.id) > BigInt(id);
    const isHeld = !message.onlyFor && BigInt(message.id) < BigInt(id);
    return (isHeld && this.sees(member, message.channel).findLast(isAnswer)) || message;
  }

  /** Oldest first. A null member is a spectator. */
  sees(member: Member | null, channel = this.channel): Message[] {
    return this.discord.visibleTo(member, channel);
  }

  withButton(member: Member | null, label: string, channel = this.channel): Message | undefined {
    return this.sees(member, channel).findLast((message) =>
      buttonsOf(message).some((it) => it.label === label),
    );
  }

  /** The newest lobby or running table, of either game. */
  table(channel = this.channel): Message {
    const message = this.withButton(null, 'Rules', channel);
    if (!message) throw new Error('No table is showing');
    return message;
  }

  /** The member's Snarkas hand, if its menu is open for a play. */
  handInTurn(member: Member, channel = this.channel): Message | undefined {
    return this.sees(member, channel).findLast((message) =>
      menusOf(message).some((menu) => menu.custom_id.startsWith('play:') && !menu.disabled),
    );
  }

  /** The stored game that an interaction opened. */
  game(opened: Pick<Interaction, 'id'>): TableRecord {
    const record = this.store.games.find(opened.id);
    if (!record) throw new Error('That interaction opened no table');
    return record;
  }
}

import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { MODULES } from '../../src/features/index.js';
import { MINUTE, SECOND } from '../../src/lib/clock.js';
import { at, range } from '../../src/lib/lists.js';
import { HEAP_OPTIONS, packageFile } from '../../src/lib/package-files.js';
import { openStoreForReading } from '../../src/store/store.js';
import { ChildBot, type ChildOptions } from '../../test/support/child-bot.js';
import { loggedErrors, Venue } from '../../test/support/crowd/venue.js';
import { jobMemory, ownMemory } from '../resident.js';
import type { Target } from '../targets.js';

const LOG_IN_ONLY = `
  const { Client, GatewayIntentBits } = require('discord.js');
  new Client({ intents: [GatewayIntentBits.Guilds], rest: { api: process.env.DISCORD_API_URL } })
    .once('clientReady', () => console.log('Logged in'))
    .login(process.env.DISCORD_TOKEN);`;
const AT_REST = { servers: [2, 2500], times: 2 };
const PLAY = { limitMb: 256, gap: SECOND / 2, picturesPerTable: 0.3, patience: 10 * MINUTE };
const SAMPLE_EVERY = SECOND / 2;

/** With the processes that it has started. */
function megabytes({ process: { pid = 0 } }: ChildBot): number {
  return Math.round(ownMemory(pid) + jobMemory(pid));
}

/** A local Discord, and the processes that are logged in to it. */
class Stage {
  private readonly children: ChildBot[] = [];

  static async open(servers: number): Promise<Stage> {
    const venue = await Venue.open({ seed: 1, rateLimits: true });
    range(servers).forEach(() => venue.addServer());
    return new Stage(venue);
  }

  private constructor(readonly venue: Venue) {}

  /** Each bot gets a database of its own. */
  async start(ready: RegExp, options: Partial<ChildOptions> = {}): Promise<ChildBot> {
    const { cwd, env } = this.venue.child;
    const child = new ChildBot({
      cwd,
      env: { ...env, DATABASE_PATH: `${this.children.length}.db` },
      nodeArgs: HEAP_OPTIONS,
      ...options,
    });
    this.children.push(child);
    await child.waitFor(ready);
    return child;
  }

  async close(): Promise<void> {
    await Promise.all(this.children.map((child) => child.stop('SIGKILL')));
    await this.venue.close();
  }
}

/** The yardstick is the client with two servers, since it keeps every channel of more. */
export async function measureRest(seconds: number): Promise<Target[]> {
  const runs = [];
  for (const servers of AT_REST.servers) {
    const stage = await Stage.open(servers);
    const command = [process.execPath, '-e', LOG_IN_ONLY] as const;
    const client = await stage.start(/Logged in/, { command, cwd: packageFile('') });
    const first = await stage.start(/Uploaded the card faces/);
    runs.push({ servers, stage, client, first, later: await stage.start(/Invite it with/) });
  }
  await sleep(seconds * SECOND);
  const yardstick = megabytes(at(runs, 0).client);
  const targets = runs.flatMap(({ servers, client, first, later }) =>
    Object.entries({ 'after a start': later, 'after drawing the card faces': first }).map(([when, bot]) => {
      const own = megabytes(bot);
      return {
        target: `${servers} servers, at rest ${when}: within ${AT_REST.times} × a client that only logs in`,
        measured: `${own} MB, ${(own / yardstick).toFixed(2)} × ${yardstick} MB; with as many servers it takes ${megabytes(client)} MB`,
        met: own <= AT_REST.times * yardstick,
      };
    }),
  );
  for (const { stage } of runs) await stage.close();
  return targets;
}

/** A third each: Snarkas against `hard`, Snarkas among people, and Snap. Plays come fast, and go on until rounds have ended. */
export async function measurePlay(tables: number, seconds: number): Promise<Target[]> {
  const stage = await Stage.open(0);
  const { venue } = stage;
  const lines = ['/snarkas start computer:hard', '/snarkas start', '/snap start'];
  const parties = range(tables).map((index) =>
    venue.addParty({ line: lines[index % 3] ?? '', people: index % 3 ? 3 : 1, playGap: () => PLAY.gap }),
  );
  const enough = Math.ceil(tables * PLAY.picturesPerTable);
  let pictures = 0;
  venue.discord.on('message', ({ attachments }, change) => {
    if (change === 'created') pictures += attachments.length;
  });
  const bot = await stage.start(/Uploaded the card faces/);
  for (const party of parties) {
    party.play();
    await sleep(100);
  }
  const [began, pid] = [Date.now(), bot.process.pid ?? 0];
  let jobs = 0;
  while (Date.now() - began < (pictures < enough ? PLAY.patience : seconds * SECOND)) {
    await sleep(SAMPLE_EVERY);
    if (bot.process.exitCode !== null || bot.process.signalCode !== null)
      throw new Error(`The bot ended with ${bot.process.signalCode ?? bot.process.exitCode}:\n${bot.output}`);
    jobs = Math.max(jobs, Math.round(jobMemory(pid)));
  }
  const own = Math.round(ownMemory(pid, 'VmHWM'));
  const playing = parties.filter((party) => party.inGame).length;
  const errors = loggedErrors(bot.output).length;
  const thoughts =
    playsByHard(join(venue.folder, '0.db')) - (bot.output.match(/do without its process/g)?.length ?? 0);
  await stage.close();
  return [
    {
      target: `${tables} tables, with pictures and hard, inside ${PLAY.limitMb} MB`,
      measured: `peak ${own + jobs} MB, ${jobs} of it in the processes of its jobs; ${playing} in play, ${pictures} pictures, ${thoughts} thoughts, ${errors} errors`,
      met:
        own + jobs <= PLAY.limitMb &&
        playing >= 0.9 * tables &&
        pictures >= enough &&
        jobs > 0 &&
        thoughts > 0 &&
        errors === 0,
    },
  ];
}

function playsByHard(database: string): number {
  const store = openStoreForReading(database, MODULES);
  const log = store.sql.rows<{ id: string }>('SELECT id FROM games').flatMap(({ id }) => store.games.log(id));
  store.close();
  return log.filter((entry) => 'by' in entry && entry.by === 'computer:hard').length;
}

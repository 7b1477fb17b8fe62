// What slow games cost while they wait.
import { Command } from 'commander';
import { HOUR, SECOND } from '../src/lib/clock.js';
import { at, range } from '../src/lib/lists.js';
import { TABLE_LIMITS } from '../src/tables/registry/admission.js';
import { newWait, nextWake } from '../src/tables/slow/times.js';
import build from '../test/support/build.js';
import { World } from '../test/support/world.js';
import { wholeNumber } from './arguments.js';
import { fixed, target, verdict } from './targets.js';

const MB = 1e6;
const LIMIT = 10 * MB;
const TURN = 72 * HOUR;
/** Between the games' last pings. */
const APART = SECOND;

const { games, woken } = new Command('npm run bench:slow --')
  .option('--games <count>', 'that are waiting', wholeNumber(1), 10_000)
  .option('--woken <count>', 'of them, that get their last ping', wholeNumber(1), 300)
  .parse()
  .opts<{ games: number; woken: number }>();

build();
const world = await World.start();
const { discord } = world;

function measure(when: string): { when: string; bytes: number; tables: number; timers: number } {
  if (!globalThis.gc) throw new Error('Run it with `npm run bench:slow`');
  globalThis.gc();
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  return {
    when,
    bytes: heapUsed + external,
    tables: world.bot.liveTables(),
    timers: world.clock.pendingTimers,
  };
}

try {
  // Discord lives in this process too, so its servers are made before the first measurement.
  const servers = range(Math.ceil(games / TABLE_LIMITS.perServer)).map(() => discord.addGuild());
  const channels = servers.flatMap((server) => range(10).map(() => discord.addChannel(server)));
  const model = world.game(
    await world.startGame(world.people('Ana', 'Ben'), '/snarkas start turn_hours:72', world.channel),
  );
  const log = world.store.games.log(model.id);
  await world.restart();
  await world.advance(HOUR);
  const rows = [measure('1 game')];

  const now = world.clock.now();
  world.store.sql.write(() => {
    for (const index of range(games)) {
      const channel = at(channels, index % channels.length);
      const wait = newWait(now + index * APART, TURN);
      const place = {
        id: String(BigInt(model.id) + BigInt(index + 1)),
        guildId: channel.guild.id,
        channelId: channel.id,
      };
      world.store.games.save(
        { ...model, ...place, wait: { ...wait, wakeAt: nextWake(model, wait) } },
        log,
        [],
      );
    }
  });
  await world.restart();
  await world.advance(HOUR);
  rows.push(measure(`${games} more, after a restart`));

  let pings = 0;
  discord.on('message', ({ pinged, channel }, change) => {
    if (change === 'created' && channel !== world.channel) pings += pinged.length;
  });
  if (!(await world.advance(TURN, () => pings >= Math.min(woken, games))))
    throw new Error(`Only ${pings} were pinged`);
  await world.advance(APART / 2);
  for (const channel of channels)
    for (const message of world.sees(null, channel)) discord.deleteMessage(message);
  rows.push(measure(`after ${pings} last pings`));

  const base = at(rows, 0);
  const cacheKiB = -Number(world.store.sql.db.pragma('cache_size', { simple: true }));
  console.table(
    rows.map(({ bytes, ...row }) => ({ ...row, 'added MB': +((bytes - base.bytes) / MB).toFixed(2) })),
  );
  const added = (what: 'bytes' | 'timers' | 'tables'): number =>
    Math.max(...rows.map((row) => row[what] - base[what]));
  const cache = cacheKiB * 1024;
  verdict([
    target(
      `${fixed(games)} waiting games add under ${LIMIT / MB} MB`,
      `${fixed(added('bytes') / MB, 1)} MB, and SQLite's cache at most ${fixed(cache / MB, 1)}`,
      cache > 0 && added('bytes') + cache < LIMIT,
    ),
    target('… and no timer each', `${added('timers')} in all`, added('timers') <= 2),
    target('… and no table in memory', added('tables'), added('tables') === 0),
  ]);
} finally {
  await world.close();
}

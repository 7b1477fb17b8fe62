import { ok } from 'node:assert';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate as turn } from 'node:timers/promises';
import { pino } from 'pino';
import { MODULES } from '../../src/features/index.js';
import { GAMES } from '../../src/games/index.js';
import { Backups } from '../../src/host/backups.js';
import { DatabaseMaintenance } from '../../src/host/database-maintenance.js';
import { DAY, HOUR } from '../../src/lib/clock.js';
import { range } from '../../src/lib/lists.js';
import { seededRandom } from '../../src/lib/random.js';
import { Supervisor } from '../../src/lib/supervisor.js';
import { Work } from '../../src/lib/work.js';
import { openStore } from '../../src/store/store.js';
import { Tables } from '../../src/tables/tables.js';
import { ManualClock } from '../../test/support/manual-clock.js';
import { NOON } from '../../test/support/sample-games.js';
import { target, type Target } from '../targets.js';

const TARGET_MS = 50;

const log = pino({ level: 'warn' });

function threadMs(): number {
  const nanoseconds = Number.parseInt(readFileSync('/proc/thread-self/schedstat', 'utf8'));
  ok(nanoseconds > 0, "This kernel doesn't count a thread's time");
  return nanoseconds / 1e6;
}

/** A database, and tables that are shown nowhere. */
export class Stage {
  private readonly folder = mkdtempSync(join(tmpdir(), 'snarkas-bench-'));
  readonly store = openStore(join(this.folder, 'snarkas.db'), MODULES);
  readonly clock = new ManualClock(NOON + 8 * DAY);
  readonly targets: Target[] = [];
  readonly tables: Tables = new Tables(GAMES, {
    clock: this.clock,
    random: seededRandom(1),
    store: this.store.games,
    show: ({ record }) => this.tables.release(record.id),
    hasBot: () => true,
    reachableSince: () => -Infinity,
    fairDeadline: (_guildId, { deadline }) => deadline,
    whenDue: (_guildId, { deadline }, then) => this.clock.after(deadline - this.clock.now(), then),
    whenHeard: (_guildId, _until, then) => {
      then();
      return () => undefined;
    },
    thinker: new Supervisor({ log, work: new Work(), complaint: '' }),
    log,
  });
  private maintenance: DatabaseMaintenance | undefined;

  /** Copies all rows of a game under new ids, which is far quicker than playing it again. Each ends an hour earlier. */
  multiply(id: string, count: number, guildId = 'guild_id'): void {
    const { sql } = this.store;
    sql.db.exec(
      `CREATE TEMP TABLE copies AS SELECT value + 1 AS n FROM json_each('[${range(count - 1).join()}]')`,
    );
    for (const table of ['games', ...sql.tablesWith('game_id')]) {
      const key = table === 'games' ? 'id' : 'game_id';
      const changed = {
        [key]: `${key} || (1000000 + n)`,
        ended_at: `ended_at - n * ${HOUR}`,
        guild_id: guildId,
      };
      const columns = sql
        .rows<{ name: keyof typeof changed }>('SELECT name FROM pragma_table_info(?)', table)
        .map(({ name }) => changed[name] ?? name);
      // A thread belongs to one game only.
      if (table !== 'named_threads')
        sql.run(`INSERT INTO ${table} SELECT ${columns.join()} FROM copies, ${table} WHERE ${key} = ?`, id);
    }
    sql.db.exec('DROP TABLE copies');
  }

  /** From here on it is looked after as a running bot's is, with checkpoints and a backup. */
  keep(): void {
    this.store.file.emptyLog();
    this.maintenance = new DatabaseMaintenance({
      store: this.store,
      backups: new Backups(this.store.file.path, 1),
      log,
    });
  }

  /** Lets the tables' time pass, one timer to each turn of the event loop. */
  async pass(ms: number): Promise<void> {
    await turn();
    for (const end = this.clock.now() + ms; this.clock.step(end);) await turn();
  }

  /** Takes the longest time between two turns of the event loop while the job runs, and its checkpoint. Returns all of its time. */
  async measure(name: string, job: () => unknown): Promise<number> {
    const began = threadMs();
    let [last, longest, isDone] = [threadMs(), 0, false];
    const done = (async () => job())()
      .then(() => turn())
      .then(() => this.store.sql.flushJournal())
      .finally(() => (isDone = true));
    do {
      await turn();
      const now = threadMs();
      [last, longest] = [now, Math.max(longest, now - last)];
    } while (!isDone);
    await done;
    this.targets.push(
      target(`${name}: under ${TARGET_MS} ms at a time`, `${longest.toFixed(0)} ms`, longest < TARGET_MS),
    );
    return last - began;
  }

  async close(): Promise<void> {
    this.tables.close();
    await this.maintenance?.close();
    this.store.close();
    rmSync(this.folder, { recursive: true });
  }
}

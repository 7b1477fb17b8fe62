// Par takes seconds to work out, so that is done while people play, and added to their attempts afterwards.
import type { Services } from '../../discord/interactions/app.js';
import { finalLead } from '../../games/snarkas/seeded-round/leads.js';
import { dealFrom } from '../../games/snarkas/seeded-round/round.js';
import { BackgroundTask } from '../../lib/background-task.js';
import { MINUTE } from '../../lib/clock.js';
import { jobsFor } from '../../lib/job.js';
import type { StoreCore } from '../../store/stored-feature.js';
import type { TableRecord } from '../../tables/record.js';
import { isAttempt, type Attempt } from './days.js';
import { DailyDeals } from './sql.js';
import type { Trial } from './trial.js';

const RETRY_AFTER = 5 * MINUTE;

const playOn = jobsFor<Trial, Trial>('features/daily/trial');

/** Keeps `pars_owed`, the queue, in step with the attempts. So it outlasts a restart, and follows an import. */
export function noteOwedPar({ sql }: StoreCore, game: TableRecord): void {
  if (!isAttempt(game)) return;
  const { id, guildId, origin, seed, createdAt } = game;
  if (origin.par !== undefined) sql.run('DELETE FROM pars_owed WHERE game_id = ?', id);
  else
    sql.run(
      'INSERT OR IGNORE INTO pars_owed VALUES (?, ?, ?, ?, ?)',
      id,
      guildId,
      origin.id,
      seed,
      createdAt,
    );
}

interface Owed {
  readonly guildId: string;
  readonly day: string;
  readonly seed: string;
  /** One attempt at the deal. */
  readonly gameId: string;
}

/** Works through the deals that have no par: one at a time, the earliest first, and only while the thinker is idle. */
export class ParFinder {
  private readonly task: BackgroundTask;
  /** By seed: when a deal that failed gets its next try. Until then it holds up no other. */
  private readonly retries = new Map<string, number>();

  constructor(private readonly services: Services) {
    const { clock, work, log } = services;
    this.task = new BackgroundTask(clock, () =>
      work.track(this.findAll()).catch((err: unknown) => {
        log.warn({ err }, 'Could not store the par of a daily deal');
        return RETRY_AFTER;
      }),
    );
  }

  ask(): void {
    this.task.ask();
  }

  close(): void {
    this.task.close();
  }

  /** Resolves to how soon a deal is due another try, if any is. */
  private async findAll(): Promise<number | null> {
    const { store, clock } = this.services;
    for (let owed = this.next(); owed; owed = this.next()) {
      const { guildId, day, seed } = owed;
      // An import can bring an attempt at a deal whose par is known here.
      const par = new DailyDeals(store).parOf(guildId, day, seed) ?? (await this.playThrough(owed));
      if (this.task.closed) return null;
      if (par === null) this.retries.set(seed, clock.now() + RETRY_AFTER);
      else this.store(owed, par);
    }
    return this.retries.size > 0 ? Math.min(...this.retries.values()) - clock.now() : null;
  }

  private next(): Owed | undefined {
    const { store, clock } = this.services;
    for (const [seed, time] of this.retries) if (time <= clock.now()) this.retries.delete(seed);
    return store.sql.row(
      `SELECT guild_id AS guildId, day, seed, game_id AS gameId FROM pars_owed WHERE seed NOT IN (SELECT value FROM json_each(?))
       ORDER BY created_at, game_id LIMIT 1`,
      JSON.stringify([...this.retries.keys()]),
    );
  }

  /** A job for each turn, so that whoever needs the thinker waits for one at most. Null if one fails, or the bot stops. */
  private async playThrough({ seed, gameId }: Owed): Promise<number | null> {
    const { options } = this.services.store.games.find(gameId) as Attempt;
    let trial: Trial | null = { state: dealFrom(seed, 0, options).state, whim: 0 };
    while (trial && !trial.state.winners)
      trial = this.task.closed ? null : await this.services.thinker.runWhenIdle(playOn(trial));
    return trial && finalLead(trial.state);
  }

  private store({ guildId, day, seed }: Owed, par: number): void {
    const { store } = this.services;
    const paid = 'DELETE FROM pars_owed WHERE (guild_id, day, seed) = (?, ?, ?) RETURNING game_id';
    store.sql.write(() => {
      for (const id of store.sql.column(paid, guildId, day, seed)) new DailyDeals(store).amend(id, { par });
      store.changed(guildId);
    }, [guildId]);
  }
}

// Erasures, voids, games, restarts and imports, each beginning in the middle of the others.
import { join } from 'node:path';
import { setImmediate as turn } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { FEATURES } from '../../../src/features/index.js';
import { Moderation } from '../../../src/features/moderation/sql.js';
import { rerate } from '../../../src/features/standings/sql/rerating.js';
import { HOUR } from '../../../src/lib/clock.js';
import { range } from '../../../src/lib/lists.js';
import { seededRandom, shuffled, type Random } from '../../../src/lib/random.js';
import { openStore, type Store } from '../../../src/store/store.js';
import type { TableRecord } from '../../../src/tables/record.js';
import { ended, settle } from '../../../src/tables/settling.js';
import { higher } from '../../games/higher/index.js';
import { CLUB, dump, exportOf, importText, NO_TABLES, NOON } from '../../support/sample-games.js';
import { scratch } from '../../support/scratch.js';

const PEOPLE = range(5).map((index) => String(7001 + index));
const MODULES = { games: [higher], features: FEATURES };

/** A store whose long jobs move only when they are told to, one step at a time. */
class Club {
  store: Store;
  private jobs: { steps: Iterator<unknown>; done: () => void }[] = [];
  private readonly path = join(scratch(), 'club.db');
  private readonly gameIds: string[] = [];
  private lastId = 0;
  private now = NOON;

  constructor(private readonly random: Random) {
    this.store = this.open();
    onTestFinished(() => this.store.close());
  }

  play(): void {
    const { store, random } = this;
    const rules = higher.rules as typeof higher.rules & {
      apply: (...args: unknown[]) => ReturnType<typeof higher.rules.start>;
    };
    const free = PEOPLE.filter((id) => !store.erasures.underWay(CLUB).includes(id));
    const people = (random.int(2) ? free : shuffled(free, random)).slice(0, random.int(5) ? 2 : 3);
    if (people.length < 2) return;
    const at = (this.now += random.int(6) * HOUR);
    const options = { cards: 7, turn_seconds: 60 };
    let { state, entries } = rules.start(options, people.length, random);
    while (!rules.winners(state)) {
      const { turn: seat, hands } = state;
      const step = rules.apply(state, { seat, play: String(hands[seat]![0]), by: people[seat], at });
      [state, entries] = [step.state, [...entries, ...step.entries]];
    }
    const seats = people.map((userId) => ({ userId, name: userId, presence: 'here' as const }));
    const id = String(++this.lastId);
    const table = { id, guildId: CLUB, channelId: CLUB, kind: 'higher', hostId: people[0]!, createdAt: at };
    const record: TableRecord<typeof options, typeof state> = {
      ...table,
      options,
      seats,
      state,
      status: 'playing',
      winners: rules.winners(state)!,
      shelvedAt: null,
      ending: null,
    };
    const settled = settle(
      record,
      ended({ record, entries }, rules, 'played-out', null, at),
      rules,
      store.games,
      at,
    );
    store.games.save(settled.record, settled.entries, settled.credits);
    this.gameIds.push(id);
  }

  voidOrRestore(): void {
    const targetId = this.gameIds[this.random.int(Math.min(12, this.gameIds.length))]!;
    const act = { guildId: CLUB, id: String(++this.lastId), moderatorId: '9', targetId };
    new Moderation(this.store).act({ ...act, measure: 'void', undone: this.random.int(2) === 0 });
    void rerate(this.store);
  }

  erase(): void {
    void this.store.erasures.erasePerson(CLUB, PEOPLE[1 + this.random.int(PEOPLE.length - 1)]!, NO_TABLES);
  }

  /** Kills the bot, and starts it again after whatever the host does meanwhile. */
  restart(meanwhile?: (store: Store) => unknown): void {
    this.store.close();
    this.jobs = [];
    if (meanwhile) {
      const store = openStore(this.path, MODULES);
      meanwhile(store);
      store.close();
    }
    this.store = this.open();
    void rerate(this.store);
    void this.store.erasures.resume();
  }

  async step(which = this.random.int(this.jobs.length || 1)): Promise<void> {
    const job = this.jobs[which];
    if (!job || !this.store.sql.write(() => job.steps.next().done)) return;
    this.jobs = this.jobs.filter((it) => it !== job);
    job.done();
    await turn();
  }

  async finish(): Promise<void> {
    while (this.jobs.length > 0) await this.step();
    void rerate(this.store);
    while (this.jobs.length > 0) await this.step();
  }

  private open(): Store {
    const store = openStore(this.path, MODULES);
    store.sql.writeInSlices = (steps) => new Promise((done) => this.jobs.push({ steps, done }));
    return store;
  }
}

function figures(store: Store) {
  const { results, tallies, games, recounts, rerating, erasures } = dump(store);
  const counted = tallies!.filter((row) => (row as unknown[]).slice(4).some(Boolean));
  return { results, games, counted, left: [recounts, rerating, erasures].flat() };
}

test('an erasure that is asked for twice spares a game that is played once it has ended', async () => {
  const club = new Club(seededRandom(1));
  const { store } = club;
  const resultsOf = (userId: string) => store.sql.rows('SELECT 1 FROM results WHERE user_id = ?', userId);
  range(4).forEach(() => club.play());
  for (let times = 0; times < 2; times++) void store.erasures.erasePerson(CLUB, '7002', NO_TABLES);
  while (store.erasures.underWay(CLUB).length > 0) await club.step(0);
  while (resultsOf('7002').length === 0) club.play();
  await club.finish();
  expect(resultsOf('7002')).toHaveLength(1);
});

test.each(range(8))(
  'whatever comes in between, the figures end as a rebuild has them (seed %i)',
  async (seed) => {
    const random = seededRandom(seed);
    const club = new Club(random);
    range(12).forEach(() => club.play());
    for (let pause = 0; pause < 3; pause++) {
      const earlier = exportOf(club.store);
      const often = [() => club.play(), () => club.play(), () => club.voidOrRestore()];
      const deeds = [
        ...often,
        ...often,
        ...often,
        () => club.erase(),
        () => club.erase(),
        () => club.restart(),
        () => club.restart((store) => (random.int(2) ? importText(store, earlier) : store.rebuild(CLUB))),
      ];
      for (const deed of shuffled(deeds, random)) {
        deed();
        for (let steps = random.int(20); steps > 0; steps--) await club.step();
      }
      await club.finish();
      const live = figures(club.store);
      club.store.rebuild(CLUB);
      expect(live).toEqual({ ...figures(club.store), left: [] });
    }

    const copy = openStore(join(scratch(), 'copy.db'), MODULES);
    importText(copy, exportOf(club.store));
    expect(figures(copy).results).toEqual(figures(club.store).results);
    copy.close();
  },
);

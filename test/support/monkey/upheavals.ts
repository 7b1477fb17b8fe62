import { MINUTE, SECOND } from '../../../src/lib/clock.js';
import { shuffled } from '../../../src/lib/random.js';
import type { Member } from '../../../src/local-discord/model.js';
import type { World } from '../world.js';
import type { Crowd, Press } from './crowd.js';
import { saveShortGame } from './history.js';
import type { Copy, Host } from './host.js';
import { jobsAround, underWay, type Event, type Job, type Overlaps } from './overlaps.js';
import type { Walks } from './walks.js';

/** So many games make somebody's erasure, or voiding them, take several slices. */
const GAMES_OF_A_REGULAR = 80;
const PRESSED = ['void', 'erasure', 'season'] as const;

/** Begins a long job, and lets other things happen before it is done. */
export class Upheavals {
  private readonly world: World;

  constructor(
    private readonly crowd: Crowd,
    private readonly walks: Walks,
    private readonly host: Host,
    private readonly overlaps: Overlaps,
  ) {
    this.world = crowd.world;
  }

  /** An overlap that has yet to happen is always among those that it tries. */
  async cause(): Promise<void> {
    const { world, crowd, walks, host, overlaps } = this;
    const { random } = crowd;
    const { missing } = overlaps;
    const [job, due] = missing.length > 0 ? crowd.pick(missing) : [crowd.pick(overlaps.jobs)];
    const wants = (event: Event): boolean => event === due || random.int(4) === 0;
    // A job goes on while a press is handled, and might be over before what is due has its turn.
    const isPressed = (event: Event): boolean => (due && job !== 'round' ? event === due : wants(event));
    const [first, second] = shuffled(crowd.commanders, random) as [Member, Member];
    if (job !== 'round') await this.makeRegular(first, second);
    if (host.backups.length === 0) host.backUp();
    if (host.exports.length === 0) host.export();

    // The confirmations are opened beforehand, as by people who then press at about the same time.
    const presses: [Event, Press | undefined][] = [];
    for (const event of shuffled(PRESSED.filter(isPressed), random))
      presses.push([event, await this.walkTo(event, second)]);
    await this.begin(job, first);

    if (!due && random.int(2) === 0) await walks.lookAround();
    if (wants('export')) host.export();
    if (wants('backup')) host.backUp();
    const offline = shuffled((['restore', 'import'] as const).filter(wants), random);
    for (const [event, press] of presses) await this.press(event, press);
    if (offline.length === 0 && !wants('stop')) return;

    await (underWay(world.store).some((it) => it !== 'round') ? host.kill() : host.stop());
    if (random.int(6) === 0) await this.eraseOffline();
    for (const event of offline)
      if (event === 'restore') host.restore(this.oneOf(host.backups));
      else host.import(this.oneOf(host.exports));
    await host.start(random.int(MINUTE));
  }

  /** Two lives go on from one backup, and the first is then imported into the second. */
  async diverge(live: () => Promise<void>): Promise<void> {
    const { host, crowd } = this;
    await this.world.settle();
    host.backUp();
    const backup = host.backups.at(-1) as Copy;
    await live();
    await host.stop();
    host.export();
    const file = host.exports.at(-1) as Copy;
    host.restore(backup);
    await host.start(crowd.random.int(MINUTE));
    await live();
    await host.stop();
    host.import(file);
    await host.start(crowd.random.int(MINUTE));
  }

  private async begin(job: Job, member: Member): Promise<void> {
    const { world, crowd, walks } = this;
    if (job === 'round') return walks.startRound();
    await world.advance(5 * SECOND);
    if (job === 're-rating') return this.press('void', await walks.toVoid(member, true));
    const ways = [
      'toForgetMe',
      'toForgetMeEverywhere',
      crowd.guild.conversation ? 'toForgetMe' : 'toErase',
    ] as const;
    const press = await walks[crowd.pick(ways)](member);
    await this.press('erasure', press);
  }

  private walkTo(event: Event, member: Member): Promise<Press | undefined> {
    const { walks, crowd } = this;
    if (event === 'void') return walks.toVoid(member, crowd.random.int(2) === 0);
    return event === 'season' ? walks.toNewSeason() : walks.toForgetMe(member);
  }

  /** Returns as soon as the press has taken effect, or has been refused. */
  private async press(event: Event, press: Press | undefined): Promise<void> {
    if (!press) return;
    const { store } = this.world;
    const rows = (): unknown =>
      store.sql.column(`SELECT count(*) FROM ${event === 'void' ? 'moderation' : 'seasons'}`)[0];
    const before = rows();
    const sent = await this.crowd.press(press);
    // The crowd waits for those, and counts them.
    if (event === 'erasure') return;
    const isOver = this.crowd.watch(sent);
    const jobs = await jobsAround(store, () => rows() !== before || isOver());
    if (rows() !== before) this.overlaps.count(event, jobs);
  }

  private async eraseOffline(): Promise<void> {
    const member = this.crowd.pick(this.crowd.people);
    await this.host.erase(member);
    this.crowd.sendAway(member);
  }

  /** An erasure takes a person's history, so whoever is erased or voided after that first needs a new one. */
  private async makeRegular(member: Member, rival: Member): Promise<void> {
    const { world, crowd } = this;
    // Or the games would be as old as the last erasure.
    await world.advance(SECOND);
    const missing = GAMES_OF_A_REGULAR - world.store.erasures.countGames(crowd.clubId, member.id);
    for (let game = 0; game < missing; game++) {
      const pair = shuffled([member, rival], crowd.random);
      for (const it of pair) crowd.witness.sees(it, null);
      saveShortGame(world, pair, world.clock.now(), crowd.random);
    }
  }

  /** Mostly a recent one, so that the history isn't lost again and again. */
  private oneOf(copies: readonly Copy[]): Copy {
    return this.crowd.pick(this.crowd.random.int(4) ? copies.slice(-3) : copies);
  }
}

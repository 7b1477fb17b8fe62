import { setTimeout as sleep } from 'node:timers/promises';
import { VARIANTS } from '../../src/games/snap/rules/options.js';
import { PLAYS_PER_ROUND } from '../../src/games/snarkas/rules/round.js';
import { MINUTE, SECOND } from '../../src/lib/clock.js';
import { at, range, sum } from '../../src/lib/lists.js';
import type { Habits } from '../../test/support/crowd/party.js';
import { eventually, Venue } from '../../test/support/crowd/venue.js';
import { Accounts } from './accounts.js';
import { Meter, type Traffic } from './meter.js';
import type { Memory } from './probe.js';
import { ProbedBot } from './probed-bot.js';
import { spreadOf, type Spread } from './spread.js';

export const PLAY_GAP = 5 * SECOND;
export const FLIP_TOLERANCE = 100;
/** Just inside the five requests in two seconds that a token allows. */
const HURRIED_GAP = 450;
/** Opening tables and hurrying them is a load of its own, on top of the one to be measured. */
const RAMP = { shortest: 15 * SECOND, perTable: 60 };
/** For the last table's countdown, and for what the ramp left to do. */
const SETTLING = 2 * PLAY_GAP;
const REST = { readings: 6, apart: 5 * SECOND };
const SLOWEST_FLIP = 2 * SECOND;

export interface Profiles {
  readonly cpu?: string;
  readonly heap?: string;
}

export interface LoadFigures extends Traffic {
  readonly tables: number;
  readonly playsPerSecond: number;
  readonly flipsPerSecond: number;
  readonly flipLatenessMs: Spread;
  readonly flipsOnTime: number;
  readonly snap: Accounts['snap'];
  readonly snarkas: Accounts['snarkas'];
  readonly idle: Memory;
  readonly loaded: Memory;
  readonly errors: string[];
}

/** The bot with all its tables in play: half Snarkas among people, half Snap. */
export class FullHouse {
  bot!: ProbedBot;
  private idle!: Memory;
  private readonly meter: Meter;
  private readonly accounts = new Accounts();
  private hurrying = true;

  /** Opens the tables one by one, and waits until they are in their stride. */
  static async fill(tables: number, seconds: number, seed: number): Promise<FullHouse> {
    const house = new FullHouse(await Venue.open({ seed, rateLimits: true }), seconds);
    await house.seat(tables);
    return house;
  }

  private constructor(
    readonly venue: Venue,
    private readonly seconds: number,
  ) {
    this.meter = new Meter(venue.discord);
  }

  async measure(profiles: Profiles): Promise<LoadFigures> {
    const { accounts, bot, seconds } = this;
    let plays = 0;
    for (const party of this.venue.parties) party.on('playing', () => accounts.open && plays++);
    accounts.open = true;
    const measured = this.meter.measure(bot, seconds, profiles.cpu);
    await sleep(seconds * SECOND);
    accounts.open = false;
    const { traffic, flips } = await measured;
    await sleep(SLOWEST_FLIP);
    const lateness = accounts.lateness(flips);
    return {
      tables: this.venue.parties.length,
      ...traffic,
      playsPerSecond: plays / seconds,
      flipsPerSecond: accounts.snap.flips / seconds,
      flipLatenessMs: spreadOf(lateness),
      flipsOnTime: lateness.filter((ms) => ms <= FLIP_TOLERANCE).length / lateness.length,
      snap: { ...accounts.snap },
      snarkas: { ...accounts.snarkas },
      idle: this.idle,
      loaded: await bot.ask('memory', { snapshot: profiles.heap }),
      errors: bot.errors(),
    };
  }

  async close(): Promise<void> {
    this.venue.rest();
    await this.bot.child.stop('SIGKILL');
    await this.venue.close();
  }

  private async seat(tables: number): Promise<void> {
    const { venue, meter, accounts } = this;
    const places = range(tables).map((index) => (index % 2 === 0 ? this.placeInRound() : 0));
    // In a long run most tables have a place to reach.
    const ramp = Math.max(RAMP.shortest, tables * RAMP.perTable, (sum(places) / tables) * 10 * SECOND);
    const seated = places.map((place, index) => {
      const opensIn = venue.random.int(Math.max(PLAY_GAP, ramp - place * HURRIED_GAP));
      const behind = place * PLAY_GAP - (ramp + SETTLING - opensIn);
      const hurried = Math.max(0, Math.ceil(behind / (PLAY_GAP - HURRIED_GAP)));
      return { party: venue.addParty(this.habits(index, hurried)), opensIn, hurried };
    });
    this.bot = await ProbedBot.start(venue);
    this.idle = await this.restingMemory();

    for (const { party, opensIn } of seated) {
      party.on('sent', (interaction) => meter.time(interaction));
      accounts.follow(party);
      setTimeout(() => party.play(), opensIn);
    }
    await sleep(Math.max(...seated.map(({ opensIn, hurried }) => opensIn + hurried * HURRIED_GAP)));
    await eventually(() => venue.parties.every((party) => party.inGame), MINUTE);
    this.hurrying = false;
    await sleep(SETTLING);
  }

  /** V8 takes its time to give back what the start took, which would be taken off the tables' cost. */
  private async restingMemory(): Promise<Memory> {
    let least = await this.bot.ask('memory', {});
    for (let reading = 0; reading < REST.readings; reading++) {
      await sleep(REST.apart);
      const memory = await this.bot.ask('memory', {});
      if (memory.rss < least.rss) least = memory;
    }
    return least;
  }

  /**
   * How many plays a Snarkas table should have behind it when the measuring starts. Tables that open together
   * would end no round in a short run, and all theirs at once in a long one. So each is given a place in its round,
   * and hurries there if it would then finish the round while being measured.
   */
  private placeInRound(): number {
    const plays = this.venue.random.int(PLAYS_PER_ROUND);
    return (PLAYS_PER_ROUND - plays) * PLAY_GAP <= this.seconds * SECOND + PLAY_GAP ? plays : 0;
  }

  private habits(index: number, hurried: number): Habits {
    const nth = Math.floor(index / 2);
    return {
      line: index % 2 === 0 ? '/snarkas start' : `/snap start variant:${at(VARIANTS, nth % VARIANTS.length)}`,
      people: 2 + (nth % 3),
      playGap: (turn) => (this.hurrying && turn < hurried ? HURRIED_GAP : PLAY_GAP),
    };
  }
}

import { MODULES } from '../../../src/features/index.js';
import { SECOND } from '../../../src/lib/clock.js';
import { at } from '../../../src/lib/lists.js';
import { textOf } from '../../../src/local-discord/message-parts.js';
import type { ApiRequest, Fault } from '../../../src/local-discord/rest/rest-server.js';
import { openStoreForReading, type Store } from '../../../src/store/store.js';
import { ChildBot } from '../child-bot.js';
import type { Habits, Party } from '../crowd/party.js';
import type { Screen } from '../crowd/screen.js';
import { eventually, loggedErrors, Venue } from '../crowd/venue.js';
import { PLACE_KINDS, type PlaceKind } from '../places.js';
import { Refusals } from '../refusals.js';
import { addUp } from '../statistics.js';
import { AIMS, type Aim, type AimName } from './aims.js';
import { answerTo, PATIENCE, Recovery } from './recovery.js';
import { Witness } from './witness.js';

const IDLE_TURN_SECONDS = 10;
const LOOK_EVERY = 3 * SECOND;
const LONGEST_LIFE = 20 * SECOND;
const PLAY_GAP = { least: 100, spread: 500 };
const SNAP = '/snap start deck:short pace:fast minutes:1';
/** It needs the bot. */
const SLOW_TABLE = { line: '/snarkas start turn_hours:1', people: 2 };
/** They are dealt out to the kinds of place. */
const TABLES: Omit<Habits, 'playGap'>[] = [
  { line: '/snarkas start', people: 2, chooses: 'opponent' },
  { line: '/snarkas start', people: 2 },
  { line: '/snarkas start must_capture:true', people: 3, chooses: 'guests' },
  { line: '/snarkas start', people: 4 },
  { line: '/snarkas start computer:easy', people: 1 },
  { line: `${SNAP} variant:classic`, people: 3 },
  { line: `${SNAP} variant:single`, people: 2, chooses: 'opponent' },
  { line: `${SNAP} variant:irish`, people: 4 },
  { line: `${SNAP} variant:slapjack`, people: 2 },
];

export interface SeriesOptions {
  readonly seed: number;
  /** One kill each. */
  readonly aims: readonly AimName[];
  /** The first gets the first table, and so on. By default every kind. */
  readonly places?: readonly PlaceKind[];
  /** Runs while the bot is dead, with the violations so far. It may damage the database, to test the checks. */
  readonly afterKill?: (database: string, violations: readonly string[]) => void;
}

export interface SeriesResult {
  /** Where each kill fell. One whose moment never came fell at `any moment`. */
  readonly kills: AimName[];
  readonly counts: Partial<Record<PlaceKind, Record<string, number>>>;
  readonly excused: Refusals['excused'];
  readonly violations: string[];
}

/** Kills one bot again and again, on one database, in the middle of the same people's games. */
export async function runSeries(options: SeriesOptions): Promise<SeriesResult> {
  const venue = await Venue.open({ seed: options.seed, rateLimits: false });
  try {
    return await new Series(venue, options.places ?? PLACE_KINDS).run(options);
  } finally {
    await venue.close();
  }
}

/** The parties in one kind of place, and what is checked of them. */
interface Quarter {
  readonly place: PlaceKind;
  readonly witnesses: Witness[];
  /** They never play, so their turns run out. */
  readonly idlers: Party;
  readonly recovery: Recovery;
  readonly counts: { gems: number; missedTurns: number };
  readonly violate: (what: string) => void;
}

class Series {
  private readonly kills: AimName[] = [];
  private readonly violations: string[] = [];
  private readonly quarters: Quarter[];
  private readonly refusals: Refusals;
  private onRequest: ((request: ApiRequest) => Fault | undefined) | null = null;
  /** When each process reached the gateway. */
  private readonly starts: number[] = [];
  private hurry = false;

  constructor(
    private readonly venue: Venue,
    places: readonly PlaceKind[],
  ) {
    const playGap = (): number => (this.hurry ? 0 : PLAY_GAP.least + venue.random.int(PLAY_GAP.spread));
    this.quarters = places.map((place, index) => {
      const dealt = TABLES.filter((_, table) => table % places.length === index);
      const tables = place === 'server' ? [...dealt, SLOW_TABLE] : dealt;
      const players = tables.map((table) => venue.addParty({ ...table, playGap }, place));
      const line = `/snarkas start turn_seconds:${IDLE_TURN_SECONDS}`;
      const idlers = venue.addParty({ line, people: 2, playGap: () => null }, place);
      const violate = (what: string): void => this.violate(`in a ${place}: ${what}`);
      const witnesses = [...players, idlers].map((party) => new Witness(party, violate));
      const counts = { gems: 0, missedTurns: 0 };
      return { place, witnesses, idlers, recovery: new Recovery(violate), counts, violate };
    });
    this.refusals = new Refusals(venue.discord);
    venue.discord.on('ready', () => this.starts.push(Date.now()));
    // Without card faces, cards are text that a witness can read.
    venue.discord.fault = (request) =>
      request.route.endsWith('/emojis') ? { kind: 'error', status: 404 } : this.onRequest?.(request);
  }

  async run({ aims, afterKill }: SeriesOptions): Promise<SeriesResult> {
    for (const name of aims) {
      await this.live(async (bot) => {
        const early = name === 'start-up' && this.kills.length > 0;
        if (early) await eventually(() => this.venue.discord.connectedShards.length > 0, PATIENCE);
        else await this.recover(bot);
        if (this.kills.length === Math.floor(aims.length / 2)) this.addBotToOneServer();
        this.kills.push((await this.kill(bot, AIMS[name])) ? name : 'any moment');
      });
      afterKill?.(this.venue.database, this.violations);
      if (this.violations.length > 0) break;
    }
    if (this.violations.length === 0)
      await this.live(async (bot) => {
        await this.recover(bot, false);
        if (this.violations.length === 0) await this.settleUp();
      });

    const counts = this.quarters.map(({ place, witnesses, recovery, counts }) => {
      const parts = [...witnesses.map((it) => it.counts), recovery.counts, counts];
      return [place, addUp(parts.flatMap((part) => Object.entries(part)))] as const;
    });
    return {
      kills: this.kills,
      counts: Object.fromEntries(counts),
      excused: this.refusals.excused,
      violations: this.violations,
    };
  }

  private get witnesses(): Witness[] {
    return this.quarters.flatMap(({ witnesses }) => witnesses);
  }

  /** In the middle of its game. The other servers go on without it. */
  private addBotToOneServer(): void {
    const { discord, random } = this.venue;
    const strangers = this.quarters.find(({ place }) => place === 'strange-server')?.witnesses;
    if (strangers) discord.addBot(at(strangers, random.int(strangers.length)).party.channel.guild);
  }

  /** One process, from its start to SIGKILL. */
  private async live(life: (bot: ChildBot) => Promise<void>): Promise<void> {
    const { discord, child } = this.venue;
    const bot = new ChildBot(child);
    try {
      await life(bot);
    } catch (error) {
      this.violate((error as Error).message);
    }
    this.venue.rest();
    const { signal } = await bot.stop('SIGKILL');
    await eventually(() => discord.connectedShards.length === 0, PATIENCE);
    if (signal !== 'SIGKILL') this.violate(`The bot ended by itself:\n${bot.output}`);
    for (const line of loggedErrors(bot.output)) this.violate(`The bot logged an error: ${line}`);
    for (const { route, response } of discord.traffic.malformed.splice(0))
      this.violate(`A malformed request to ${route}: ${JSON.stringify(response)}`);
    for (const what of this.refusals.faults.splice(0)) this.violate(`A refused request: ${what}`);
  }

  /** Checks what a restart promises, before anybody plays on. */
  private async recover(bot: ChildBot, playOn = true): Promise<void> {
    const { parties } = this.venue;
    const isUp = (): boolean => bot.stdout.includes('Invite it with');
    await eventually(() => isUp() || bot.process.exitCode !== null, 2 * PATIENCE);
    if (!isUp()) throw new Error(`The bot did not start:\n${bot.output}`);
    await this.withStore(async (store) => {
      for (const witness of this.witnesses) witness.checkNothingLost(store);
      if (this.violations.length > 0) return;
      await Promise.all(
        this.quarters.flatMap(({ witnesses, recovery }) =>
          witnesses.map(({ party }) => recovery.check(party, store, this.starts.at(-1) ?? 0)),
        ),
      );
    });
    if (!playOn || this.violations.length > 0) return;
    for (const party of parties) party.play();
    if (this.kills.length === 0 && !(await eventually(() => parties.every((it) => it.inGame), PATIENCE)))
      throw new Error('The first games did not start');
  }

  /** False if the moment never came. */
  private async kill(bot: ChildBot, aim: Aim): Promise<boolean> {
    if (this.violations.length > 0) return false;
    const { parties, random } = this.venue;
    const timers: NodeJS.Timeout[] = [];
    let toSkip = random.int((aim.skip ?? 0) + 1);
    let hit = false;
    const fire = (): void => {
      hit ||= bot.process.kill('SIGKILL');
      this.venue.rest();
    };
    const onPlay = (turn: number): void => {
      if (aim.play?.(turn) && toSkip-- === 0) timers.push(setTimeout(fire, random.int(5)));
    };
    const { idlers } = at(this.quarters, random.int(this.quarters.length));
    const idleTurn = idlers.offer?.screen.turn ?? 0;
    const onIdleScreen = ({ turn }: Screen): void => void (aim.missedTurn && turn > idleTurn && fire());

    this.hurry = aim.hurry ?? false;
    this.onRequest = ({ body }) => {
      if (!aim.request?.test(JSON.stringify(body ?? null)) || toSkip-- !== 0) return undefined;
      fire();
      return { kind: 'reset', when: random.int(2) === 0 ? 'before' : 'after' };
    };
    for (const party of parties) party.on('playing', onPlay);
    idlers.on('screen', onIdleScreen);
    if (aim.within) timers.push(setTimeout(fire, random.int(aim.within)));
    // Without the bot, a turn runs out only for somebody who is waiting.
    if (aim.missedTurn) timers.push(setInterval(() => lookAtHands(idlers), LOOK_EVERY));
    if (aim.stopsSnap) {
      const snaps = parties.filter((party) => party.kind === 'snap');
      const party = at(snaps, random.int(snaps.length));
      party.run(party.host, '/snap stop');
    }

    await eventually(() => hit, aim.missedTurn ? PATIENCE : LONGEST_LIFE);
    this.onRequest = null;
    this.hurry = false;
    for (const party of parties) party.off('playing', onPlay);
    idlers.off('screen', onIdleScreen);
    timers.forEach(clearTimeout);
    if (aim.missedTurn && !hit) this.violate('A turn that nobody played never ran out');
    return hit;
  }

  private async settleUp(): Promise<void> {
    await this.withStore((store) => this.quarters.forEach((it) => this.checkMissedTurns(it, store)));
    await Promise.all(
      this.quarters.flatMap((quarter) => quarter.witnesses.map((it) => this.checkGems(quarter, it))),
    );
    await this.withStore((store) => this.witnesses.forEach((it) => it.checkNothingLost(store, true)));
  }

  /** Stops the party's game, and then asks `/gems` for what its channel was told that each person won. */
  private async checkGems({ counts, violate }: Quarter, witness: Witness): Promise<void> {
    const { party } = witness;
    if (party.inGame) await answerTo(() => party.run(party.host, `/${party.kind} stop`));
    if (!(await eventually(() => !party.inGame, PATIENCE))) violate('A game could not be stopped');
    for (const member of party.members) {
      this.venue.discord.install(member);
      const answer = await answerTo(() => party.run(member, '/gems'));
      const tally = answer && gemsOnProfile(textOf(answer.message));
      const announced = witness.gemsAnnounced(member.name);
      if (tally !== announced)
        violate(`${member.name} was told of ${announced} gems (${party.habits.line}), and has ${tally}`);
      counts.gems += announced;
    }
  }

  /** No turn may run out sooner than its full length after a restart. */
  private checkMissedTurns({ idlers, counts, violate }: Quarter, store: Store): void {
    const id = idlers.table?.screen.gameId;
    for (const entry of id ? store.games.log(id) : []) {
      if (entry.type !== 'play' || !('at' in entry)) continue;
      const playedAt = Number(entry.at);
      const sinceStart = playedAt - (this.starts.findLast((start) => start <= playedAt) ?? 0);
      if (sinceStart < IDLE_TURN_SECONDS * SECOND) violate(`A turn ran out ${sinceStart} ms after a restart`);
      counts.missedTurns++;
    }
  }

  private async withStore(read: (store: Store) => unknown): Promise<void> {
    const store = openStoreForReading(this.venue.database, MODULES);
    try {
      await read(store);
    } finally {
      store.close();
    }
  }

  private violate(what: string): void {
    this.violations.push(`After kill ${this.kills.length} (${this.kills.at(-1) ?? 'none'}): ${what}`);
  }
}

function lookAtHands(party: Party): void {
  for (const member of party.members)
    if (party.table && party.inGame) party.press(member, party.table, 'My hand');
}

/** A profile leads with the person's gems, and gives practice gems apart. */
function gemsOnProfile(profile: string): number {
  const figure = (pattern: RegExp): number => Number(pattern.exec(profile)?.[1]?.replaceAll(',', '') ?? 0);
  return figure(/([\d,]+)💎/) + figure(/([\d,]+)💎\W+from practice/);
}

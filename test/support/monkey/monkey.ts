import assert from 'node:assert/strict';
import { StoredDuels } from '../../../src/features/duels/sql.js';
import { StoredTournaments } from '../../../src/features/tournaments/sql.js';
import { DAY, HOUR, MINUTE, SECOND } from '../../../src/lib/clock.js';
import { at, sum } from '../../../src/lib/lists.js';
import { seededRandom, shuffled, type Random } from '../../../src/lib/random.js';
import { Interaction } from '../../../src/local-discord/interaction.js';
import { checkFigures, checkMatches, checkStore } from '../invariants.js';
import type { PlaceKind } from '../places.js';
import { Refusals } from '../refusals.js';
import { watchWayBack, type WayBackCheck } from '../way-back.js';
import type { World } from '../world.js';
import type { Crowd } from './crowd.js';
import { Deeds, type Deed } from './deeds.js';
import { saveShortGame, WAS_PLAYED } from './history.js';
import { Host } from './host.js';
import type { Meetings } from './meetings.js';
import type { Overlaps } from './overlaps.js';
import { Screens } from './screens.js';
import { Silences } from './silences.js';
import { Town } from './town.js';
import { Upheavals } from './upheavals.js';
import type { Walks } from './walks.js';

const CHECK_EVERY = 500;
/** How many tries it may take to bring something about. */
const MOST_TRIES = 100;
const STRAYS_A_GAME = 20;
export const WATCHED_PRESSES = 50;
/** One deed in so many is done in another of the people's clubs. */
const AWAY_FROM_HOME = 4;
/** How far into a rampage a server that lacks the bot adds it. */
const ADDS_BOT_AT = 0.7;

/**
 * Seeded people who press anything, and a host who backs up, restores, imports and erases meanwhile. Slices end by
 * real time, so a seed doesn't repeat a life exactly.
 */
export class Monkey {
  readonly overlaps: Overlaps;
  readonly refusals: Refusals;
  readonly screens: Screens;
  readonly silences: Silences;
  /** How many presses in running games were checked for a way back to the game. */
  watchedPresses = 0;
  pauses = 0;
  /** By id, the started games that a pause has seen. A restore may have taken them from the store since. */
  readonly played = new Map<string, { kind: string; status: string }>();
  /** The most matches that one pause held against their games. */
  checkedMatches = 0;
  /** These three are of the people's home. */
  readonly crowd: Crowd;
  readonly walks: Walks;
  readonly meetings: Meetings;
  private readonly random: Random;
  private readonly town: Town;
  /** By club, the home's first. */
  private readonly clubs: Deeds[];
  private readonly host: Host;
  private readonly upheavals: Upheavals;
  private readonly bornAt: number;
  private isQuiet = true;

  private readonly everyday: Deed[] = [
    [2, () => this.world.advance(this.random.int(this.random.int(8) ? MINUTE : 20 * MINUTE))],
    [1, () => this.world.advance(this.random.int(4) ? 0 : 2 * HOUR)],
    [1, () => this.host.stop().then(() => this.host.start(this.random.int(MINUTE)))],
    [2, () => this.killDuringPlay()],
  ];

  private readonly rare: Deed[] = [
    [2, () => this.upheavals.cause().then(() => this.pause())],
    [1, () => this.diverge()],
    [4, () => this.silences.keep()],
  ];

  /** The people's `home` begins with a `history` of so many games, over the last weeks. */
  constructor(
    private readonly world: World,
    seed: number,
    history = 0,
    home: PlaceKind = 'server',
  ) {
    const { discord, clock, store } = world;
    const random = (this.random = seededRandom(seed));
    const town = (this.town = new Town(world, random, home));
    this.clubs = town.crowds.map((it) => new Deeds(it));
    ({ crowd: this.crowd, walks: this.walks, meetings: this.meetings } = at(this.clubs, 0));
    this.overlaps = town.overlaps;
    this.refusals = new Refusals(discord);
    this.screens = new Screens(world);
    this.host = new Host(world, town.witness, this.overlaps);
    this.upheavals = new Upheavals(this.crowd, this.walks, this.host, this.overlaps);
    this.silences = new Silences(town, this.host, this.screens);
    this.bornAt = clock.now();
    store.sql.write(() => {
      for (let left = history; left > 0; left--)
        saveShortGame(
          world,
          shuffled(town.home.people, random).slice(0, 2),
          clock.now() - left * HOUR,
          random,
        );
    });
  }

  /** Has people meet in each way, as far as it can, with an upheaval after some. Throws at a fault. */
  async meetInEveryWay(): Promise<void> {
    const isDone = (): boolean => this.meetings.missing.length === 0;
    await this.tryUntil(isDone, async () => {
      await this.meetings.tryOne();
      if (this.random.int(2)) await this.upheavals.cause();
      await this.live(10);
    });
  }

  /** Brings about each overlap, as far as it can, with a little life in between. Throws at a fault. */
  async overlapEverything(): Promise<void> {
    await this.walks.offerHonours();
    await this.diverge();
    const isDone = (): boolean => this.overlaps.missing.length === 0;
    await this.tryUntil(isDone, async () => {
      await this.upheavals.cause();
      await this.live(10);
    });
  }

  /** Has hours pass in silence until so many games have been brought back and a turn was missed, as far as it can. Throws at a fault. */
  async outliveTokens(games: number): Promise<void> {
    if (this.crowd.guild.hasBot) return;
    const isDone = (): boolean => this.silences.broughtBack >= games && this.screens.missedTurns.size > 0;
    await this.tryUntil(isDone, async () => {
      await this.silences.keep();
      await this.live(10);
    });
  }

  /** Has tournaments played until a match has been held against its game, as far as it can. Throws at a fault. */
  async decideMatch(): Promise<void> {
    const isDone = (): boolean => this.checkedMatches > 0;
    await this.tryUntil(isDone, async () => {
      await this.walks.startRound();
      await this.walks.playMatch();
    });
  }

  /** Has players stray in mid-game until enough presses have left them a way back, as far as it can. Throws at a fault. */
  async strayFromGames(): Promise<void> {
    const { world, crowd, walks } = this;
    const home = at(this.clubs, 0);
    const isDone = (): boolean => this.watchedPresses >= WATCHED_PRESSES;
    await this.tryUntil(isDone, async () => {
      const channel = crowd.pick(home.channels);
      await walks.startGame(crowd.pick(crowd.commanders), channel);
      for (let deeds = 0; deeds < STRAYS_A_GAME; deeds++) {
        await world.advance(2 * SECOND);
        const players = home.playersIn(channel);
        if (players.length === 0) break;
        const member = crowd.pick(players);
        const checkWayBack = watchWayBack(world, member, channel);
        await this.settleAfter(await this.oneOf(home.straying)(member, channel), checkWayBack);
      }
    });
  }

  /** Goes on until that many more interactions are answered, then lets every table run out. Throws at a fault. */
  async rampage(interactions: number): Promise<void> {
    const { world } = this;
    const { traffic } = world.discord;
    const { guild } = this.crowd;
    for (let deeds = 1, before = traffic.answered; traffic.answered < before + interactions; deeds++) {
      const isTime = traffic.answered > before + ADDS_BOT_AT * interactions;
      if (isTime && !guild.hasBot && !guild.conversation) world.discord.addBot(guild);
      await this.doOneOf([...this.everyday, ...this.rare]);
      if (deeds % CHECK_EVERY === 0) await this.pause();
    }
    await world.advance(8 * DAY);
    // Four people who each miss two turns of 72 hours, or an ending that waits a week for a press.
    const isQuiet = (): boolean => !world.store.games.waits.any && world.bot.liveTables() === 0;
    await world.advance(25 * DAY, () => isQuiet() && !world.store.sql.row('SELECT 1 FROM placements'));
    await this.pause();
    assert.deepEqual(world.store.sql.rows('SELECT id FROM games WHERE ended_at IS NULL'), []);
    assert.deepEqual(world.store.sql.rows('SELECT game_id FROM placements'), []);
    assert.deepEqual(new StoredTournaments(world.store).unclosed(), []);
    assert.deepEqual(new StoredDuels(world.store).unclosed(), []);
    assert.equal(world.bot.liveTables(), 0);
  }

  /** One everyday deed, with nothing checked. */
  async doSomething(): Promise<void> {
    const club = this.anyClub();
    const channel = this.crowd.pick(club.channels);
    await this.oneOf([...club.everyday, ...this.everyday])(club.somebodyIn(channel), channel);
  }

  /** With a pause after each try. It gives up in silence, so the caller checks what came of it. */
  private async tryUntil(isDone: () => boolean, attempt: () => Promise<void>): Promise<void> {
    for (let tries = 0; tries < MOST_TRIES && !isDone(); tries++) {
      await attempt();
      await this.pause();
    }
  }

  private anyClub(): Deeds {
    const { clubs, random } = this;
    const isAway = clubs.length > 1 && random.int(AWAY_FROM_HOME) === 0;
    return isAway ? this.crowd.pick(clubs.slice(1)) : at(clubs, 0);
  }

  private oneOf(deeds: readonly Deed[]): Deed[1] {
    let roll = this.random.int(sum(deeds.map(([weight]) => weight)));
    return deeds.find(([weight]) => (roll -= weight) < 0)![1];
  }

  private async live(deeds: number): Promise<void> {
    while (deeds-- > 0) await this.doOneOf(this.everyday);
  }

  /** One of these, or one of a club's own. */
  private async doOneOf(deeds: readonly Deed[]): Promise<void> {
    const { world, random } = this;
    const club = this.anyClub();
    const deed = this.oneOf([...club.everyday, ...deeds]);
    const channel = this.crowd.pick(club.channels);
    const member = club.somebodyIn(channel);
    const checkWayBack = this.isQuiet ? watchWayBack(world, member, channel) : null;
    const done = await deed(member, channel);
    // The rest of the time the next deed races this one.
    this.isQuiet = random.int(3) > 0;
    if (this.isQuiet) await this.settleAfter(done, checkWayBack);
  }

  private async settleAfter(done: unknown, checkWayBack: WayBackCheck | null): Promise<void> {
    await this.world.settle();
    if (done instanceof Interaction && checkWayBack?.(done)) this.watchedPresses++;
  }

  private async killDuringPlay(): Promise<void> {
    const { host, random } = this;
    for (const { walks, crowd } of this.clubs) await walks.playHands(crowd.channel);
    await host.killAfter(random.int(20));
    await host.start(random.int(MINUTE));
  }

  /** Both lives have the same tournament and the same day's deal to go their own ways with. */
  private async diverge(): Promise<void> {
    const { walks, crowd, random } = this;
    const member = crowd.pick(crowd.commanders);
    if (random.int(3)) await walks.startRound();
    if (random.int(3)) await walks.getReady();
    await this.upheavals.diverge(async () => {
      if (crowd.people.includes(member)) await walks.playDaily(member, crowd.pick([2, Infinity]));
      await walks.startRound();
      for (let matches = 1 + random.int(3); matches > 0; matches--) await walks.playMatch();
      await this.live(20);
      if (random.int(2)) await at(this.clubs, 0).make(walks.toForgetMe(crowd.pick(crowd.commanders)));
    });
    await this.pause();
  }

  /** Lets what is under way come to its end, and checks everything. */
  private async pause(): Promise<void> {
    const { world, town } = this;
    await this.host.rest();
    const { discord, errors, store } = world;
    assert.deepEqual(errors, []);
    assert.deepEqual([discord.traffic.malformed, discord.glitches], [[], []]);
    assert.deepEqual(
      discord.traffic.unanswered.map(({ id, description }) => ({
        description,
        logged: world.logs.filter((line) => 'interaction' in line && line.interaction === id),
      })),
      [],
    );
    assert.deepEqual(this.refusals.faults, []);
    this.screens.checkHidden();
    for (const { guild } of town.crowds) if (guild !== world.guild) this.screens.checkNothingMissed(guild);
    // An import can bring any game of this life.
    checkStore(store, this.bornAt);
    this.checkedMatches = Math.max(this.checkedMatches, checkMatches(store));
    checkFigures(store);
    town.witness.checkKept();
    town.witness.checkUnnamed();
    const started = `SELECT id, kind, status FROM games WHERE state NOT NULL AND ${WAS_PLAYED}`;
    for (const game of store.sql.rows<Record<'id' | 'kind' | 'status', string>>(started))
      this.played.set(game.id, game);
    for (const crowd of town.crowds) crowd.away = [];
    this.pauses++;
  }
}

import assert from 'node:assert/strict';
import { ApplicationCommandOptionType as OptionType, PermissionFlagsBits as Permission } from 'discord.js';
import { StoredDuels } from '../../../src/features/duels/sql.js';
import { StoredTournaments } from '../../../src/features/tournaments/sql.js';
import { DAY, HOUR, MINUTE, SECOND } from '../../../src/lib/clock.js';
import { range, sum } from '../../../src/lib/lists.js';
import { seededRandom, shuffled, type Random } from '../../../src/lib/random.js';
import type { OptionValue } from '../../../src/local-discord/command-input.js';
import type { CommandOption } from '../../../src/local-discord/commands.js';
import { offeredBy } from '../../../src/local-discord/component-input.js';
import { Interaction } from '../../../src/local-discord/interaction.js';
import { menusOf } from '../../../src/local-discord/message-parts.js';
import type { Channel, Member, Message } from '../../../src/local-discord/model.js';
import { isSeated } from '../../../src/tables/record.js';
import { idFor, idsOn } from '../controls.js';
import { checkFigures, checkMatches, checkStore } from '../invariants.js';
import { watchWayBack } from '../way-back.js';
import type { World } from '../world.js';
import { Crowd, type Press } from './crowd.js';
import { saveShortGame, WAS_PLAYED } from './history.js';
import { Host } from './host.js';
import { Meetings } from './meetings.js';
import { Overlaps } from './overlaps.js';
import { Upheavals } from './upheavals.js';
import { Walks } from './walks.js';

const NONSENSE = [
  '',
  '0',
  '-1',
  '1e9',
  'NaN',
  '1.5',
  'Z',
  '7x3 4',
  '__proto__',
  "'; --",
  '9'.repeat(30),
  '🙂',
];
/** Given once in so many commands; any other option once in three. */
const RARE_OPTIONS: Partial<Record<string, number>> = { thread: 30, opponent: 5, turn_hours: 5 };
const ZONES = ['Pago Pago', 'Europe/Berlin', 'Kiritimati', 'UTC', 'Atlantis'];
const CHECK_EVERY = 500;
const VERSIONS_KEPT = 2000;
/** How many tries it may take to bring about every overlap, or every meeting. */
const MOST_TRIES = 100;

/** With its weight. */
type Deed = [number, (member: Member, channel: Channel) => unknown];

/**
 * Seeded people who press anything on any message, as it is now or as it once was, and a host who backs up, restores,
 * imports and erases meanwhile. Slices end by real time, so a seed doesn't repeat a life exactly.
 */
export class Monkey {
  readonly overlaps = new Overlaps();
  readonly meetings: Meetings;
  /** How many presses in running games were checked for a way back to the game. */
  watchedPresses = 0;
  pauses = 0;
  /** By id, the started games that a pause has seen. A restore may have taken them from the store since. */
  readonly played = new Map<string, { kind: string; status: string }>();
  /** The most matches that one pause held against their games. */
  checkedMatches = 0;
  private readonly random: Random;
  readonly crowd: Crowd;
  readonly walks: Walks;
  private readonly host: Host;
  private readonly upheavals: Upheavals;
  private readonly versions: { message: Message; was: Message }[] = [];
  private readonly bornAt: number;
  private isQuiet = true;

  private readonly everyday: Deed[] = [
    [300, () => this.playOn()],
    [250, (member, channel) => this.pressSomething(member, channel)],
    [100, (member, channel) => this.runCommand(member, channel)],
    [80, () => this.pressOldVersion(false)],
    [40, () => this.pressOldVersion(true)],
    [150, () => this.world.advance(this.random.int(2 * SECOND))],
    [20, (member, channel) => this.world.discord.chat(member, channel, 'hello')],
    [10, (member, channel) => this.removeMessage(member, channel)],
    [40, (member) => this.helpTournament(member)],
    [10, (member, channel) => this.walks.startGame(member, channel)],
    [4, () => this.walks.playMatch()],
    [4, () => this.meetings.tryOne()],
    [2, (member) => this.walks.playDaily(member, this.pick([2, Infinity]))],
    [2, (member) => this.walks.playDuel(member, this.pick([2, Infinity]))],
    [3, (member) => this.make(this.walks.toVoid(member, this.random.int(3) === 0, this.anyModerator()))],
    [3, (member) => this.make(this.walks.toSanction(member, this.anyModerator()))],
    [2, (member) => this.make(this.walks.toForgetMe(member))],
    [1, () => this.walks.offerHonours()],
    [2, () => this.walks.changeBox()],
    [2, () => this.world.advance(this.random.int(this.random.int(8) ? MINUTE : 20 * MINUTE))],
    [1, () => this.world.advance(this.random.int(4) ? 0 : 2 * HOUR)],
    [1, () => this.host.stop().then(() => this.host.start(this.random.int(MINUTE)))],
  ];

  private readonly rare: Deed[] = [
    [2, () => this.upheavals.cause().then(() => this.pause())],
    [1, () => this.diverge()],
  ];

  /** The server begins with a `history` of so many games, over the last weeks. */
  constructor(
    private readonly world: World,
    seed: number,
    history = 0,
  ) {
    const { discord, guild, clock, store } = world;
    const random = (this.random = seededRandom(seed));
    const crowd = (this.crowd = new Crowd(world, random, this.overlaps));
    this.walks = new Walks(crowd);
    this.meetings = new Meetings(crowd, this.walks);
    this.host = new Host(world, crowd.witness, this.overlaps);
    this.upheavals = new Upheavals(crowd, this.walks, this.host, this.overlaps);
    this.bornAt = clock.now();
    guild.botPermissions |= Permission.ManageRoles;
    discord.addRole(guild, 'Prize');
    discord.addRole(guild, 'Staff', { permissions: Permission.BanMembers });
    discord.addChannel(guild, 'closed to the bot').botPermissions = 0n;
    discord.on('message', (message) => {
      if (idsOn(message).length === 0) return;
      const place = Math.min(this.versions.length, random.int(VERSIONS_KEPT));
      this.versions[place] = { message, was: { ...message } };
    });
    store.sql.write(() => {
      for (let left = history; left > 0; left--)
        saveShortGame(world, shuffled(crowd.people, random).slice(0, 2), clock.now() - left * HOUR, random);
    });
  }

  /** Has people meet in each way, as far as it can, with an upheaval after some. Throws at a fault. */
  async meetInEveryWay(): Promise<void> {
    for (let tries = 0; tries < MOST_TRIES && this.meetings.missing.length > 0; tries++) {
      await this.meetings.tryOne();
      if (this.random.int(2)) await this.upheavals.cause();
      await this.live(10);
      await this.pause();
    }
  }

  /** Brings about each overlap, as far as it can, with a little life in between. Throws at a fault. */
  async overlapEverything(): Promise<void> {
    await this.walks.offerHonours();
    await this.diverge();
    for (let tries = 0; tries < MOST_TRIES && this.overlaps.missing.length > 0; tries++) {
      await this.upheavals.cause();
      await this.live(10);
      await this.pause();
    }
  }

  /** Goes on until that many more interactions are answered, then lets every table run out. Throws at a fault. */
  async rampage(interactions: number): Promise<void> {
    const { world } = this;
    const { traffic } = world.discord;
    for (let deeds = 1, goal = traffic.answered + interactions; traffic.answered < goal; deeds++) {
      await this.doOneOf([...this.everyday, ...this.rare]);
      if (deeds % CHECK_EVERY === 0) await this.pause();
    }
    await world.advance(8 * DAY);
    // Four people who each miss two turns of 72 hours.
    await world.advance(25 * DAY, () => !world.store.games.waits.any && world.bot.liveTables() === 0);
    await this.pause();
    assert.deepEqual(world.store.sql.rows('SELECT id FROM games WHERE ended_at IS NULL'), []);
    assert.deepEqual(world.store.sql.rows('SELECT game_id FROM placements'), []);
    assert.deepEqual(new StoredTournaments(world.store).unclosed(), []);
    assert.deepEqual(new StoredDuels(world.store).unclosed(), []);
    assert.equal(world.bot.liveTables(), 0);
  }

  /** One everyday deed, with nothing checked. */
  async doSomething(): Promise<void> {
    const channel = this.pick(this.channels);
    await this.oneOf(this.everyday)(this.somebodyIn(channel), channel);
  }

  private oneOf(deeds: readonly Deed[]): Deed[1] {
    let roll = this.random.int(sum(deeds.map(([weight]) => weight)));
    return deeds.find(([weight]) => (roll -= weight) < 0)![1];
  }

  private async live(deeds: number): Promise<void> {
    while (deeds-- > 0) await this.doOneOf(this.everyday);
  }

  private async doOneOf(deeds: readonly Deed[]): Promise<void> {
    const { world, random } = this;
    const deed = this.oneOf(deeds);
    const channel = this.pick(this.channels);
    const member = this.somebodyIn(channel);
    const checkWayBack = this.isQuiet ? watchWayBack(world, member, channel) : null;
    const done = await deed(member, channel);
    // The rest of the time the next deed races this one.
    this.isQuiet = random.int(3) > 0;
    if (this.isQuiet) await world.settle();
    if (this.isQuiet && done instanceof Interaction && checkWayBack?.(done)) this.watchedPresses++;
  }

  /** Both lives have the same tournament and the same day's deal to go their own ways with. */
  private async diverge(): Promise<void> {
    const { walks, crowd, random } = this;
    const member = this.pick(crowd.people);
    if (random.int(3)) await walks.startRound();
    if (random.int(3)) await walks.getReady();
    await this.upheavals.diverge(async () => {
      if (crowd.people.includes(member)) await walks.playDaily(member, this.pick([2, Infinity]));
      await walks.startRound();
      for (let matches = 1 + random.int(3); matches > 0; matches--) await walks.playMatch();
      await this.live(20);
      if (random.int(2)) await this.make(walks.toForgetMe(this.pick(crowd.people)));
    });
    await this.pause();
  }

  /** Lets what is under way come to its end, and checks everything. */
  private async pause(): Promise<void> {
    const { world, crowd } = this;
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
    // An import can bring any game of this life.
    checkStore(store, this.bornAt);
    this.checkedMatches = Math.max(this.checkedMatches, checkMatches(store));
    checkFigures(store);
    crowd.witness.checkKept();
    crowd.witness.checkUnnamed();
    const started = `SELECT id, kind, status FROM games WHERE state NOT NULL AND ${WAS_PLAYED}`;
    for (const game of store.sql.rows<Record<'id' | 'kind' | 'status', string>>(started))
      this.played.set(game.id, game);
    crowd.away = [];
    this.pauses++;
  }

  /** The two channels and the newest thread. */
  private get channels(): Channel[] {
    const all = [...this.world.guild.channels.values()];
    return [...all.slice(0, 2), ...all.slice(2).slice(-1)];
  }

  /** Half the time a player, if a game is running there. */
  private somebodyIn(channel: Channel): Member {
    const { people } = this.crowd;
    const games = this.world.store.games
      .awake()
      .filter((it) => it.status === 'playing' && it.channelId === channel.id);
    const players = people.filter(({ id }) => games.some((game) => isSeated(game, id)));
    return this.pick(players.length > 0 && this.random.int(2) ? players : people);
  }

  private anyModerator(): Member {
    const { owner, moderator, people } = this.crowd;
    return people.includes(moderator) ? this.pick([owner, moderator]) : owner;
  }

  private async make(walk: Promise<Press | undefined>): Promise<void> {
    const press = await walk;
    if (press) await this.crowd.press(press);
  }

  /** Without some proper play no game would get to its end. */
  private async playOn(): Promise<void> {
    const { world, walks } = this;
    const { people } = this.crowd;
    const channel = this.pick(this.channels);
    await walks.playHands(channel);
    const pinged = new Set(world.sees(null, channel).flatMap((it) => it.pinged));
    const awaited = people.filter(({ id }) => pinged.has(id));
    if (this.random.int(4) === 0) await walks.pressNewest('accept', channel, awaited);
    await walks.pressNewest('snap', channel, [this.pick(people)]);
  }

  /** By chance alone, four would seldom join one, and no pair would be ready in time. */
  private async helpTournament(member: Member): Promise<void> {
    const { people, owner } = this.crowd;
    const handler = this.pick(['cup-join', 'cup-start', 'cup-ready', 'cup-ready']);
    const pressers = handler === 'cup-ready' ? people : [member, owner];
    for (const channel of this.channels) await this.walks.pressNewest(handler, channel, pressers);
  }

  private runCommand(member: Member, channel: Channel): Interaction {
    const { discord } = this.world;
    const all = discord.commandsFor(member);
    const gentle = all.filter(({ name }) => !/stop|leave|forget/.test(name));
    const entry = this.pick(this.random.int(4) > 0 ? gentle : all);
    const given = entry.options.filter(({ name }) => this.random.int(RARE_OPTIONS[name] ?? 3) === 0);
    const options = Object.fromEntries(given.map((option) => [option.name, this.valueFor(option)]));
    return this.crowd.run(member, channel, `/${entry.name}`, options);
  }

  private valueFor({ name, type, choices, min_value, max_value }: CommandOption): OptionValue {
    if (choices) return this.pick(choices).value;
    if (name === 'time_zone') return this.pick(ZONES);
    if (type === OptionType.User) return this.pick([...this.crowd.people, this.world.guild.bot]);
    if (type === OptionType.Role) return this.pick([...this.world.guild.roles.values()]);
    if (type === OptionType.Integer) return this.pick([min_value ?? 0, (min_value ?? 0) + 1, max_value ?? 0]);
    return this.random.int(2) === 0;
  }

  private pressSomething(member: Member, channel: Channel): Promise<Interaction> | undefined {
    const usable = this.world.sees(member, channel).filter((it) => idsOn(it).length > 0);
    const tables = usable.filter((it) => idFor(it, 'rules'));
    const messages = this.pick([usable, usable.slice(-3), tables, tables]);
    if (messages.length === 0) return undefined;
    const message = this.pick(messages);
    const customId = this.pick(idsOn(message));
    return this.crowd.press({ member, message, customId, values: this.valuesFor(message, customId) });
  }

  /** As an app that missed an edit would; `mangled`, with nonsense in the place of one part. */
  private async pressOldVersion(mangled: boolean): Promise<void> {
    if (this.versions.length === 0) return;
    const { message, was } = this.pick(this.versions);
    if (message.deleted) return;
    const { everybody, people } = this.crowd;
    const member = everybody.find(({ id }) => id === message.onlyFor) ?? this.pick(people);
    if (!people.includes(member)) return;
    const customId = this.pick(idsOn(was));
    const parts = customId.split(':');
    const values = this.valuesFor(was, customId);
    const target = values && this.random.int(2) === 0 ? values : parts;
    if (mangled) target[this.random.int(target.length)] = this.pick(NONSENSE);
    await this.crowd.press({ member, message, customId: parts.join(':'), values, stale: true });
  }

  private valuesFor(message: Message, customId: string): string[] | undefined {
    const menu = menusOf(message).find((it) => it.custom_id === customId);
    if (!menu) return undefined;
    if (menu.type === 3) return [this.pick(menu.options).value];
    const offered = menu.type === 8 ? this.channels : offeredBy(menu, this.world.guild);
    const count = this.random.int(Math.min(menu.max_values ?? 1, 2) + 1);
    return [...new Set(range(count).map(() => this.pick(offered).id))];
  }

  private removeMessage(member: Member, channel: Channel): void {
    const message = this.world.sees(member, channel).at(-1 - this.random.int(5));
    if (message?.onlyFor) this.world.discord.dismiss(message);
    else if (message) this.world.discord.deleteMessage(message);
  }

  private pick<T>(items: readonly T[]): T {
    return this.crowd.pick(items);
  }
}

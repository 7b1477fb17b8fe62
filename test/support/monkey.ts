import assert from 'node:assert/strict';
import { ApplicationCommandOptionType as OptionType, PermissionFlagsBits as Permission } from 'discord.js';
import { StoredTournaments } from '../../src/features/tournaments/sql.js';
import { DAY, HOUR, MINUTE, SECOND } from '../../src/lib/clock.js';
import { at, range, sum } from '../../src/lib/lists.js';
import { seededRandom, type Random } from '../../src/lib/random.js';
import type { OptionValue } from '../../src/local-discord/command-input.js';
import type { CommandOption } from '../../src/local-discord/commands.js';
import { offeredBy } from '../../src/local-discord/component-input.js';
import { Interaction } from '../../src/local-discord/interaction.js';
import { menusOf, optionsOf } from '../../src/local-discord/message-parts.js';
import type { Channel, Member, Message } from '../../src/local-discord/model.js';
import { idFor, idsOn } from './controls.js';
import { checkStore } from './invariants.js';
import { watchWayBack } from './way-back.js';
import type { World } from './world.js';

const NAMES = ['Ana', '@everyone', '**B_e_n', '🙂'.repeat(32), 'שרה', '<b>Cy</b>', '`Di`'];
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
const CHECK_EVERY = 500;
const VERSIONS_KEPT = 2000;

/** Seeded people who press anything on any message, as it is now or as it once was. */
export class Monkey {
  private readonly random: Random;
  private readonly people: Member[];
  private readonly versions: { message: Message; was: Message }[] = [];
  private checkedAt = 0;
  /** How many presses in running games were checked for a way back to the game. */
  watchedPresses = 0;

  /** Each deed with its weight. */
  private readonly deeds: [number, (member: Member, channel: Channel) => unknown][] = [
    [300, () => this.playOn()],
    [250, (member, channel) => this.pressSomething(member, channel)],
    [100, (member, channel) => this.runCommand(member, channel)],
    [80, () => this.pressOldVersion(false)],
    [40, () => this.pressOldVersion(true)],
    [150, () => this.world.advance(this.random.int(2 * SECOND))],
    [20, (member, channel) => this.world.discord.chat(member, channel, 'hello')],
    [10, (member, channel) => this.removeMessage(member, channel)],
    [40, (member) => this.helpTournament(member)],
    [2, () => this.world.advance(this.random.int(this.random.int(8) ? MINUTE : 20 * MINUTE))],
    [1, () => this.world.advance(this.random.int(4) ? 0 : 2 * HOUR)],
    [1, () => this.world.settle().then(() => this.world.restart(this.random.int(MINUTE)))],
  ];

  constructor(
    private readonly world: World,
    seed: number,
  ) {
    const { discord, guild } = world;
    this.random = seededRandom(seed);
    const permissions = Permission.ManageGuild | Permission.ManageMessages;
    this.people = [...world.people(...NAMES), discord.addMember(guild, 'Mo', { permissions })];
    guild.botPermissions |= Permission.ManageRoles;
    guild.owner = at(this.people, NAMES.length);
    discord.addRole(guild, 'Prize');
    discord.addRole(guild, 'Staff', { permissions: Permission.BanMembers });
    discord.addChannel(guild, 'closed to the bot').botPermissions = 0n;
    discord.on('message', (message) => {
      if (idsOn(message).length === 0) return;
      const place = Math.min(this.versions.length, this.random.int(VERSIONS_KEPT));
      this.versions[place] = { message, was: { ...message } };
    });
  }

  /** Goes on until that many interactions are answered, then lets every table run out. Throws at a fault. */
  async rampage(interactions: number): Promise<void> {
    const { world, random } = this;
    const { traffic } = world.discord;
    for (let deeds = 1, quiet = true; traffic.answered < interactions; deeds++) {
      let roll = random.int(sum(this.deeds.map(([weight]) => weight)));
      const deed = this.deeds.find(([weight]) => (roll -= weight) < 0);
      const [member, channel] = [this.pick(this.people), this.pick(this.channels)];
      const checkWayBack = quiet ? watchWayBack(world, member, channel) : null;
      const done = await deed?.[1](member, channel);
      // The rest of the time the next deed races this one.
      quiet = random.int(3) > 0;
      if (quiet) await world.settle();
      if (quiet && done instanceof Interaction && checkWayBack?.(done)) this.watchedPresses++;
      if (deeds % CHECK_EVERY === 0) this.check();
    }
    await world.advance(8 * DAY);
    // Four people who each miss two turns of 72 hours.
    await world.advance(25 * DAY, () => !world.store.games.waits.any && world.bot.liveTables() === 0);
    this.check();
    assert.deepEqual(world.store.sql.rows('SELECT id FROM games WHERE ended_at IS NULL'), []);
    assert.deepEqual(world.store.sql.rows('SELECT game_id FROM placements'), []);
    assert.deepEqual(new StoredTournaments(world.store).unclosed(), []);
    assert.equal(world.bot.liveTables(), 0);
  }

  private check(): void {
    const { discord, errors, store, clock } = this.world;
    assert.deepEqual(errors, []);
    assert.deepEqual(discord.traffic.malformed, []);
    assert.deepEqual(
      discord.traffic.unanswered.map(({ id, description }) => ({
        description,
        logged: this.world.logs.filter((line) => 'interaction' in line && line.interaction === id),
      })),
      [],
    );
    checkStore(store, this.checkedAt);
    this.checkedAt = clock.now();
  }

  /** The two channels and the newest thread. */
  private get channels(): Channel[] {
    const all = [...this.world.guild.channels.values()];
    return [...all.slice(0, 2), ...all.slice(2).slice(-1)];
  }

  /** Without some proper play no game would get to its end. */
  private playOn(): void {
    const { world } = this;
    const channel = this.pick(this.channels);
    for (const member of this.people) {
      const hand = world.handInTurn(member, channel);
      if (hand) world.discord.choose(member, hand, this.pick(optionsOf(hand)).value);
    }
    const pinged = new Set(world.sees(null, channel).flatMap((it) => it.pinged));
    const awaited = this.people.filter(({ id }) => pinged.has(id));
    if (this.random.int(4) === 0) this.pressNewest('accept', channel, () => awaited);
    this.pressNewest('snap', channel, () => [this.pick(this.people)]);
  }

  /** By chance alone, four would seldom join one, and no pair would be ready in time. */
  private helpTournament(member: Member): void {
    const handler = this.pick(['cup-join', 'cup-start', 'cup-ready', 'cup-ready']);
    const pressers = handler === 'cup-ready' ? this.people : [member, at(this.people, NAMES.length)];
    for (const channel of this.channels) this.pressNewest(handler, channel, () => pressers);
  }

  private pressNewest(handler: string, channel: Channel, pressers: () => Member[]): void {
    const { world } = this;
    const message = world.sees(null, channel).findLast((it) => idFor(it, handler));
    if (message)
      for (const presser of pressers()) world.discord.press(presser, message, idFor(message, handler)!);
  }

  private runCommand(member: Member, channel: Channel): Interaction {
    const { discord } = this.world;
    const all = discord.commandsFor(member);
    const gentle = all.filter(({ name }) => !/stop|leave|forget/.test(name));
    const entry = this.pick(this.random.int(4) > 0 ? gentle : all);
    const given = entry.options.filter(({ name }) => this.random.int(RARE_OPTIONS[name] ?? 3) === 0);
    const options = Object.fromEntries(given.map((option) => [option.name, this.valueFor(option)]));
    return discord.run(member, channel, `/${entry.name}`, { options });
  }

  private valueFor({ type, choices, min_value, max_value }: CommandOption): OptionValue {
    if (choices) return this.pick(choices).value;
    if (type === OptionType.User) return this.pick([...this.people, this.world.guild.bot]);
    if (type === OptionType.Role) return this.pick([...this.world.guild.roles.values()]);
    if (type === OptionType.Integer) return this.pick([min_value ?? 0, (min_value ?? 0) + 1, max_value ?? 0]);
    return this.random.int(2) === 0;
  }

  private pressSomething(member: Member, channel: Channel): Interaction | undefined {
    const { discord } = this.world;
    const usable = this.world.sees(member, channel).filter((it) => idsOn(it).length > 0);
    const tables = usable.filter((it) => idFor(it, 'rules'));
    const messages = this.pick([usable, usable.slice(-3), tables, tables]);
    if (messages.length === 0) return undefined;
    const message = this.pick(messages);
    const customId = this.pick(idsOn(message));
    const values = this.valuesFor(message, customId);
    return values
      ? discord.choose(member, message, values, { customId })
      : discord.press(member, message, customId);
  }

  /** As an app that missed an edit would; `mangled`, with nonsense in the place of one part. */
  private pressOldVersion(mangled: boolean): void {
    if (this.versions.length === 0) return;
    const { message, was } = this.pick(this.versions);
    if (message.deleted) return;
    const member = this.people.find(({ id }) => id === message.onlyFor) ?? this.pick(this.people);
    const customId = this.pick(idsOn(was));
    const parts = customId.split(':');
    const values = this.valuesFor(was, customId);
    const target = values && this.random.int(2) === 0 ? values : parts;
    if (mangled) target[this.random.int(target.length)] = this.pick(NONSENSE);
    this.world.discord.forge(member, message, parts.join(':'), { values });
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
    return at(items, this.random.int(items.length));
  }
}

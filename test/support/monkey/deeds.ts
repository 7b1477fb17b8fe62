import { ApplicationCommandOptionType as OptionType } from 'discord.js';
import { SECOND } from '../../../src/lib/clock.js';
import { range } from '../../../src/lib/lists.js';
import type { Random } from '../../../src/lib/random.js';
import type { OptionValue } from '../../../src/local-discord/command-input.js';
import type { CommandOption } from '../../../src/local-discord/commands.js';
import { offeredBy } from '../../../src/local-discord/component-input.js';
import type { Interaction } from '../../../src/local-discord/interaction.js';
import { menusOf } from '../../../src/local-discord/message-parts.js';
import type { Channel, Member, Message } from '../../../src/local-discord/model.js';
import { isSeated } from '../../../src/tables/record.js';
import { idFor, idsOn } from '../controls.js';
import type { World } from '../world.js';
import type { Crowd, Press } from './crowd.js';
import { Meetings } from './meetings.js';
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
const RARE_OPTIONS: Partial<Record<string, number>> = { thread: 30, private: 30, opponent: 5, turn_hours: 5 };
const ZONES = ['Pago Pago', 'Europe/Berlin', 'Kiritimati', 'UTC', 'Atlantis'];
const VERSIONS_KEPT = 2000;

/** With its weight. */
export type Deed = [number, (member: Member, channel: Channel) => unknown];

/** What one club's people do of a day: they press anything on any message, as it is now or as it once was. */
export class Deeds {
  readonly walks: Walks;
  readonly meetings: Meetings;
  private readonly world: World;
  private readonly random: Random;
  private readonly versions: { message: Message; was: Message }[] = [];

  /** One interaction of that member's, in that channel. */
  readonly straying: Deed[] = [
    [250, (member, channel) => this.pressSomething(member, channel)],
    [100, (member, channel) => this.runCommand(member, channel)],
  ];

  readonly everyday: Deed[] = [
    [300, () => this.playOn()],
    ...this.straying,
    [80, () => this.pressOldVersion(false)],
    [40, () => this.pressOldVersion(true)],
    [150, () => this.world.advance(this.random.int(2 * SECOND))],
    [20, (member, channel) => this.world.discord.chat(member, channel, 'hello')],
    [10, (member, channel) => this.removeMessage(member, channel)],
    [40, (member) => this.helpTournament(member)],
    [10, (member, channel) => this.walks.startGame(this.commander(member), channel)],
    [4, () => this.walks.playMatch()],
    [4, () => this.meetings.tryOne()],
    [2, (member) => this.walks.playDaily(this.commander(member), this.pick([2, Infinity]))],
    [2, (member) => this.walks.playDuel(member, this.pick([2, Infinity]))],
    [3, (member) => this.make(this.walks.toVoid(member, this.random.int(3) === 0, this.anyModerator()))],
    [3, (member) => this.make(this.walks.toSanction(member, this.anyModerator()))],
    [2, (member) => this.make(this.walks.toForgetMe(this.commander(member)))],
    [1, (member) => this.make(this.walks.toForgetMeEverywhere(this.commander(member)))],
    [1, () => this.walks.offerHonours()],
    [2, () => this.walks.changeBox()],
  ];

  constructor(readonly crowd: Crowd) {
    ({ world: this.world, random: this.random } = crowd);
    this.walks = new Walks(crowd);
    this.meetings = new Meetings(crowd, this.walks);
    this.world.discord.on('message', (message) => {
      if (message.channel.guild !== crowd.guild || idsOn(message).length === 0) return;
      const place = Math.min(this.versions.length, this.random.int(VERSIONS_KEPT));
      this.versions[place] = { message, was: { ...message } };
    });
  }

  /** The two channels and the newest thread. */
  get channels(): Channel[] {
    const all = [...this.crowd.guild.channels.values()];
    return [...all.slice(0, 2), ...all.slice(2).slice(-1)];
  }

  /** Half the time a player, if a game is running there. */
  somebodyIn(channel: Channel): Member {
    const players = this.playersIn(channel);
    return this.pick(players.length > 0 && this.random.int(2) ? players : this.crowd.people);
  }

  playersIn(channel: Channel): Member[] {
    const games = this.world.store.games
      .awake()
      .filter((it) => it.status === 'playing' && it.channelId === channel.id);
    return this.crowd.people.filter(({ id }) => games.some((game) => isSeated(game, id)));
  }

  /** That member, or if they lack the commands, a friend who has them. */
  private commander(member: Member): Member {
    const { commanders } = this.crowd;
    return commanders.includes(member) ? member : this.pick(commanders);
  }

  private anyModerator(): Member {
    const { owner, moderator, people } = this.crowd;
    return people.includes(moderator) ? this.pick([owner, moderator]) : owner;
  }

  async make(walk: Promise<Press | undefined>): Promise<void> {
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

  private runCommand(member: Member, channel: Channel): Interaction | undefined {
    const { discord } = this.world;
    const all = discord.commandsFor(member);
    if (all.length === 0) return undefined;
    const gentle = all.filter(({ name }) => !/stop|leave|forget/.test(name));
    const entry = this.pick(this.random.int(4) > 0 ? gentle : all);
    const given = entry.options.filter(({ name }) => this.random.int(RARE_OPTIONS[name] ?? 3) === 0);
    const options = Object.fromEntries(given.map((option) => [option.name, this.valueFor(option)]));
    return this.crowd.run(member, channel, `/${entry.name}`, options);
  }

  private valueFor({ name, type, choices, min_value, max_value }: CommandOption): OptionValue {
    if (choices) return this.pick(choices).value;
    if (name === 'time_zone') return this.pick(ZONES);
    if (type === OptionType.User) return this.pick([...this.crowd.people, this.crowd.guild.bot]);
    if (type === OptionType.Role) return this.pick([...this.crowd.guild.roles.values()]);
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
    const offered = menu.type === 8 ? this.channels : offeredBy(menu, this.crowd.guild);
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

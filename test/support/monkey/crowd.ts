import { SECOND } from '../../../src/lib/clock.js';
import { at } from '../../../src/lib/lists.js';
import type { Random } from '../../../src/lib/random.js';
import type { OptionValue } from '../../../src/local-discord/command-input.js';
import type { Interaction } from '../../../src/local-discord/interaction.js';
import type { Channel, Guild, Member, Message } from '../../../src/local-discord/model.js';
import { clubIdOf } from '../places.js';
import type { World } from '../world.js';
import { jobsAround } from './overlaps.js';
import type { Town } from './town.js';
import type { Witness } from './witness.js';

const MOST_AWAY = 2;
const EVERYWHERE = 'forget-everywhere:yes';

/** A use of a control. With `stale` it needn't be on the message any more. */
export interface Press {
  readonly member: Member;
  readonly message: Message;
  readonly customId: string;
  readonly values?: string[];
  readonly stale?: boolean;
}

/** One club's people. All that they do goes through here, so that the witness sees it. */
export class Crowd {
  readonly world: World;
  readonly random: Random;
  readonly guild: Guild;
  readonly clubId: string;
  /** Has the commands, and never keeps away. A conversation's has no more rights than the others. */
  readonly owner: Member;
  /** May moderate, but may erase nobody. */
  readonly moderator: Member;
  /** The latest to be erased keep away until the next pause, so that even their ids must be gone by then. */
  away: Member[] = [];
  /** Whether everybody waits for all that a press causes. Who wins a race goes by real time. */
  takesTurns = false;

  constructor(
    private readonly town: Town,
    /** The main one. */
    readonly channel: Channel,
    readonly everybody: readonly Member[],
  ) {
    ({ world: this.world, random: this.random } = town);
    this.guild = channel.guild;
    this.clubId = clubIdOf(channel.guild);
    this.owner = at(everybody, everybody.length - 1);
    this.moderator = everybody.at(-2) ?? this.owner;
  }

  get witness(): Witness {
    return this.town.witness;
  }

  get people(): Member[] {
    return this.everybody.filter((it) => !this.away.includes(it));
  }

  /** Those who have the commands here. */
  get commanders(): Member[] {
    return this.people.filter(({ id }) => this.guild.hasCommands || this.world.discord.installers.has(id));
  }

  pick<T>(items: readonly T[]): T {
    return at(items, this.random.int(items.length));
  }

  run(member: Member, channel: Channel, line: string, options?: Record<string, OptionValue>): Interaction {
    this.witness.sees(member, Object.values(options ?? {}).map(idOf));
    return this.world.discord.run(member, channel, line, { options });
  }

  /** The answer to a command in the main channel, unless the member lacks that command here. */
  async ask(
    member: Member,
    line: string,
    options?: Record<string, OptionValue>,
  ): Promise<Message | undefined> {
    const sent = await this.world.settled(this.run(member, this.channel, line, options));
    return sent.state === 'refused' ? undefined : sent.message;
  }

  /** If the press asks for an erasure, this waits until that has begun, and no longer. */
  async press(press: Press): Promise<Interaction> {
    const { world, witness } = this;
    const targets = this.erasedBy(press);
    if (targets.length === 0) return this.takesTurns ? world.settled(this.send(press)) : this.send(press);
    // At a rate limit the bot can't read the ranks, and then rightly refuses.
    if (press.customId.startsWith('moderate')) await world.advance(5 * SECOND);
    // Straight after another press it would be taken for a slip of the finger. Nothing settles, so jobs stay under way.
    world.clock.advance(SECOND / 2);
    const { store, bot, discord } = world;
    const isErasing = (): boolean =>
      targets.some(({ guild, id }) => store.erasures.underWay(clubIdOf(guild)).includes(id));
    const [wasErasing, wasQuiet] = [isErasing(), bot.inFlight() + discord.awaitingAnswer === 0];
    witness.checkKept();
    const sent = this.send(press);
    if (sent.state === 'refused') return sent;
    const isOver = this.watch(sent);
    const jobs = await jobsAround(store, () => isOver() || (!wasErasing && isErasing()));
    this.town.overlaps.count('erasure', jobs);
    const silencers = targets.map((it) => witness.asked(it));
    const silence = (): void => silencers.forEach((it) => it());
    // A message that had left before may still be on its way.
    const silenceIfOver = (): void => {
      if (!isOver()) return void discord.once('request', silenceIfOver);
      silence();
    };
    // Their clubs have their turns one after another.
    if (wasQuiet && press.customId !== EVERYWHERE) silence();
    else silenceIfOver();
    for (const it of targets) this.town.crowdOf(it).sendAway(it);
    return sent;
  }

  /** Tells whether a press has had its real answer. What waits is acknowledged first, and shown later. */
  watch(sent: Interaction): () => boolean {
    const { bot } = this.world;
    let deferred: Message['components'] | undefined;
    void sent.done.then((outcome) => {
      if (outcome.state === 'answered' && [5, 6].includes(outcome.type))
        deferred = outcome.message.components;
    });
    return () =>
      sent.state !== 'pending' && (!deferred || deferred !== sent.message.components || bot.inFlight() === 0);
  }

  sendAway(member: Member): void {
    if (member !== this.owner) this.away = [...this.away, member].slice(-MOST_AWAY);
  }

  /** Whom a press is entitled to erase. */
  private erasedBy({ member, customId }: Press): Member[] {
    if (customId === 'forget:yes') return [member];
    if (customId === EVERYWHERE) return this.town.everywhere(member);
    if (member !== this.guild.owner) return [];
    return this.everybody.filter(({ id }) => customId === `moderate-erase:${id}:yes`);
  }

  private send({ member, message, customId, values, stale }: Press): Interaction {
    const { discord } = this.world;
    this.witness.sees(member, [customId, values]);
    if (stale) return discord.forge(member, message, customId, { values });
    return values
      ? discord.choose(member, message, values, { customId })
      : discord.press(member, message, customId);
  }
}

function idOf(value: OptionValue): unknown {
  return typeof value === 'object' ? value.id : value;
}

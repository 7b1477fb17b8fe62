import { PermissionFlagsBits as Permission } from 'discord.js';
import { SECOND } from '../../../src/lib/clock.js';
import { at } from '../../../src/lib/lists.js';
import type { Random } from '../../../src/lib/random.js';
import type { OptionValue } from '../../../src/local-discord/command-input.js';
import type { Interaction } from '../../../src/local-discord/interaction.js';
import type { Channel, Member, Message } from '../../../src/local-discord/model.js';
import type { World } from '../world.js';
import { jobsAround, type Overlaps } from './overlaps.js';
import { Witness } from './witness.js';

const NAMES = ['Ana', '@everyone', '**B_e_n', '🙂'.repeat(32), 'שרה', '<b>Cy</b>', '`Di`'];
const MOST_AWAY = 2;

/** A use of a control. With `stale` it needn't be on the message any more. */
export interface Press {
  readonly member: Member;
  readonly message: Message;
  readonly customId: string;
  readonly values?: string[];
  readonly stale?: boolean;
}

/** The server's people. All that they do goes through here, so that the witness sees it. */
export class Crowd {
  readonly everybody: Member[];
  readonly owner: Member;
  /** May moderate, but may erase nobody. */
  readonly moderator: Member;
  readonly witness: Witness;
  /** The latest to be erased keep away until the next pause, so that even their ids must be gone by then. */
  away: Member[] = [];
  /** Whether everybody waits for all that a press causes. Who wins a race goes by real time. */
  takesTurns = false;

  constructor(
    readonly world: World,
    readonly random: Random,
    private readonly overlaps: Overlaps,
  ) {
    const { discord, guild } = world;
    const permissions = Permission.ManageGuild | Permission.ManageMessages | Permission.ModerateMembers;
    const members = world.people(...NAMES);
    this.moderator = discord.addMember(guild, 'Tim', { permissions: Permission.ModerateMembers });
    this.owner = guild.owner = discord.addMember(guild, 'Mo', { permissions });
    this.everybody = [...members, this.moderator, this.owner];
    this.witness = new Witness(world, this.everybody);
  }

  get people(): Member[] {
    return this.everybody.filter((it) => !this.away.includes(it));
  }

  pick<T>(items: readonly T[]): T {
    return at(items, this.random.int(items.length));
  }

  run(member: Member, channel: Channel, line: string, options?: Record<string, OptionValue>): Interaction {
    this.witness.sees(member, Object.values(options ?? {}).map(idOf));
    return this.world.discord.run(member, channel, line, { options });
  }

  /** If the press asks for an erasure, this waits until that has begun, and no longer. */
  async press(press: Press): Promise<Interaction> {
    const { world, witness } = this;
    const target = this.erasedBy(press);
    if (!target) return this.takesTurns ? world.settled(this.send(press)) : this.send(press);
    // At a rate limit the bot can't read the ranks, and then rightly refuses.
    if (press.customId.startsWith('moderate')) await world.advance(5 * SECOND);
    const { store, bot, discord } = world;
    const isErasing = (): boolean => store.erasures.underWay(target.guild.id).includes(target.id);
    const [wasErasing, wasQuiet] = [isErasing(), bot.inFlight() + discord.awaitingAnswer === 0];
    witness.checkKept();
    const sent = this.send(press);
    if (sent.state === 'refused') return sent;
    const isOver = this.watch(sent);
    const jobs = await jobsAround(store, () => isOver() || (!wasErasing && isErasing()));
    this.overlaps.count('erasure', jobs);
    const silence = witness.asked(target);
    // A message that had left before may still be on its way.
    const silenceIfOver = (): void => {
      if (!isOver()) return void discord.once('request', silenceIfOver);
      silence();
    };
    if (wasQuiet) silence();
    else silenceIfOver();
    this.sendAway(target);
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
  private erasedBy({ member, customId }: Press): Member | undefined {
    if (customId === 'forget:yes') return member;
    if (member !== this.owner) return undefined;
    return this.everybody.find(({ id }) => customId === `moderate-erase:${id}:yes`);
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

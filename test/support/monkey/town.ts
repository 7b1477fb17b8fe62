import { PermissionFlagsBits as Permission } from 'discord.js';
import { at } from '../../../src/lib/lists.js';
import type { Random } from '../../../src/lib/random.js';
import type { Channel, Conversation, Member } from '../../../src/local-discord/model.js';
import type { PlaceKind } from '../places.js';
import type { World } from '../world.js';
import { Crowd } from './crowd.js';
import { Overlaps } from './overlaps.js';
import { Witness } from './witness.js';

interface Townsperson {
  readonly name: string;
  /** They have added the application to their account. */
  readonly installs?: true;
  /** Where a server lacks the bot, Discord makes every answer to them private. */
  readonly isRestricted?: true;
  readonly permissions?: bigint;
}

/** The last owns every server. The one before may moderate, but may erase nobody. */
const PEOPLE: Townsperson[] = [
  { name: 'Ana', installs: true },
  { name: '@everyone' },
  { name: '**B_e_n', installs: true },
  { name: '🙂'.repeat(32), isRestricted: true },
  { name: 'שרה' },
  { name: '<b>Cy</b>', installs: true, isRestricted: true },
  { name: '`Di`' },
  { name: 'Tim', installs: true, permissions: Permission.ModerateMembers },
  {
    name: 'Mo',
    installs: true,
    permissions: Permission.ManageGuild | Permission.ManageMessages | Permission.ModerateMembers,
  },
];

/** By their places in `PEOPLE`. The last has the commands. */
const FEW: Partial<Record<Conversation, number[]>> = { direct: [1, 0], bot: [2] };

/** The same nine people in each of their clubs. All are in the world's server, which has the bot. */
export class Town {
  /** The first is their home, where most happens. */
  readonly crowds: Crowd[];
  readonly witness: Witness;
  readonly overlaps: Overlaps;
  private readonly ids: string[];

  constructor(
    readonly world: World,
    readonly random: Random,
    home: PlaceKind,
  ) {
    const { discord } = world;
    this.ids = PEOPLE.map(() => discord.ids.next());
    const chats = (...kinds: Conversation[]): Channel[] => kinds.map((it) => discord.addConversation(it));
    const withoutBot = {
      server: () => [],
      conversation: () => chats('group', 'direct', 'bot'),
      'strange-server': () => [discord.addChannel(discord.addStrangeGuild()), ...chats('group')],
    }[home]();
    this.crowds = [...withoutBot, world.channel].map((it) => new Crowd(this, it, this.settle(it)));
    this.witness = new Witness(
      world,
      this.crowds.flatMap(({ everybody }) => everybody),
    );
    this.overlaps = new Overlaps(home);
  }

  get home(): Crowd {
    return at(this.crowds, 0);
  }

  /** The same person, in each of their clubs. */
  everywhere({ id }: Member): Member[] {
    return this.crowds.flatMap(({ everybody }) => everybody.filter((it) => it.id === id));
  }

  crowdOf({ guild }: Member): Crowd {
    return this.crowds.find((it) => it.guild === guild) as Crowd;
  }

  private settle({ guild }: Channel): Member[] {
    const { discord } = this.world;
    const places = (guild.conversation && FEW[guild.conversation]) ?? PEOPLE.keys();
    const members = [...places].map((place) => {
      const { name, installs, isRestricted, permissions } = at(PEOPLE, place);
      const id = at(this.ids, place);
      const member = discord.addMember(guild, name, guild.conversation ? { id } : { id, permissions });
      if (installs && !guild.hasBot) discord.install(member);
      if (isRestricted && !guild.conversation) member.permissions &= ~Permission.UseExternalApps;
      return member;
    });
    if (guild.conversation) return members;
    guild.owner = at(members, members.length - 1);
    guild.botPermissions |= Permission.ManageRoles;
    discord.addRole(guild, 'Prize');
    discord.addRole(guild, 'Staff', { permissions: Permission.BanMembers });
    discord.addChannel(guild, 'closed to the bot').botPermissions = 0n;
    return members;
  }
}

// The playground's three places, and the personas who are in all of them.
import { PermissionFlagsBits as Permission } from 'discord.js';
import { at } from '../lib/lists.js';
import type { LocalDiscord } from '../local-discord/local-discord.js';
import type { Guild, Member } from '../local-discord/model.js';
import { CLUB_ID, fixedId, GROUP_CHAT_ID, OTHER_SERVER_ID } from './ids.js';

/** The page opens on the first. */
export type Places = readonly [Guild, ...Guild[]];

const PERSONAS = ['Ana', 'Ben', 'Cy', 'Dee', 'Eli', 'Fay'];
const MANAGER =
  Permission.ManageGuild | Permission.ManageMessages | Permission.ManageRoles | Permission.ModerateMembers;
/** The bot's own role stands under Founder. Their ids go by their places in this list. */
const ROLES = [
  { name: 'Manager', position: 13, permissions: MANAGER },
  { name: 'Founder', position: 11 },
  { name: 'Champion', position: 3 },
  { name: 'Leader', position: 2 },
  { name: 'Collector', position: 1 },
  { name: 'Moderator', position: 12, permissions: Permission.ModerateMembers },
];

export function addPlaces(discord: LocalDiscord): Places {
  return [addServerWithBot(discord), addGroupChat(discord), addServerWithoutBot(discord)];
}

export function memberIn(places: Places, placeId = '', personaId = ''): Member | undefined {
  return places.find(({ id }) => id === placeId)?.members.get(personaId);
}

/** The first persona owns it, and the last is a moderator. */
function addServerWithBot(discord: LocalDiscord): Guild {
  const guild = discord.addGuild('Card Club', CLUB_ID);
  discord.addChannel(guild, 'general', fixedId(100));
  discord.addChannel(guild, 'cards', fixedId(101));
  const people = addPersonas(discord, guild);
  guild.botPermissions |= Permission.ManageRoles;
  const roles = ROLES.map(({ name, ...role }, index) =>
    discord.addRole(guild, name, { id: fixedId(300 + index), ...role }),
  );
  guild.owner = at(people, 0);
  guild.owner.roles.add(at(roles, 0));
  at(people, people.length - 1).roles.add(at(roles, roles.length - 1));
  // To a new database this is news, and the bot says hello.
  discord.addBot(guild);
  return guild;
}

/** The first persona brings the commands. */
function addGroupChat(discord: LocalDiscord): Guild {
  const { guild } = discord.addConversation('group', 'Friends', GROUP_CHAT_ID);
  discord.install(at(addPersonas(discord, guild), 0));
  return guild;
}

/** The first persona manages it. An owner's answers would be public in every channel, so none of them owns it. */
function addServerWithoutBot(discord: LocalDiscord): Guild {
  const guild = discord.addStrangeGuild('Book Circle', OTHER_SERVER_ID);
  discord.addChannel(guild, 'lounge', fixedId(110));
  discord.updateChannel(discord.addChannel(guild, 'quiet', fixedId(111)), {
    overwrites: { [guild.id]: { deny: Permission.UseExternalApps } },
  });
  at(addPersonas(discord, guild), 0).permissions |= MANAGER;
  return guild;
}

function addPersonas(discord: LocalDiscord, guild: Guild): Member[] {
  return PERSONAS.map((name, index) => discord.addMember(guild, name, { id: fixedId(200 + index) }));
}

import { PermissionFlagsBits as Permission } from 'discord.js';
import { at } from '../lib/lists.js';
import type { LocalDiscord } from '../local-discord/local-discord.js';
import type { Guild } from '../local-discord/model.js';
import { snowflakeAt } from '../local-discord/snowflakes.js';
import { CLUB_ID, FOUNDED } from './club-id.js';

const CHANNELS = ['general', 'cards'];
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

/** The playground's server. Its ids never change, because the bot keeps games and gems by them. */
export function addClub(discord: LocalDiscord): Guild {
  const guild = discord.addGuild('Card Club', CLUB_ID);
  CHANNELS.forEach((name, index) => discord.addChannel(guild, name, snowflakeAt(FOUNDED, 100 + index)));
  const people = PERSONAS.map((name, index) =>
    discord.addMember(guild, name, { id: snowflakeAt(FOUNDED, 200 + index) }),
  );
  guild.botPermissions |= Permission.ManageRoles;
  const roles = ROLES.map(({ name, ...role }, index) =>
    discord.addRole(guild, name, { id: snowflakeAt(FOUNDED, 300 + index), ...role }),
  );
  // The first persona owns the server, and the last is a moderator.
  guild.owner = at(people, 0);
  guild.owner.roles.add(at(roles, 0));
  at(people, people.length - 1).roles.add(at(roles, roles.length - 1));
  // To a new database this is news, and the bot says hello.
  discord.addBot(guild);
  return guild;
}

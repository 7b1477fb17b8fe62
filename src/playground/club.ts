import { PermissionFlagsBits as Permission } from 'discord.js';
import type { LocalDiscord } from '../local-discord/local-discord.js';
import type { Guild } from '../local-discord/model.js';
import { snowflakeAt } from '../local-discord/snowflakes.js';

const FOUNDED = Date.UTC(2024, 5, 1);
const CHANNELS = ['general', 'cards'];
const PERSONAS = ['Ana', 'Ben', 'Cy', 'Dee', 'Eli', 'Fay'];
const MODERATOR = Permission.ManageGuild | Permission.ManageMessages;
/** The bot's own role stands between the second and the third. */
const ROLES = [
  { name: 'Moderator', position: 12, permissions: MODERATOR | Permission.ManageRoles },
  { name: 'Founder', position: 11 },
  { name: 'Champion', position: 3 },
  { name: 'Leader', position: 2 },
  { name: 'Collector', position: 1 },
];

/** The playground's server. Its ids never change, because the bot keeps games and gems by them. */
export function addClub(discord: LocalDiscord): Guild {
  const guild = discord.addGuild('Card Club', snowflakeAt(FOUNDED));
  CHANNELS.forEach((name, index) => discord.addChannel(guild, name, snowflakeAt(FOUNDED, 100 + index)));
  PERSONAS.forEach((name, index) =>
    discord.addMember(guild, name, {
      id: snowflakeAt(FOUNDED, 200 + index),
      permissions: index === 0 ? MODERATOR : 0n,
    }),
  );
  guild.botPermissions |= Permission.ManageRoles;
  const roles = ROLES.map(({ name, ...role }, index) =>
    discord.addRole(guild, name, { id: snowflakeAt(FOUNDED, 300 + index), ...role }),
  );
  const [ana] = guild.members.values();
  for (const role of roles) if (role.permissions) ana?.roles.add(role);
  return guild;
}

import { z } from 'zod';
import { rowList } from '../../store/lists/declare.js';
import { clubId, discordId, time } from '../../store/lists/fields.js';
import { gemRoles, HONOURS, MOST_GEM_ROLES, TOPICS } from './rules.js';

export const HONOUR_SETTINGS = z
  .object({
    channelId: discordId.nullable(),
    roles: z.array(z.object({ honour: z.literal(HONOURS), roleId: discordId })),
  })
  .refine(
    ({ roles }) => new Set(roles.map((it) => it.honour)).size === roles.length,
    'an honour has two roles',
  )
  .refine(
    (it) => gemRoles(it).length <= MOST_GEM_ROLES,
    `more than ${MOST_GEM_ROLES} gem totals have a role`,
  );

/** The latest day, week and season that each server was told of. */
export const ANNOUNCEMENTS = rowList({
  name: 'announcements',
  fields: { guildId: clubId, topic: z.enum(TOPICS), edition: z.int().min(0) },
  key: ['guildId', 'topic'],
  version: 'edition',
});

/** The roles that the bot has given, and not taken back. */
export const HOLDINGS = rowList({
  name: 'holdings',
  fields: { guildId: clubId, userId: discordId, roleId: discordId },
  key: ['guildId', 'userId', 'roleId'],
  owner: 'userId',
});

/**
 * Roles that somebody may have from the bot, although no holding says so: they were erased, say. Only the bot can take
 * a role, so such a row has no `owner`, and outlasts their erasure.
 */
export const ROLES_TO_TAKE = rowList({
  name: 'roles_to_take',
  fields: {
    guildId: clubId,
    holderId: discordId,
    roleId: discordId,
    /** When the bot first tried. */
    since: time.nullable(),
  },
  key: ['guildId', 'holderId', 'roleId'],
});

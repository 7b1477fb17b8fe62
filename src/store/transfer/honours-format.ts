import { z } from 'zod';
import { GEM_TOTALS, gemRoles, MOST_GEM_ROLES, TOPICS } from '../../standings/honours.js';
import { discordId } from './fields.js';

export const honours = z
  .object({
    channelId: discordId.nullable(),
    roles: z.array(z.object({ honour: z.literal(['champion', 'leader', ...GEM_TOTALS]), roleId: discordId })),
  })
  .refine(
    ({ roles }) => new Set(roles.map((it) => it.honour)).size === roles.length,
    'an honour has two roles',
  )
  .refine(
    (it) => gemRoles(it).length <= MOST_GEM_ROLES,
    `more than ${MOST_GEM_ROLES} gem totals have a role`,
  );

export const announcement = z.object({ guildId: discordId, topic: z.enum(TOPICS), edition: z.int().min(0) });

export const holding = z.object({ guildId: discordId, userId: discordId, roleId: discordId });

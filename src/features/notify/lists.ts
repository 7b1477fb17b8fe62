import { z } from 'zod';
import { rowList } from '../../store/lists/declare.js';
import { clubId, discordId, time } from '../../store/lists/fields.js';
import type { Notification, Subscription } from './rules.js';

/** One that was ended stays, so that an older export can't bring it back. */
export const SUBSCRIPTIONS = rowList({
  name: 'subscriptions',
  fields: {
    guildId: clubId,
    channelId: discordId,
    userId: discordId,
    wanted: z.boolean(),
    ignored: z.int().min(0),
    changedAt: time,
  },
  key: ['guildId', 'channelId', 'userId'],
  owner: 'userId',
  version: 'changedAt',
  beganAt: (_, { changedAt }: Subscription) => changedAt,
});

export const NOTIFICATIONS = rowList({
  name: 'notifications',
  fields: { guildId: clubId, channelId: discordId, userId: discordId, tableId: discordId, at: time },
  key: ['guildId', 'tableId', 'userId'],
  owner: 'userId',
  beganAt: (_, { at }: Notification) => at,
});

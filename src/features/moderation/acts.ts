import { z } from 'zod';
import { rowList } from '../../store/lists/declare.js';
import { discordId, userId } from '../../store/lists/fields.js';
import type { Sanction, StoreCore } from '../../store/stored-feature.js';

/** What a moderator can do to a member, or with `void` to a game. All but `erase` can be undone. */
const MEASURES = ['hide', 'bar', 'void', 'erase'] as const;
export type Measure = (typeof MEASURES)[number];

/** Ids are numbers of any length. */
export const IN_ORDER = 'CAST(id AS INTEGER)';

const fields = {
  guildId: discordId,
  /** Of the press, so it tells the time too. */
  id: discordId,
  moderatorId: userId,
  measure: z.enum(MEASURES),
  /** A user's, or for `void` a game's. */
  targetId: userId,
  /** Whether this act lifts the measure. */
  undone: z.boolean(),
};

export type ModeratorAct = z.infer<z.ZodObject<typeof fields>>;

/** What moderators did. The latest act for a measure and a target is the one in force. */
export const ACTS = rowList({
  name: 'moderation',
  fields,
  key: ['guildId', 'id'],
  order: IN_ORDER,
  mentions: {
    in: ({ moderatorId, targetId }) => [moderatorId, targetId],
    where: `@userId IN (moderator_id, target_id) ORDER BY ${IN_ORDER}`,
    anonymise(act, { guildId, userId, alias }, store) {
      const renamed = (id: string): string => (id === userId ? alias : id);
      // A bar outlasts the erasure, and so keeps their id.
      const stays = act.measure === 'bar' && !latestActs(store, guildId, 'bar', userId)[0]?.undone;
      return {
        ...act,
        moderatorId: renamed(act.moderatorId),
        targetId: stays ? act.targetId : renamed(act.targetId),
      };
    },
  },
});

export function inForce(store: StoreCore, guildId: string, sanction: Sanction, targetId?: string): string[] {
  return latestActs(store, guildId, sanction, targetId).flatMap(({ id, undone }) => (undone ? [] : id));
}

function latestActs(
  { sql }: StoreCore,
  guildId: string,
  measure: Sanction,
  targetId?: string,
): { id: string; undone: number }[] {
  const query = `SELECT target_id AS id, undone, max(${IN_ORDER}) FROM moderation
    WHERE guild_id = @guildId AND measure = @measure ${targetId ? 'AND target_id = @targetId' : ''} GROUP BY target_id`;
  return sql.rows(query, { guildId, measure, targetId });
}

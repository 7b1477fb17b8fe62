import { z } from 'zod';
import { rowList } from '../../store/lists/declare.js';
import { clubId, discordId, userId } from '../../store/lists/fields.js';
import { isMark, markOf } from '../../store/lists/people.js';
import type { Sanction, StoreCore } from '../../store/stored-feature.js';
import { isAnonymous } from '../../tables/anonymous.js';
import { isPerson, type TableRecord } from '../../tables/record.js';

/** What a moderator can do to a member, or with `void` to a game. All but `erase` can be undone. */
const MEASURES = ['hide', 'bar', 'void', 'erase'] as const;
export type Measure = (typeof MEASURES)[number];

/** Ids are numbers of any length. */
export const IN_ORDER = 'CAST(id AS INTEGER)';

const fields = {
  guildId: clubId,
  /** Of the press, so it tells the time too. */
  id: discordId,
  moderatorId: userId,
  measure: z.enum(MEASURES),
  /** A user's, their mark while they are erased, or for `void` a game's. */
  targetId: userId,
  /** Whether this act lifts the measure. */
  undone: z.boolean(),
  /** One press can void many games, and numbers them from 0, the newest first. */
  part: z.int().min(0).default(0),
};

export type ModeratorAct = z.infer<z.ZodObject<typeof fields>>;

type Subject = Pick<ModeratorAct, 'guildId' | 'measure' | 'targetId'>;

/** What moderators did. The latest act for a measure and a target is the one in force. */
export const ACTS = rowList({
  name: 'moderation',
  fields,
  key: ['guildId', 'id', 'part'],
  order: `${IN_ORDER}, part`,
  // A file that has an alias where the database has a mark knows that the measure was lifted before the erasure.
  merge: ({ targetId }, stored) =>
    isMark(stored.targetId) && isAnonymous(targetId) ? { ...stored, targetId } : stored,
  mentions: {
    in: ({ moderatorId, targetId }) => [moderatorId, targetId],
    where: `@userId IN (moderator_id, target_id) ORDER BY ${IN_ORDER}`,
    anonymise(act, { guildId, userId, alias }, store) {
      const isMarked = act.targetId === userId && !isAnonymous(userId) && outlastsErasure(store, act);
      const renamed = (id: string): string => (id === userId ? alias : id);
      return {
        ...act,
        moderatorId: renamed(act.moderatorId),
        targetId: isMarked ? markOf(guildId, userId) : renamed(act.targetId),
      };
    },
  },
});

/** With no `targetId`, somebody who was erased and hasn't played since is there by their mark. */
export function inForce(store: StoreCore, guildId: string, measure: Sanction, targetId?: string): string[] {
  if (targetId) return latestAct(store, { guildId, measure, targetId })?.undone === false ? [targetId] : [];
  const query = `SELECT target_id AS id, undone, max(${IN_ORDER}) FROM moderation
    WHERE guild_id = ? AND measure = ? GROUP BY target_id`;
  return store.sql
    .rows<{ id: string; undone: number }>(query, guildId, measure)
    .flatMap(({ id, undone }) => (undone ? [] : id));
}

export function latestAct(store: StoreCore, subject: Subject): ModeratorAct | undefined {
  return actsOn(store, subject)[0];
}

/** Somebody who is dealt in after their erasure is stored again, and boards know them only by their id. */
export function recogniseMarked({ sql }: StoreCore, { guildId, seats, state }: TableRecord): void {
  if (!state) return;
  const update = `UPDATE moderation SET target_id = ? WHERE guild_id = ? AND measure IN ('hide', 'bar') AND target_id = ?`;
  for (const { userId } of seats.filter(isPerson)) sql.run(update, userId, guildId, markOf(guildId, userId));
}

/** Newest first. */
function actsOn(store: StoreCore, { guildId, measure, targetId }: Subject): ModeratorAct[] {
  const mark = measure === 'void' ? targetId : markOf(guildId, targetId);
  const condition = `guild_id = ? AND measure = ? AND target_id IN (?, ?) ORDER BY ${IN_ORDER} DESC`;
  return ACTS.where(store, condition, guildId, measure, targetId, mark);
}

/** A measure's acts are kept or given up together, since the latest decides. An imported one may be the latest. */
function outlastsErasure(store: StoreCore, act: ModeratorAct): boolean {
  const acts = actsOn(store, act);
  const isLifted = acts[0]?.undone && BigInt(acts[0].id) >= BigInt(act.id);
  return !isLifted || acts.some(({ targetId }) => targetId !== act.targetId);
}

/** An SQL condition: whether a game of `@guildId` is void. */
export function isVoid(gameId: string): string {
  return `(SELECT undone FROM moderation WHERE guild_id = @guildId AND measure = 'void' AND target_id = ${gameId}
    ORDER BY ${IN_ORDER} DESC LIMIT 1) IS 0`;
}

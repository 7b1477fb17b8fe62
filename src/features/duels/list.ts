import { z } from 'zod';
import { BOX_FORMAT } from '../../games/snarkas/options.js';
import { at } from '../../lib/lists.js';
import { readLog } from '../../store/games/game-rows.js';
import { documentList } from '../../store/lists/declare.js';
import { clubId, discordId, time, userId } from '../../store/lists/fields.js';
import type { Erasure, StoreCore } from '../../store/stored-feature.js';
import { ANONYMOUS_NAME } from '../../tables/anonymous.js';
import { decidedAt, end, ENDINGS, otherThan, winnerOf, withSides, type Duel, type Duellist } from './duel.js';

const duellist = z.object({
  userId,
  name: z.string(),
  roundId: discordId.nullable(),
  result: z.object({ score: z.int(), at: time, voided: z.boolean() }).nullable(),
});

const format = z
  .object({
    id: discordId,
    guildId: clubId,
    channelId: discordId.nullable(),
    createdAt: time,
    span: z.object({ since: time, deadline: time }),
    seed: z.string().regex(/^[0-9a-f]{32}$/),
    gems: BOX_FORMAT.optional(),
    sides: z.tuple([duellist, duellist]),
    ending: z.enum(ENDINGS).nullable(),
    cardId: discordId.nullable(),
    shown: z.string().nullable(),
    invitationId: discordId.nullable(),
    warned: z.literal(true).optional(),
    told: z.boolean(),
    closed: z.boolean(),
  })
  .refine(({ sides }) => sides[0].userId !== sides[1].userId, 'nobody can duel themselves')
  .refine(({ closed, ending }) => !closed || ending, 'a duel that is "closed" has an "ending"');

const declared = documentList<Duel>({
  name: 'duels',
  key: ['id'],
  order: 'created_at, id',
  format: () => format,
  toRow,
  fromRow: ({ state }) => JSON.parse(String(state)) as Duel,
  beganAt: (_, { createdAt }) => createdAt,
  merge,
  mentions: {
    in: ({ sides }) => sides.map((it) => it.userId),
    where: `rowid IN (SELECT rowid FROM duels WHERE guild_id = @guildId AND challenger_id = @userId
      UNION ALL SELECT rowid FROM duels WHERE guild_id = @guildId AND opponent_id = @userId) ORDER BY closed`,
    anonymise,
    samePeople: (inFile, stored) =>
      inFile.sides.map((it, side) => [it.userId, at(stored.sides, side).userId]),
  },
});

export const DUELS: typeof declared = {
  ...declared,
  copyForPerson: (_, duel) => ({ ...duel, seed: undefined, shown: undefined }),

  // Whoever has seen the cards since the backup would play them again.
  afterRestore(store, replaced) {
    if (!store.sql.row(`SELECT 1 FROM sqlite_schema WHERE name = 'duels'`)) return;
    for (const duel of declared.where(store, 'closed = 0')) {
      const later = declared.get(replaced, duel);
      const isSeen = later?.sides.some(
        (it, side) => it.roundId && progressOf(it, replaced) !== progressOf(at(duel.sides, side), store),
      );
      if (later?.ending || isSeen) declared.put(store, end(duel, 'called-off'));
    }
  },
};

export function anonymise(duel: Duel, { userId, alias }: Erasure): Duel {
  if (!duel.sides.some((it) => it.userId === userId)) return duel;
  return withSides(end(duel, 'called-off'), (it) =>
    it.userId === userId ? { ...it, userId: alias, name: ANONYMOUS_NAME } : it,
  );
}

/** Equal for two copies of a side that have seen the same cards. */
function progressOf({ roundId }: Duellist, { sql }: StoreCore): string | null {
  return roundId && `${roundId} ${readLog(sql, roundId).length}`;
}

/** Each copy may have what the other lacks. The results are then worked out again from the rounds. */
function merge(inFile: Duel, stored: Duel): Duel {
  const both = withSides(stored, (it, side) => ({
    ...it,
    roundId: it.roundId ?? at(inFile.sides, side).roundId,
  }));
  return {
    ...both,
    span: inFile.span.deadline > stored.span.deadline ? inFile.span : stored.span,
    ending: stored.ending ?? inFile.ending,
    invitationId: stored.invitationId ?? inFile.invitationId,
    ...((stored.warned ?? inFile.warned) && { warned: true }),
    told: stored.told || inFile.told,
    closed: stored.closed || inFile.closed,
  };
}

function toRow(duel: Duel): Record<string, unknown> {
  const [challenger, opponent] = duel.sides;
  const winner = winnerOf(duel);
  return {
    id: duel.id,
    guild_id: duel.guildId,
    channel_id: duel.channelId,
    challenger_id: challenger.userId,
    opponent_id: opponent.userId,
    created_at: duel.createdAt,
    closed: Number(duel.closed),
    winner_id: winner?.userId ?? null,
    loser_id: winner && otherThan(duel, winner.userId).userId,
    decided_at: winner && decidedAt(duel),
    // In the format's order, so that equal duels are equal rows.
    state: JSON.stringify(format.parse(duel)),
  };
}

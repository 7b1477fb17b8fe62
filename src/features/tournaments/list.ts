import { z } from 'zod';
import { findGame } from '../../store/games/game-rows.js';
import { documentList } from '../../store/lists/declare.js';
import { clubId, discordId, optionsFormat, time, userId } from '../../store/lists/fields.js';
import { erasuresUnderWay } from '../../store/lists/people.js';
import type { Erasure, StoreCore } from '../../store/stored-feature.js';
import { ANONYMOUS_NAME, isAnonymous } from '../../tables/anonymous.js';
import { disagreementOf } from './rules/results.js';
import { anonymise } from './rules/tournament.js';
import { ENTRANTS, MOST_ROUNDS, type Entrant, type Round, type Tournament } from './rules/types.js';

const entrant = z.int().min(0);
const points = z.literal([0, 0.5, 1]);

const match = z.object({
  pair: z.tuple([entrant, entrant]),
  ready: z.tuple([z.boolean(), z.boolean()]),
  channelId: discordId.nullable(),
  messageId: discordId.nullable(),
  recalls: z.int().min(0),
  deadline: time.nullable(),
  gameId: discordId.nullable(),
  result: z
    .object({
      points: z.tuple([points, points]),
      why: z.enum(['played', 'score', 'forfeit', 'no-show']),
      played: z.tuple([z.boolean(), z.boolean()]).optional(),
    })
    .nullable(),
  replays: z.int().min(1).optional(),
});

const tournament = z.object({
  id: discordId,
  guildId: clubId,
  channelId: discordId,
  threadsIn: z.int().min(0).nullable(),
  kind: z.string(),
  options: z.looseObject({}),
  roundCount: z.int().min(1).max(MOST_ROUNDS).nullable(),
  organiserId: userId,
  entrants: z
    .array(z.object({ userId, name: z.string(), status: z.enum(['in', 'left', 'dropped', 'removed']) }))
    .max(ENTRANTS.max),
  rounds: z.array(z.object({ matches: z.array(match), bye: entrant.nullable() })).max(MOST_ROUNDS),
  appointment: z.object({ at: time, reminder: z.enum(['later', 'due', 'sent']) }).optional(),
  pingId: discordId.optional(),
  reopens: discordId.optional(),
  reopened: z.literal(true).optional(),
  deadline: time.nullable(),
  fairUntil: time.optional(),
  ending: z
    .object({
      reason: z.enum(['played-out', 'no-pairing', 'stopped', 'expired', 'lost-channel']),
      at: time,
      champion: entrant.nullable(),
    })
    .nullable(),
  messageId: discordId.nullable(),
  closed: z.boolean(),
  revision: z.int().min(0),
});

/** Each is one piece of JSON, and a few columns that repeat parts of it. */
export const TOURNAMENTS = documentList<Tournament>({
  name: 'tournaments',
  format({ games }) {
    const kinds = games.map((game) =>
      tournament.extend({ kind: z.literal(game.kind), options: optionsFormat(game) }),
    );
    return z.discriminatedUnion('kind', kinds as [(typeof kinds)[number]]).superRefine((cup, context) => {
      const message = faultOf(cup);
      if (message) context.addIssue({ code: 'custom', message });
    });
  },
  key: ['id'],
  order: 'CAST(id AS INTEGER)',
  version: 'revision',
  // A game that went another way here has been kept, so its tournament is too. So is one that began with other people.
  hasDiverged: (cup, stored, { sql }) =>
    disagreementOf(cup, (id) => findGame(sql, id)) !== undefined || leavesOut(cup, stored),
  toRow: (cup) => ({
    id: cup.id,
    guild_id: cup.guildId,
    ended_at: cup.ending?.at ?? null,
    closed: Number(cup.closed),
    champion_id: cup.entrants[cup.ending?.champion ?? -1]?.userId ?? null,
    state: JSON.stringify(cup),
  }),
  fromRow: ({ state }) => JSON.parse(String(state)) as Tournament,
  mentions: {
    in: ({ organiserId, entrants }) => [organiserId, ...entrants.map((it) => it.userId)],
    where: 'instr(state, json_quote(@userId)) ORDER BY closed, ended_at',
    anonymise: anonymised,
    samePeople,
  },
});

function leavesOut({ entrants }: Tournament, { rounds, entrants: stored }: Tournament): boolean {
  const isMissing = ({ userId }: Entrant): boolean =>
    !isAnonymous(userId) && !entrants.some((it) => it.userId === userId);
  return rounds.length > 0 && stored.some(isMissing);
}

/** An erasure reaches ended tournaments late. Meanwhile this is how one may be shown. */
export function withoutErased({ sql }: StoreCore, cup: Tournament): Tournament {
  return erasuresUnderWay(sql, cup.guildId).reduce(anonymised, cup);
}

function anonymised(cup: Tournament, { userId, alias }: Erasure): Tournament {
  return anonymise(cup, userId, { userId: alias, name: ANONYMOUS_NAME });
}

/** Entrants keep their places only from the start on, and two copies share a start only if they share a call. */
function samePeople(inFile: Tournament, stored: Tournament): [string, string][] {
  const calls = (round?: Round): string[] => round?.matches.flatMap(({ messageId }) => messageId ?? []) ?? [];
  const lastShared = inFile.rounds.findLastIndex((round, index) =>
    calls(round).some((id) => calls(stored.rounds[index]).includes(id)),
  );
  const paired = inFile.rounds.slice(0, lastShared + 1).flatMap(playersOf);
  const idAt = ({ entrants }: Tournament, entrant: number): string => entrants[entrant]?.userId ?? '';
  return [
    [inFile.organiserId, stored.organiserId],
    ...paired.map((it): [string, string] => [idAt(inFile, it), idAt(stored, it)]),
  ];
}

/** What can be wrong although each field is sound. */
function faultOf({ entrants, rounds, ending, closed }: Tournament): string | undefined {
  const isOnce = (items: readonly unknown[]): boolean => new Set(items).size === items.length;
  const placed = rounds.map(playersOf);
  if (!isOnce(entrants.map((it) => it.userId))) return 'it lists an entrant twice';
  if ([...placed.flat(), ending?.champion ?? -1].some((it) => it >= entrants.length))
    return 'it refers to an entrant whom it does not list';
  if (!placed.every(isOnce)) return 'a round has an entrant twice';
  if (rounds.length > 0 && entrants.length < ENTRANTS.min) return 'it has begun with too few entrants';
  return closed && !ending ? 'it is closed, and has no ending' : undefined;
}

function playersOf({ matches, bye }: Round): number[] {
  return matches.flatMap(({ pair }) => pair).concat(bye ?? []);
}

import { z } from 'zod';
import { ENTRANTS, MOST_ROUNDS, type Tournament } from '../../tournaments/rules/types.js';
import { discordId, time, userId } from './fields.js';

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
    .object({ points: z.tuple([points, points]), why: z.enum(['played', 'score', 'forfeit', 'no-show']) })
    .nullable(),
});

export const tournament = z.object({
  id: discordId,
  guildId: discordId,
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
  deadline: time.nullable(),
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

/** For what can be wrong although each field is sound. */
export function checkTournament(cup: Tournament, context: z.RefinementCtx): void {
  const message = faultOf(cup);
  if (message) context.addIssue({ code: 'custom', message });
}

function faultOf({ entrants, rounds, ending, closed }: Tournament): string | undefined {
  const isOnce = (items: readonly unknown[]): boolean => new Set(items).size === items.length;
  const placed = rounds.map(({ matches, bye }) => [...matches.flatMap(({ pair }) => pair), bye ?? []].flat());
  if (!isOnce(entrants.map((it) => it.userId))) return 'it lists an entrant twice';
  if ([...placed.flat(), ending?.champion ?? -1].some((it) => it >= entrants.length))
    return 'it refers to an entrant whom it does not list';
  if (!placed.every(isOnce)) return 'a round has an entrant twice';
  if (rounds.length > 0 && entrants.length < ENTRANTS.min) return 'it has begun with too few entrants';
  return closed && !ending ? 'it is closed, and has no ending' : undefined;
}

// A game as an export has it.
import { z } from 'zod';
import type { Game } from '../../tables/game.js';
import { MOST_GUESTS } from '../../tables/guests.js';
import { LONGEST_QUEUE } from '../../tables/waiting/queue.js';
import {
  isPerson,
  LONGEST_HEAD_START,
  playerId,
  LACKS,
  type Origin,
  type Seat,
  type TableRecord,
} from '../../tables/record.js';
import type { LogEntry } from '../../tables/rules.js';
import {
  clubId,
  discordId,
  FIRST_FAULT,
  optionsFormat,
  player,
  seat,
  time,
  userId,
} from '../lists/fields.js';
import type { OriginType, StoredModules } from '../stored-feature.js';

const presence = z.enum(['here', 'away', 'left']);
const headStart = z.int().min(1).max(LONGEST_HEAD_START);
const guestList = z.array(userId).max(MOST_GUESTS);
const endReason = z.enum([
  'played-out',
  'stopped',
  'abandoned',
  'expired',
  'declined',
  'lost-channel',
  'overtime',
  'fault',
]);

const verdict = z.object({
  why: z.enum(['cards', 'forfeit', 'undecided', 'walked-away', 'called-off']),
  unrated: z.enum(['no-result', 'practice', 'computer', 'head-start', 'repeat']).nullable(),
  findings: z.array(
    z.object({
      result: z.enum(['won', 'lost']).nullable(),
      forfeit: z.enum(['left', 'away', 'conceded']).nullable(),
      places: z.array(z.int().min(0)),
      gems: z.int().min(0),
      practiceGems: z.int().min(0),
    }),
  ),
  established: z.literal(true).optional(),
  decisive: z.literal(true).optional(),
});

/** An export always has these. A file from another program may leave them out. */
const details = z.object({
  people: z.array(z.object({ name: z.string(), presence, headStart: headStart.optional() }).nullable()),
  hostId: userId,
  createdAt: time,
  shelvedAt: time.nullable(),
  ending: z
    .object({
      reason: endReason,
      by: seat.nullable(),
      at: time,
      standings: z.array(z.object({ seats: z.array(seat).min(1), score: z.number() })),
    })
    .nullable(),
  placement: z.looseObject({}).nullable(),
  state: z.looseObject({}).nullable(),
});

/** The fields that figures and replays read without the rules having checked them. */
const ENTRY_FIELDS: Partial<Record<string, z.ZodType>> = {
  play: z.object({ by: player, at: time, forced: z.literal(true).optional() }),
  presence: z.object({ seat, presence }),
  stop: z.object({ reason: endReason, seat: seat.nullable() }),
};

const logEntry = z.looseObject({ type: z.string(), at: time.optional(), shownAt: time.optional() });

const table = z.object({
  id: discordId,
  guildId: clubId,
  channelId: discordId,
  kind: z.string(),
  options: z.looseObject({}),
  status: z.enum(['lobby', 'playing', 'finished', 'stopped']),
  seats: z.array(player),
  winners: z.array(seat),
  ...details.partial().shape,
  verdict: verdict.optional(),
  hostSeat: seat.optional(),
  origin: z.object({ type: z.string(), id: z.string() }).optional(),
  seed: z
    .string()
    .regex(/^[0-9a-f]{32}$/)
    .optional(),
  pick: z.string().optional(),
  guests: z.object({ invited: guestList, removed: guestList }).optional(),
  queue: z
    .array(z.object({ userId, name: z.string() }))
    .max(LONGEST_QUEUE)
    .optional(),
  sequelId: discordId.optional(),
  calls: z
    .array(
      z.object({
        why: z.enum(['opened', 'joined', 'rematch', 'reopened', 'seated']),
        at: time,
        userIds: guestList,
      }),
    )
    .optional(),
  changedOptions: z.array(z.string()).optional(),
  liveSince: time.optional(),
  awaitedSince: time.optional(),
  byInvitation: z.literal(true).optional(),
  madePrivate: z.enum(LACKS).optional(),
  superseded: z.literal(true).optional(),
  opponentId: userId.optional(),
  outsiderNames: z.array(z.string().nullable()).optional(),
  wait: z
    .object({ since: time, deadline: time, warned: z.boolean(), wakeAt: time, strandedAt: time.optional() })
    .optional(),
  log: z.array(logEntry),
});

export type GivenGame = z.infer<typeof table>;
export type FullGame = GivenGame & z.infer<typeof details>;

export function gameFormat({ games, features }: StoredModules): z.ZodType<GivenGame> {
  const origins = [
    { type: 'rematch', fields: { id: discordId } },
    ...features.flatMap((it) => it.origins ?? []),
  ].map(({ type, fields }) => z.object({ type: z.literal(type), ...fields }));
  const tables = games.map((game) =>
    table.extend({
      kind: z.literal(game.kind),
      options: optionsFormat(game),
      origin: z.discriminatedUnion('type', origins as [(typeof origins)[number]]).optional(),
      log: z.array(entryFormat(game)),
    }),
  );
  return z.discriminatedUnion('kind', tables as [(typeof tables)[number]]) as z.ZodType<GivenGame>;
}

function entryFormat({ entryFields }: Game): typeof logEntry {
  const fields = new Map(Object.entries({ ...ENTRY_FIELDS, ...entryFields }));
  return logEntry.check(({ value, issues }) => {
    const found = fields.get(value.type)?.safeParse(value, FIRST_FAULT).error?.issues ?? [];
    for (const { path, message, input } of found) issues.push({ code: 'custom', path, message, input });
  });
}

export function itemOf(record: TableRecord, log: readonly LogEntry[], placement: string | null): FullGame {
  const { state, ...rest } = record;
  return {
    ...rest,
    // It follows from the origin.
    private: undefined,
    seats: record.seats.map(playerId),
    people: record.seats.map((it) =>
      isPerson(it) ? { name: it.name, presence: it.presence, headStart: it.headStart } : null,
    ),
    placement: JSON.parse(placement ?? 'null') as unknown,
    state,
    log,
  } as unknown as FullGame;
}

export function recordOfItem({ people, ...item }: FullGame): TableRecord {
  const seats = item.seats.map((id, index) =>
    people[index] ? { userId: id, ...people[index] } : ({ level: id.replace('computer:', '') } as Seat),
  );
  return { ...item, seats, log: undefined, placement: undefined } as unknown as TableRecord;
}

export function originTypeOf({ features }: StoredModules, origin?: Origin): OriginType | undefined {
  return features.flatMap((it) => it.origins ?? []).find(({ type }) => type === origin?.type);
}

// The export file, which docs/export.md describes.
import { z } from 'zod';
import { DECKS, FLIPS, MINUTES, PACES, SNAP_DEFAULTS, VARIANTS } from '../../games/snap/options.js';
import { GOALS, SNARKAS_DEFAULTS, TURN_SECONDS } from '../../games/snarkas/types.js';
import type { LogEntry } from '../../games/game.js';
import { isPerson, playerId, type Seat, type TableRecord } from '../../tables/record.js';

export const FORMAT = 1;

const discordId = z.string().regex(/^\d{1,20}$/, 'expected a Discord id: digits, in quotes');
const userId = z.string().regex(/^(\d{1,20}|anonymous:\w+)$/, 'expected a user id');
const player = z
  .string()
  .regex(/^(\d{1,20}|anonymous:\w+|computer:(easy|normal|hard))$/, 'expected a user id or computer:LEVEL');
const MILLISECONDS = 'expected a time in milliseconds since 1970';
const time = z.number().min(Date.UTC(2015, 0), MILLISECONDS).max(Date.UTC(9999, 0), MILLISECONDS);
const seat = z.int().min(0);

const snarkasOptions = z.object({
  goal: z.literal(GOALS).default(GOALS[0]),
  must_capture: z.boolean().default(SNARKAS_DEFAULTS.must_capture),
  turn_seconds: z.int().min(TURN_SECONDS.min).max(TURN_SECONDS.max).default(SNARKAS_DEFAULTS.turn_seconds),
});

const snapOptions = z.object({
  variant: z.enum(VARIANTS).default(SNAP_DEFAULTS.variant),
  deck: z.enum(DECKS).default(SNAP_DEFAULTS.deck),
  pace: z.enum(PACES).default(SNAP_DEFAULTS.pace),
  flip: z.enum(FLIPS).default(SNAP_DEFAULTS.flip),
  minutes: z.int().min(MINUTES.min).max(MINUTES.max).default(SNAP_DEFAULTS.minutes),
});

const presence = z.enum(['here', 'away', 'left']);
const endReason = z.enum(['played-out', 'stopped', 'abandoned', 'expired', 'lost-channel', 'fault']);

/** An export always has these. A file from another program may leave them out. */
const details = z.object({
  people: z.array(z.object({ name: z.string(), presence }).nullable()),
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
  play: z.object({ by: player, at: time }),
  race: z.object({
    card: z.string(),
    calls: z.array(z.object({ seat, at: time, ms: z.number() })),
    cards: z.int().min(0),
    takers: z.array(seat),
  }),
  presence: z.object({ seat, presence }),
  stop: z.object({ reason: endReason, seat: seat.nullable() }),
};

const logEntry = z
  .looseObject({ type: z.string(), at: time.optional(), shownAt: time.optional() })
  .check(({ value, issues }) => {
    const schema = Object.hasOwn(ENTRY_FIELDS, value.type) ? ENTRY_FIELDS[value.type] : undefined;
    const found = schema?.safeParse(value, { reportInput: true }).error?.issues ?? [];
    for (const { path, message, input } of found) issues.push({ code: 'custom', path, message, input });
  });

const table = z.object({
  id: discordId,
  guildId: discordId,
  channelId: discordId,
  status: z.enum(['lobby', 'playing', 'finished', 'stopped']),
  seats: z.array(player).max(6),
  winners: z.array(seat),
  ...details.partial().shape,
  log: z.array(logEntry),
});

/** The items of each of the file's lists. */
export const LISTS = {
  games: z.discriminatedUnion('kind', [
    table.extend({ kind: z.literal('snarkas'), options: snarkasOptions }),
    table.extend({ kind: z.literal('snap'), options: snapOptions }),
  ]),
  gems: z.object({
    gameId: discordId,
    guildId: discordId,
    userId: discordId,
    gems: z.int().min(0),
    reason: z.string().min(1),
    practice: z.boolean().optional(),
    at: time,
  }),
  members: z.object({ guildId: discordId, userId: discordId, name: z.string() }),
  settings: z.object({
    guildId: discordId,
    snarkas: snarkasOptions,
    snap: snapOptions,
    channelIds: z.array(discordId),
    alwaysThread: z.boolean(),
    practiceCounts: z.boolean(),
  }),
  seasons: z.object({ guildId: discordId, number: z.int().min(2), startedAt: time }),
};

export type ListName = keyof typeof LISTS;
export type Item<Name extends ListName> = z.infer<(typeof LISTS)[Name]>;
export type FullGame = Required<Item<'games'>>;

/** All that is stored about one game, but its gems. */
export interface WholeGame {
  readonly record: TableRecord;
  readonly log: readonly LogEntry[];
  /** Where its messages are, as JSON. */
  readonly placement: string | null;
}

export function gameToItem({ record, log, placement }: WholeGame): FullGame {
  const { state, ...rest } = record;
  return {
    ...rest,
    seats: record.seats.map(playerId),
    people: record.seats.map((it) => (isPerson(it) ? { name: it.name, presence: it.presence } : null)),
    placement: JSON.parse(placement ?? 'null') as unknown,
    state,
    log,
  } as unknown as FullGame;
}

export function itemToGame({ people, placement, log, ...rest }: FullGame): WholeGame {
  const seats = rest.seats.map((id, index) =>
    people[index] ? { userId: id, ...people[index] } : ({ level: id.replace('computer:', '') } as Seat),
  );
  const record = { ...rest, seats } as unknown as TableRecord;
  return { record, log, placement: placement && JSON.stringify(placement) };
}

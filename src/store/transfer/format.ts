// The export file, which docs/export.md describes.
import { z } from 'zod';
import { DECKS, FLIPS, MINUTES, PACES, VARIANTS } from '../../games/snap/options.js';
import { GOALS, TURN_SECONDS } from '../../games/snarkas/types.js';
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
  goal: z.literal(GOALS),
  must_capture: z.boolean(),
  turn_seconds: z.int().min(TURN_SECONDS.min).max(TURN_SECONDS.max),
});

const snapOptions = z.object({
  variant: z.enum(VARIANTS),
  deck: z.enum(DECKS),
  pace: z.enum(PACES),
  flip: z.enum(FLIPS),
  minutes: z.int().min(MINUTES.min).max(MINUTES.max),
});

const table = z.object({
  id: discordId,
  guildId: discordId,
  channelId: discordId,
  status: z.enum(['lobby', 'playing', 'finished', 'stopped']),
  seats: z.array(player).max(6),
  people: z.array(z.object({ name: z.string(), presence: z.enum(['here', 'away', 'left']) }).nullable()),
  winners: z.array(seat),
  hostId: userId,
  createdAt: time,
  shelvedAt: time.nullable(),
  ending: z
    .object({
      reason: z.enum(['played-out', 'stopped', 'abandoned', 'expired', 'lost-channel', 'fault']),
      by: seat.nullable(),
      at: time,
      standings: z.array(z.object({ seats: z.array(seat).min(1), score: z.number() })),
    })
    .nullable(),
  placement: z.looseObject({}).nullable(),
  state: z.looseObject({}).nullable(),
  log: z.array(z.looseObject({ type: z.string(), at: time.optional(), shownAt: time.optional() })),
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
    reason: z.string().regex(/^(round \d+|races|win)$/, 'expected "round N", "races" or "win"'),
    practice: z.boolean(),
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

/** All that is stored about one game, but its gems. */
export interface WholeGame {
  readonly record: TableRecord;
  readonly log: readonly LogEntry[];
  /** Where its messages are, as JSON. */
  readonly placement: string | null;
}

export function gameToItem({ record, log, placement }: WholeGame): Item<'games'> {
  const { state, ...rest } = record;
  return {
    ...rest,
    seats: record.seats.map(playerId),
    people: record.seats.map((it) => (isPerson(it) ? { name: it.name, presence: it.presence } : null)),
    placement: JSON.parse(placement ?? 'null') as unknown,
    state,
    log,
  } as unknown as Item<'games'>;
}

export function itemToGame({ people, placement, log, ...rest }: Item<'games'>): WholeGame {
  const seats = rest.seats.map((id, index) =>
    people[index] ? { userId: id, ...people[index] } : ({ level: id.replace('computer:', '') } as Seat),
  );
  const record = { ...rest, seats } as unknown as TableRecord;
  return { record, log, placement: placement && JSON.stringify(placement) };
}

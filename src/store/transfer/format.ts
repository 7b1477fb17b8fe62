// The export file, which docs/export.md describes.
import { z } from 'zod';
import { FOLLOW_DISCORD } from '../../standings/guild-settings.js';
import { MEASURES } from '../../standings/moderation.js';
import type { Game } from '../../tables/game.js';
import { MOST_GUESTS } from '../../tables/guests.js';
import { optionsIn, settingsIn, type Option } from '../../tables/options.js';
import { isPerson, LONGEST_HEAD_START, playerId, type Seat, type TableRecord } from '../../tables/record.js';
import type { LogEntry } from '../../tables/rules.js';
import { discordId, player, seat, time, userId } from './fields.js';
import { announcement, holding, honours } from './honours-format.js';
import { checkTournament, tournament } from './tournament-format.js';

export const FORMAT = 1;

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
  unrated: z.enum(['no-result', 'computer', 'head-start', 'repeat']).nullable(),
  findings: z.array(
    z.object({
      result: z.enum(['won', 'lost']).nullable(),
      forfeit: z.enum(['left', 'away', 'conceded']).nullable(),
      places: z.array(z.int().min(0)),
      gems: z.int().min(0),
      practiceGems: z.int().min(0),
    }),
  ),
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
  play: z.object({ by: player, at: time }),
  presence: z.object({ seat, presence }),
  stop: z.object({ reason: endReason, seat: seat.nullable() }),
};

const logEntry = z.looseObject({ type: z.string(), at: time.optional(), shownAt: time.optional() });

const table = z.object({
  id: discordId,
  guildId: discordId,
  channelId: discordId,
  kind: z.string(),
  options: z.looseObject({}),
  status: z.enum(['lobby', 'playing', 'finished', 'stopped']),
  seats: z.array(player),
  winners: z.array(seat),
  ...details.partial().shape,
  verdict: verdict.optional(),
  hostSeat: seat.optional(),
  origin: z
    .discriminatedUnion('type', [
      z.object({ type: z.literal(['rematch', 'tournament']), id: discordId }),
      z.object({ type: z.literal('daily'), id: z.iso.date(), par: z.int() }),
    ])
    .optional(),
  seed: z
    .string()
    .regex(/^[0-9a-f]{32}$/)
    .optional(),
  guests: z.object({ invited: guestList, removed: guestList }).optional(),
  byInvitation: z.literal(true).optional(),
  opponentId: userId.optional(),
  wait: z
    .object({ since: time, deadline: time, warned: z.boolean(), wakeAt: time, strandedAt: time.optional() })
    .optional(),
  log: z.array(logEntry),
});

/** The items of each of the file's lists, as far as they are the same for all games. */
const LISTS = {
  games: table,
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
    channelIds: z.array(discordId),
    alwaysThread: z.boolean(),
    practiceCounts: z.boolean(),
    language: z.string().default(FOLLOW_DISCORD),
    honours: honours.optional(),
  }),
  preferences: z.object({
    guildId: discordId,
    userId: discordId,
    cardsAsWords: z.boolean().optional(),
    pingAtOnce: z.boolean().optional(),
    language: z.string().optional(),
  }),
  moderation: z.object({
    guildId: discordId,
    id: discordId,
    moderatorId: userId,
    measure: z.enum(MEASURES),
    targetId: userId,
    undone: z.boolean(),
  }),
  seasons: z.object({ guildId: discordId, number: z.int().min(2), startedAt: time }),
  tournaments: tournament,
  announcements: announcement,
  holdings: holding,
};

export type ListName = keyof typeof LISTS;
export type Item<Name extends ListName> = z.infer<(typeof LISTS)[Name]>;
export type FullGame = Item<'games'> & z.infer<typeof details>;
export type ListFormats = { readonly [Name in ListName]: z.ZodType<Item<Name>> };

/** The items of each list, with these games' options and log entries. */
export function listFormats(games: readonly Game[]): ListFormats {
  const tables = games.map((game) =>
    table.extend({
      kind: z.literal(game.kind),
      options: optionsFormat(game, true),
      log: z.array(entryFormat(game)),
    }),
  );
  const tournaments = games.map((game) =>
    tournament.extend({ kind: z.literal(game.kind), options: optionsFormat(game) }),
  );
  // A file from before a game was added has no defaults for it.
  const defaults = games.map((game) => [game.kind, optionsFormat(game).prefault({})] as const);
  return {
    ...LISTS,
    games: z.discriminatedUnion('kind', tables as [(typeof tables)[number]]),
    tournaments: z
      .discriminatedUnion('kind', tournaments as [(typeof tournaments)[number]])
      .superRefine(checkTournament),
    settings: LISTS.settings.extend<object>(Object.fromEntries(defaults)),
  };
}

function optionsFormat({ options }: Game, isOfGame = false): z.ZodObject {
  const declared = isOfGame ? optionsIn(options) : settingsIn(options);
  const format = ({ range, choices, unlisted = [] }: Option): z.ZodType =>
    range ? z.int().min(range.min).max(range.max) : z.literal(isOfGame ? [...choices, ...unlisted] : choices);
  return z.object(
    Object.fromEntries(
      declared.map(([name, it]) => [
        name,
        it.default === undefined ? format(it).optional() : format(it).default(it.default),
      ]),
    ),
  );
}

function entryFormat({ entryFields }: Game): typeof logEntry {
  const fields = new Map(Object.entries({ ...ENTRY_FIELDS, ...entryFields }));
  return logEntry.check(({ value, issues }) => {
    const found = fields.get(value.type)?.safeParse(value, { reportInput: true }).error?.issues ?? [];
    for (const { path, message, input } of found) issues.push({ code: 'custom', path, message, input });
  });
}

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
    people: record.seats.map((it) =>
      isPerson(it) ? { name: it.name, presence: it.presence, headStart: it.headStart } : null,
    ),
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

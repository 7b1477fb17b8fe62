import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { seat, time } from '../../store/lists/fields.js';
import { LONGEST_HEAD_START } from '../../tables/record.js';
import { cardsOf } from './rules/cards.js';
import { PAUSES_EACH, RULES_VERSION, type SnapOptions } from './rules/options.js';
import type { SnapState } from './rules/types.js';

type Cards = readonly string[];
type AllCards = Record<'pile' | 'buried' | 'pool', Cards> & { players: Record<'down' | 'up', Cards>[] };

const cards = z.array(z.string());
const count = z.int().min(0);

export const ENTRY_FIELDS = {
  deal: z.object({ rulesVersion: z.int().min(1).max(RULES_VERSION).optional() }),
  'false-call': z.object({ instead: z.enum(['snap', 'pool']).optional() }),
  late: z.object({ seat, locked: z.literal(true).optional() }),
  pause: z.object({ seat: seat.optional() }),
  race: z.object({
    card: z.string(),
    calls: z.array(
      z.object({ seat, at: time, ms: z.number(), headStart: count.max(LONGEST_HEAD_START).optional() }),
    ),
    cards: count,
    takers: z.array(seat),
  }),
};

const stateFormat = z.object({
  options: z.looseObject({}),
  rulesVersion: z.int().optional(),
  players: z.array(
    z.object({
      down: cards,
      up: cards,
      status: z.enum(['in', 'out', 'left']),
      racesWon: count,
      falseCalls: count,
      pauses: count.max(PAUSES_EACH).optional(),
      bestMs: z.number().nullable(),
    }),
  ),
  pile: cards,
  buried: cards,
  pool: cards,
  turn: count,
  flips: count,
  gone: z.array(count),
  playedMs: z.number(),
  pausedBy: count.optional(),
  match: z.object({ calls: z.array(z.string()), card: z.string(), flip: count }).nullable(),
  result: z.object({ winners: z.array(count) }).nullable(),
});

/** A state holds a little more than its log gives: the clock, and a flip on its way. */
export function faultOfState(stored: object, replayed: SnapState): string | undefined {
  const { options, players } = replayed;
  const { data, error } = stateFormat.safeParse(stored);
  if (!data) return `state.${error.issues[0]?.path.join('.')} is missing or wrong`;
  if (
    data.players.length !== players.length ||
    Math.max(data.turn, data.pausedBy ?? 0) >= players.length ||
    !isDeepStrictEqual(data.options, options)
  )
    return 'its "state" does not match its "seats" and "options"';
  if ((data.rulesVersion ?? 1) !== (replayed.rulesVersion ?? 1))
    return 'the "rulesVersion" of its "state" is not that of its "log"';
  if (!makesUpDeck(data, options)) return 'the cards in its "state" do not make up the deck';
  return makesUpDeck(replayed, options) ? undefined : 'the cards in its "log" do not make up the deck';
}

function makesUpDeck({ pile, buried, pool, players }: AllCards, { deck }: SnapOptions): boolean {
  const held = [pile, buried, pool, ...players.flatMap(({ down, up }) => [down, up])].flat();
  return isDeepStrictEqual(held.sort(), cardsOf(deck).sort());
}

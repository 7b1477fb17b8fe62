import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { cardsOf } from '../../games/snap/cards.js';
import { snap } from '../../games/snap/game.js';
import type { SnapOptions } from '../../games/snap/options.js';
import { snarkas } from '../../games/snarkas/game.js';
import { isComputer } from './details.js';
import type { FullGame as Game } from './format.js';

type Cards = readonly string[];
type SnapCards = Record<'pile' | 'buried' | 'pool', Cards> & { players: Record<'down' | 'up', Cards>[] };

const cards = z.array(z.string());
const count = z.int().min(0);

/** A Snap state holds a little more than its log gives (the clock, a flip on its way), so it is checked apart. */
const snapState = z.object({
  options: z.looseObject({}),
  players: z.array(
    z.object({
      down: cards,
      up: cards,
      status: z.enum(['in', 'out', 'left']),
      racesWon: count,
      falseCalls: count,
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
  match: z.object({ calls: z.array(z.string()), card: z.string(), flip: count }).nullable(),
  result: z.object({ winners: z.array(count) }).nullable(),
});

/** What can't be true of a game whose fields each have the right form. Throws if its log doesn't replay. */
export function faultOfGame(game: Game): string | undefined {
  const fault = faultOfSeats(game) ?? faultOfStatus(game);
  // A table that was stopped for its errors may well hold a broken game.
  if (fault || game.ending?.reason === 'fault') return fault;
  if (!game.state)
    return game.log.some(({ type }) => type !== 'stop') ? 'it has a log but no state' : undefined;
  return faultOfPlay(game);
}

function faultOfSeats({ seats, people, winners, ending, log }: Game): string | undefined {
  if (people.length !== seats.length || seats.some((id, seat) => isComputer(id) !== (people[seat] === null)))
    return '"people" does not match "seats"';
  if (seats.some((id, seat) => !isComputer(id) && seats.indexOf(id) !== seat))
    return 'one person has two seats';
  const named: unknown[] = [
    ...winners,
    ending?.by,
    ...(ending?.standings.flatMap((side) => side.seats) ?? []),
    ...log.flatMap((entry) => [entry.seat, entry.takers].flat()),
  ];
  const stray = named.find((seat) => seat != null && !(typeof seat === 'number' && seat in seats));
  return stray === undefined ? undefined : `there is no seat ${JSON.stringify(stray)}`;
}

function faultOfStatus({ status, state, ending }: Game): string | undefined {
  const endedAs = ending && (ending.reason === 'played-out' ? 'finished' : 'stopped');
  if (endedAs !== (status === 'lobby' || status === 'playing' ? null : status))
    return `status "${status}" does not match its "ending"`;
  if (status !== 'stopped' && (status === 'lobby') !== (state === null))
    return `status "${status}" does not match its "state"`;
  return undefined;
}

function faultOfPlay(game: Game): string | undefined {
  const { seats, log, state } = game;
  const rules = game.kind === 'snap' ? snap : snarkas;
  if (seats.length < rules.minSeats || seats.length > rules.maxSeats)
    return `it can't be played with ${seats.length} seats`;
  let winners: readonly number[] | null;
  if (game.kind === 'snarkas') {
    const replayed = snarkas.replay(game.options, seats.length, log);
    if (!isDeepStrictEqual(replayed, state)) return 'its "state" is not what its "log" leads to';
    if (
      log.some(({ type, by }) => type === 'play' && !isComputer(String(by)) && !seats.includes(by as string))
    )
      return 'a play is "by" somebody who has no seat';
    winners = snarkas.winners(replayed);
  } else {
    const fault = faultOfSnapState(game);
    if (fault) return fault;
    const replayed = snap.replay(game.options, seats.length, log);
    if (!makesUpDeck(replayed, game.options)) return 'the cards in its "log" do not make up the deck';
    winners = snap.winners(replayed);
  }
  if (game.status === 'finished' && !isDeepStrictEqual(winners, game.winners))
    return 'its "winners" are not those of its "log"';
  return undefined;
}

function faultOfSnapState({ state, seats, options }: Game & { kind: 'snap' }): string | undefined {
  const { data, error } = snapState.safeParse(state);
  if (!data) return `state.${error.issues[0]?.path.join('.')} is missing or wrong`;
  if (
    data.players.length !== seats.length ||
    data.turn >= seats.length ||
    !isDeepStrictEqual(data.options, options)
  )
    return 'its "state" does not match its "seats" and "options"';
  return makesUpDeck(data, options) ? undefined : 'the cards in its "state" do not make up the deck';
}

function makesUpDeck({ pile, buried, pool, players }: SnapCards, { deck }: SnapOptions): boolean {
  const held = [pile, buried, pool, ...players.flatMap(({ down, up }) => [down, up])].flat();
  return isDeepStrictEqual(held.sort(), cardsOf(deck).sort());
}

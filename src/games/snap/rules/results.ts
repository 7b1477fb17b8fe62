import { headStartOf, isPerson, type Seat, type SideScore } from '../../../tables/record.js';
import type { Earning, Feats, LogEntry, Progress } from '../../../tables/rules.js';
import { figuresOf } from './race-counts.js';
import { scoreOf } from './turn.js';
import type { SnapEntry, SnapState } from './types.js';

export const GEMS_PER_RACE = 1;
export const GEMS_FOR_WINNING = 10;
/** Below any count of cards, in Irish Snap too. */
const GONE = -100;

/** By cards; below all who are still in come those who went out or left, the first to go last. */
export function standings(state: SnapState, seats: readonly Seat[]): SideScore[] {
  // The last person to leave ends the game without a move in it.
  const leaving = seats.flatMap((seat, index) => (isPerson(seat) && seat.presence === 'left' ? [index] : []));
  const gone = [...state.gone, ...leaving];
  return seats.map((_, seat) => ({
    seats: [seat],
    score: gone.includes(seat)
      ? GONE + (state.players[seat]?.outlasted ?? gone.indexOf(seat))
      : scoreOf(state, seat),
  }));
}

export function earnings({ state: { players, result }, ends, winners }: Progress<SnapState>): Earning[] {
  if (!ends) return [];
  const byCards = result && result.cause !== 'walkover' ? result.winners : [];
  const paid = winners.filter((seat) => byCards.includes(seat));
  return [
    ...players.map(({ racesWon }, seat) => ({ seat, gems: racesWon * GEMS_PER_RACE, reason: 'races' })),
    ...paid.map((seat) => ({ seat, gems: GEMS_FOR_WINNING, reason: 'win' })),
  ].filter(({ gems }) => gems > 0);
}

/** Two matches pressed on, in time or late; one is enough in a game that was played out in fewer. */
export function tookPart(log: readonly LogEntry[], seat: number): boolean {
  const pressedOn = new Set<number>();
  let matches = 0;
  let open = false;
  for (const entry of log as readonly SnapEntry[]) {
    // Release 1.0 logged no matches, only their races.
    if (entry.type === 'match' || (entry.type === 'race' && !open)) matches++;
    if (entry.type === 'match' || entry.type === 'race') open = entry.type === 'match';
    if (matches > 0 && pressesOnMatch(entry).some((it) => it.seat === seat)) pressedOn.add(matches);
  }
  const playedOut = log.some(({ type }) => type === 'end') && !wasCutShort(log);
  return pressedOn.size >= (playedOut && matches < 2 ? 1 : 2);
}

/** The wrong button is a false call, but a press on the match all the same. */
function pressesOnMatch(entry: SnapEntry): readonly { readonly seat: number }[] {
  if (entry.type === 'race') return entry.calls;
  return entry.type === 'late' || (entry.type === 'false-call' && entry.instead) ? [entry] : [];
}

/** The table logs a leaver's presence after all that their leaving led to, so a later ending never follows it directly. */
export function wasCutShort(log: readonly LogEntry[]): boolean {
  return log[log.findIndex(({ type }) => type === 'end') - 1]?.type === 'leave';
}

/** A game with a head start sets no best time. */
export function feats(log: readonly LogEntry[], seats: readonly Seat[]): Feats[] {
  const level = seats.every((seat) => headStartOf(seat) === 0);
  return figuresOf(log, seats.length).map(({ bestMs }) => ({ count: 0, bestMs: level ? bestMs : null }));
}

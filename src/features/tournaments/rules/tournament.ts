// How a tournament goes on. Each function returns the next state, the same one if nothing changes, or a refusal.
import { HOUR, MINUTE, SECOND } from '../../../lib/clock.js';
import { at } from '../../../lib/lists.js';
import type { Random } from '../../../lib/random.js';
import type { Person, PublicRecord } from '../../../tables/record.js';
import { newMatch, pairRound } from './pairing.js';
import { mayWin, ranking } from './ranking.js';
import { resultFor, resultOf } from './results.js';
import { ENTRANTS, type Entrant, type Match, type Tournament, type TournamentEnding } from './types.js';

export const TIMES = {
  signUp: HOUR,
  reminder: 10 * MINUTE,
  ready: 3 * MINUTE,
  game: HOUR,
  break: 10 * SECOND,
} as const;
/** A reminder that is no later than this leaves the start where it was. */
const REMINDER_SLACK = MINUTE;
const MOST_REPLAYS = 2;
const NO_SHOWS_TO_DROP = 2;

export type TournamentRefusal =
  'over' | 'already-in' | 'not-in' | 'full' | 'too-late' | 'dropped' | 'too-few' | 'not-yours' | 'old-call';

export type NewTournament = Pick<
  Tournament,
  'id' | 'guildId' | 'channelId' | 'threadsIn' | 'kind' | 'options' | 'roundCount' | 'reopens'
>;

export function create(given: NewTournament, organiser: Person, now: number): Tournament {
  return {
    ...given,
    organiserId: organiser.userId,
    entrants: [{ ...organiser, status: 'in' }],
    rounds: [],
    deadline: now + TIMES.signUp,
    ending: null,
    messageId: null,
    closed: false,
    revision: 0,
  };
}

/** Makes a sign-up start by itself. */
export function appoint(cup: Tournament, at: number): Tournament {
  return { ...cup, appointment: { at, reminder: 'later' }, deadline: at - TIMES.reminder };
}

/** Its entrants are told now. If that is late, as after an outage, the start waits for them. */
export function remind(cup: Tournament, now: number): Tournament {
  if (cup.appointment?.reminder !== 'due') return cup;
  const earliest = Math.floor(now) + TIMES.reminder;
  const at = earliest > cup.appointment.at + REMINDER_SLACK ? earliest : cup.appointment.at;
  return { ...cup, appointment: { at, reminder: 'sent' }, deadline: at };
}

/** When it starts by itself, if it does. */
export function startsAt({ appointment, deadline }: Tournament): number | null {
  return appointment?.reminder === 'sent' ? deadline : (appointment?.at ?? null);
}

export function entrantOf({ entrants }: Tournament, userId: string): number | null {
  const index = entrants.findIndex((it) => it.userId === userId);
  return index < 0 ? null : index;
}

/** Those of the latest round. A table's number is its place here, from 0. */
export function matchesOf({ rounds }: Tournament): readonly Match[] {
  return rounds.at(-1)?.matches ?? [];
}

/** A user's match of the latest round, while it has no result. */
export function openMatchOf(cup: Tournament, userId: string): Match | undefined {
  const entrant = entrantOf(cup, userId);
  return matchesOf(cup).find(({ pair, result }) => !result && pair.some((it) => it === entrant));
}

/** The two of a match, by seat. */
export function peopleOf({ entrants }: Tournament, { pair }: Match): Entrant[] {
  return pair.map((entrant) => at(entrants, entrant));
}

/** By default enough to leave one player unbeaten, and never more than the field has opponents for. */
export function roundsFor({ roundCount, entrants, rounds }: Tournament): number {
  if (rounds.length > 0 && roundCount !== null) return roundCount;
  const size = Math.max(entrants.length, ENTRANTS.min);
  return Math.min(roundCount ?? Math.ceil(Math.log2(size)), size - 1 + (size % 2));
}

export function takesEntrants(cup: Tournament): boolean {
  return !cup.ending && cup.rounds.length < roundsFor(cup);
}

/** After the start they play from the next round on. */
export function join(cup: Tournament, person: Person): Tournament | TournamentRefusal {
  if (cup.ending) return 'over';
  const known = cup.entrants.find(({ userId }) => userId === person.userId);
  if (known && known.status !== 'left') return known.status === 'in' ? 'already-in' : 'dropped';
  if (!takesEntrants(cup)) return 'too-late';
  if (known) return withStatus(cup, person.userId, 'in');
  if (cup.entrants.length >= ENTRANTS.max) return 'full';
  return { ...cup, entrants: [...cup.entrants, { ...person, status: 'in' }] };
}

/** They keep their points, and a game that they are playing still counts. */
export function leave(cup: Tournament, userId: string): Tournament | TournamentRefusal {
  if (cup.ending) return 'over';
  const isIn = cup.entrants.some((it) => it.userId === userId && it.status === 'in');
  return isIn ? withStatus(cup, userId, 'left') : 'not-in';
}

export function remove(cup: Tournament, userId: string): Tournament {
  const isListed = cup.entrants.some((it) => it.userId === userId && it.status !== 'removed');
  return isListed && !cup.ending ? withStatus(cup, userId, 'removed') : cup;
}

/** Puts another id and name in a person's place, and takes them out if it is still running. */
export function anonymise(cup: Tournament, userId: string, alias: Person): Tournament {
  const without = remove(cup, userId);
  return {
    ...without,
    organiserId: cup.organiserId === userId ? alias.userId : cup.organiserId,
    entrants: without.entrants.map((it) => (it.userId === userId ? { ...it, ...alias } : it)),
  };
}

export function rename(cup: Tournament, nameOf: (userId: string) => string | null): Tournament {
  const entrants = cup.entrants.map((it) => ({ ...it, name: nameOf(it.userId) ?? it.name }));
  return entrants.every(({ name }, index) => name === at(cup.entrants, index).name)
    ? cup
    : { ...cup, entrants };
}

export function start(cup: Tournament, now: number, random: Random): Tournament | TournamentRefusal {
  if (cup.ending) return 'over';
  if (cup.rounds.length > 0) return cup;
  if (cup.entrants.length < ENTRANTS.min) return 'too-few';
  return nextRound({ ...cup, appointment: undefined, roundCount: roundsFor(cup) }, now, random);
}

export function ranItsCourse(reason?: TournamentEnding['reason']): boolean {
  return reason === 'played-out' || reason === 'no-pairing';
}

export function end(cup: Tournament, reason: TournamentEnding['reason'], now: number): Tournament {
  if (cup.ending) return cup;
  const best = ranking(cup).find(({ entrant }) => mayWin(cup, entrant));
  const champion = best && ranItsCourse(reason) ? best.entrant : null;
  return { ...cup, appointment: undefined, deadline: null, ending: { reason, at: now, champion } };
}

/** It can no longer be shown, so it has nothing left to show. */
export function giveUp(cup: Tournament, now: number): Tournament {
  return { ...end(cup, 'lost-channel', now), closed: true };
}

export function withMatch(cup: Tournament, table: number, change: Partial<Match>): Tournament {
  const round = at(cup.rounds, cup.rounds.length - 1);
  const matches = round.matches.with(table, { ...at(round.matches, table), ...change });
  return { ...cup, rounds: cup.rounds.with(-1, { ...round, matches }) };
}

/** The second player's press gives the game its id. */
export function ready(
  cup: Tournament,
  table: number,
  press: { readonly userId: string; readonly id: string },
  now: number,
): Tournament | TournamentRefusal {
  const match = matchesOf(cup)[table];
  if (cup.ending) return 'over';
  if (!match || match.result) return 'old-call';
  const seat = match.pair.findIndex((entrant) => cup.entrants[entrant]?.userId === press.userId);
  if (seat < 0) return 'not-yours';
  if (match.ready[seat]) return cup;
  if (!match.ready[1 - seat]) return withMatch(cup, table, { ready: [seat === 0, seat === 1] });
  return withMatch(cup, table, { ready: [true, true], gameId: press.id, deadline: now + TIMES.game });
}

/** Whoever isn't ready forfeits, and is dropped at the second time. */
export function timeOut(cup: Tournament, table: number): Tournament {
  const match = at(matchesOf(cup), table);
  const next = withMatch(cup, table, { result: resultFor('no-show', (seat) => at(match.ready, seat)) });
  const missed = next.rounds
    .flatMap(({ matches }) => matches.filter(({ result }) => result?.why === 'no-show'))
    .flatMap((it) => it.pair.filter((_, seat) => !it.ready[seat]));
  const entrants = next.entrants.map((it, entrant): Entrant => {
    const isDue = missed.filter((absent) => absent === entrant).length >= NO_SHOWS_TO_DROP;
    return isDue && it.status === 'in' ? { ...it, status: 'dropped' } : it;
  });
  return { ...next, entrants };
}

/** The same pair begins again, at a new table. */
export function recall(cup: Tournament, table: number): Tournament {
  const { pair, recalls, gameId, replays = 0 } = at(matchesOf(cup), table);
  const counts = { recalls: recalls + 1, ...(gameId && { replays: replays + 1 }) };
  return withMatch(cup, table, { ...newMatch(pair), ...counts });
}

/** Whether a match waits for this game's winner. One that ends through no fault of its players is played again. */
export function isDecisive(cup: Tournament, { id, ending }: PublicRecord): boolean {
  const match = matchesOf(cup).find(({ gameId, result }) => gameId === id && !result);
  if (!match || cup.ending) return false;
  const wasLost = ending?.reason === 'lost-channel' || ending?.reason === 'fault';
  return !wasLost || (match.replays ?? 0) >= MOST_REPLAYS;
}

export function gameEnded(
  cup: Tournament,
  game: PublicRecord,
  tookPart: (seat: number) => boolean,
): Tournament {
  const table = matchesOf(cup).findIndex(({ gameId, result }) => gameId === game.id && !result);
  if (table < 0 || cup.ending) return cup;
  if (game.winners.length === 0 && !isDecisive(cup, game)) return recall(cup, table);
  return withMatch(cup, table, { result: resultOf(game, tookPart) });
}

/** Does what is due by now, apart from the deadlines of matches. */
export function advance(before: Tournament, now: number, random: Random): Tournament {
  if (before.ending) return before;
  const isDue = before.deadline !== null && now >= before.deadline;
  if (before.rounds.length === 0) return advanceSignUp(before, isDue, now, random);
  if (before.deadline !== null) return isDue ? nextRound(before, now, random) : before;

  const cup = matchesOf(before).reduce((next, { pair, gameId, result }, table) => {
    const isIn = (seat: number): boolean => at(before.entrants, at(pair, seat)).status === 'in';
    const goesOn = result || gameId || (isIn(0) && isIn(1));
    return goesOn ? next : withMatch(next, table, { result: resultFor('forfeit', isIn) });
  }, before);
  if (matchesOf(cup).some(({ result }) => !result)) return cup;
  return cup.rounds.length < roundsFor(cup)
    ? { ...cup, deadline: now + TIMES.break }
    : end(cup, 'played-out', now);
}

function advanceSignUp(cup: Tournament, isDue: boolean, now: number, random: Random): Tournament {
  const { appointment, deadline } = cup;
  // After a long outage nobody is still waiting for the time that they were told.
  const needsReminder =
    appointment?.reminder === 'later'
      ? isDue
      : appointment && (deadline ?? 0) > appointment.at + TIMES.reminder;
  if (appointment && needsReminder)
    return { ...cup, appointment: { ...appointment, reminder: 'due' }, deadline: null };
  if (!isDue) return cup;
  const started = appointment && start(cup, now, random);
  return typeof started === 'object' ? started : end(cup, 'expired', now);
}

function nextRound(cup: Tournament, now: number, random: Random): Tournament {
  const players = cup.entrants.flatMap(({ status }, entrant) => (status === 'in' ? entrant : []));
  const round = pairRound(players, cup.rounds, roundsFor(cup) - cup.rounds.length - 1, random);
  return round ? { ...cup, deadline: null, rounds: [...cup.rounds, round] } : end(cup, 'no-pairing', now);
}

/** Before the start, whoever goes leaves no trace. */
function withStatus(cup: Tournament, userId: string, status: Entrant['status']): Tournament {
  const entrants = cup.entrants.map((it) => (it.userId === userId ? { ...it, status } : it));
  return { ...cup, entrants: entrants.filter((it) => cup.rounds.length > 0 || it.status === 'in') };
}

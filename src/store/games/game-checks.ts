import { isDeepStrictEqual } from 'node:util';
import type { Game } from '../../tables/game.js';
import { isExpiredLobby } from '../../tables/record.js';
import { isSlow } from '../../tables/slow/times.js';
import type { OriginType } from '../stored-feature.js';
import { isComputer } from './details.js';
import { recordOfItem, type FullGame } from './format.js';

/** What can't be true of a game whose fields each have the right form. Throws if its log doesn't replay. */
export function faultOfGame(game: FullGame, kind: Game, origin?: OriginType): string | undefined {
  if (game.seats.length > kind.seating.max) return `it can't be played with ${game.seats.length} seats`;
  const fault =
    faultOfSeats(game) ??
    faultOfStatus(game) ??
    faultOfVerdict(game) ??
    (origin && faultOfOrigin(game, origin)) ??
    faultOfWaiting(game);
  // A table that was stopped for its errors may well hold a broken game.
  if (fault || game.ending?.reason === 'fault') return fault;
  if (!game.state)
    return game.log.some(({ type }) => type !== 'stop') ? 'it has a log but no state' : undefined;
  return faultOfPlay(game, game.state, kind);
}

function faultOfSeats({ seats, people, winners, ending, log }: FullGame): string | undefined {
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

function faultOfStatus({ status, state, ending }: FullGame): string | undefined {
  const endedAs = ending && (ending.reason === 'played-out' ? 'finished' : 'stopped');
  if (endedAs !== (status === 'lobby' || status === 'playing' ? null : status))
    return `status "${status}" does not match its "ending"`;
  if (status !== 'stopped' && (status === 'lobby') !== (state === null))
    return `status "${status}" does not match its "state"`;
  return undefined;
}

function faultOfWaiting(game: FullGame): string | undefined {
  const { wait, guests, opponentId, status, state, ending } = game;
  if (wait && (ending || !isSlow(game))) return 'only an open game with "turn_hours" has a "wait"';
  if (guests && status !== 'lobby' && !isExpiredLobby(game)) return 'only a lobby has "guests"';
  if (game.calls && status !== 'lobby') return 'only a lobby has "calls"';
  if (game.sequelId && isExpiredLobby(game) && BigInt(game.sequelId) <= BigInt(game.id))
    return 'its "sequelId" is not that of a later table';
  return opponentId && state ? 'a game that has started has no "opponentId"' : undefined;
}

function faultOfVerdict({ verdict, ending, seats, winners }: FullGame): string | undefined {
  if (!verdict) return undefined;
  const { findings, unrated } = verdict;
  const sides = ending?.standings.length;
  const fits =
    sides !== undefined &&
    findings.length === seats.length &&
    findings.every(({ result, places }) => places.length === (result ? sides : 0)) &&
    (unrated !== null || !seats.some(isComputer)) &&
    (unrated !== 'practice' || (winners.length > 0 && seats.filter((id) => !isComputer(id)).length > 1));
  if (!fits) return 'its "verdict" does not match its "seats" and "ending"';
  const won = findings.flatMap(({ result }, seat) => (result === 'won' ? [seat] : []));
  return isDeepStrictEqual(won, winners) ? undefined : 'its "winners" are not those of its "verdict"';
}

function faultOfOrigin(game: FullGame, origin: OriginType): string | undefined {
  const fault = origin.faultOf?.(recordOfItem(game));
  if (fault || !origin.private) return fault;
  return game.shelvedAt === null && game.placement === null
    ? undefined
    : 'a private round has no "shelvedAt" or "placement"';
}

function faultOfPlay(
  game: FullGame,
  state: object,
  { rules, seating, faultOfState = faultOfReplay }: Game,
): string | undefined {
  const { seats, log } = game;
  if (seats.length < seating.min) return `it can't be played with ${seats.length} seats`;
  const replayed = rules.replay(game.options, seats.length, log);
  const fault = faultOfState(state, replayed);
  if (fault) return fault;
  if (game.pick !== undefined && (rules.playsAfterPick?.(replayed, game.pick).length ?? 0) < 2)
    return 'its "pick" is not one that leaves the seat in turn a choice';
  if (log.some(({ type, by }) => type === 'play' && !isComputer(String(by)) && !seats.includes(by as string)))
    return 'a play is "by" somebody who has no seat';
  // Only a forfeit takes the win from those whom the rules named.
  const overruled =
    game.verdict && (game.verdict.why !== 'cards' || game.verdict.findings.some((it) => it.forfeit));
  if (game.status === 'finished' && !overruled && !isDeepStrictEqual(rules.winners(replayed), game.winners))
    return 'its "winners" are not those of its "log"';
  return undefined;
}

function faultOfReplay(stored: object, replayed: object): string | undefined {
  return isDeepStrictEqual(stored, replayed) ? undefined : 'its "state" is not what its "log" leads to';
}

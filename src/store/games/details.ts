import { stampOf } from '../../lib/snowflake.js';
import { ANONYMOUS_NAME, anonymousId, isAnonymous } from '../../tables/anonymous.js';
import type { Game } from '../../tables/game.js';
import type { EndReason, PersonSeat } from '../../tables/record.js';
import { recordOfItem, type FullGame, type GivenGame } from './format.js';

/** Works out the fields that a file may leave out. Throws if it needs the log, and that doesn't replay. */
export function withDetails(given: GivenGame, { rules }: Game): FullGame {
  const times = given.log.flatMap((entry) => entry.at ?? entry.shownAt ?? []);
  const {
    people = peopleOf(given),
    hostId = given.seats.find((id) => !isComputer(id)) ?? anonymousId('host'),
    createdAt = times[0] ?? stampOf(given.id),
    shelvedAt = null,
    placement = null,
    state = stateOf(given, rules),
  } = given;
  const game = { ...given, people, hostId, createdAt, shelvedAt, placement, state, ending: null };
  const { ending = endingOf(game, rules, times.at(-1) ?? createdAt) } = given;
  return { ...game, ending };
}

export function isComputer(id: string): boolean {
  return id.startsWith('computer:');
}

/** The bot learns the real name with that person's next command or press. */
function peopleOf({ seats, log }: GivenGame): FullGame['people'] {
  return seats.map((id, seat) => {
    if (isComputer(id)) return null;
    const last = log.findLast((entry) => entry.type === 'presence' && entry.seat === seat);
    const presence = (last?.presence ?? 'here') as PersonSeat['presence'];
    return { name: isAnonymous(id) ? ANONYMOUS_NAME : `Player ${id.slice(-4)}`, presence };
  });
}

function stateOf(game: GivenGame, rules: Game['rules']): FullGame['state'] {
  const { status, seats, log } = game;
  if (status === 'lobby' || (status === 'stopped' && log.every(({ type }) => type === 'stop'))) return null;
  return { ...rules.replay(game.options, seats.length, log) };
}

function endingOf(game: FullGame, rules: Game['rules'], at: number): FullGame['ending'] {
  if (game.status === 'lobby' || game.status === 'playing') return null;
  const stop = game.log.find(({ type }) => type === 'stop');
  const sides = game.state ? rules.standings(game.state, recordOfItem(game).seats) : [];
  return {
    reason: game.status === 'finished' ? 'played-out' : ((stop?.reason ?? 'stopped') as EndReason),
    by: (stop?.seat ?? null) as number | null,
    at,
    standings: sides.map(({ seats, score }) => ({ seats: [...seats], score })),
  };
}

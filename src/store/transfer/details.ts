import { snap } from '../../games/snap/game.js';
import { snarkas } from '../../games/snarkas/game.js';
import { anonymousId, ANONYMOUS_NAME, isAnonymous } from '../../standings/anonymous.js';
import type { EndReason, PersonSeat, Standing } from '../../tables/record.js';
import { snapStandings } from '../../tables/snap-results.js';
import { standingsOf } from '../../tables/snarkas-gems.js';
import { stampOf } from '../../snowflake.js';
import { itemToGame, type FullGame, type Item } from './format.js';

type Given = Item<'games'>;

/** Works out the fields that a file may leave out. Throws if it needs the log, and that doesn't replay. */
export function withDetails(given: Given): FullGame {
  const times = given.log.flatMap((entry) => entry.at ?? entry.shownAt ?? []);
  const {
    people = peopleOf(given),
    hostId = given.seats.find((id) => !isComputer(id)) ?? anonymousId('host'),
    createdAt = times[0] ?? stampOf(given.id),
    shelvedAt = null,
    placement = null,
    state = stateOf(given),
  } = given;
  const game = { ...given, people, hostId, createdAt, shelvedAt, placement, state, ending: null };
  const { ending = endingOf(game, times.at(-1) ?? createdAt) } = given;
  return { ...game, ending };
}

export function isComputer(id: string): boolean {
  return id.startsWith('computer:');
}

/** The bot learns the real name with that person's next command or press. */
function peopleOf({ seats, log }: Given): FullGame['people'] {
  return seats.map((id, seat) => {
    if (isComputer(id)) return null;
    const last = log.findLast((entry) => entry.type === 'presence' && entry.seat === seat);
    const presence = (last?.presence ?? 'here') as PersonSeat['presence'];
    return { name: isAnonymous(id) ? ANONYMOUS_NAME : `Player ${id.slice(-4)}`, presence };
  });
}

function stateOf(game: Given): FullGame['state'] {
  const { status, seats, log } = game;
  if (status === 'lobby' || (status === 'stopped' && log.every(({ type }) => type === 'stop'))) return null;
  return game.kind === 'snap'
    ? { ...snap.replay(game.options, seats.length, log) }
    : { ...snarkas.replay(game.options, seats.length, log) };
}

function endingOf(game: FullGame, at: number): FullGame['ending'] {
  if (game.status === 'lobby' || game.status === 'playing') return null;
  const stop = game.log.find(({ type }) => type === 'stop');
  return {
    reason: game.status === 'finished' ? 'played-out' : ((stop?.reason ?? 'stopped') as EndReason),
    by: (stop?.seat ?? null) as number | null,
    at,
    standings: sidesOf(game).map(({ seats, score }) => ({ seats: [...seats], score })),
  };
}

function sidesOf(game: FullGame): Standing[] {
  const { record } = itemToGame(game);
  if (record.kind === 'snap') return snapStandings(record);
  return record.state ? standingsOf(record.state) : [];
}

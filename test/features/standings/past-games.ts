import type { RaceEntry } from '../../../src/games/snap/rules/types.js';
import type { Store } from '../../../src/store/store.js';
import { isSolo, type TableRecord } from '../../../src/tables/record.js';
import { judge } from '../../../src/tables/verdict.js';
import { SNAP_DEFAULTS, SNARKAS_DEFAULTS } from '../../support/defaults.js';

interface PastPlayer {
  readonly id: string;
  readonly name: string;
  /** One ledger row each. */
  readonly gems?: readonly number[];
  /** Their time in the game's one race. */
  readonly ms?: number;
}

export interface PastGame {
  readonly guildId: string;
  readonly channelId?: string;
  readonly at: number;
  readonly kind?: string;
  /** The winner first. One alone has beaten the computer. */
  readonly players: readonly PastPlayer[];
}

let lastId = 300_000_000_000_000_000n;

/** Saves a finished game through the store's own path, with no cards in it: quick history for the boards. */
export function savePastGame(store: Store, game: PastGame): string {
  const { guildId, channelId = guildId, at, kind = 'snarkas', players } = game;
  const people = players.map(({ id, name }) => ({ userId: id, name, presence: 'here' as const }));
  const seats = people.length > 1 ? people : [...people, { level: 'easy' as const }];
  const standings = seats.map((_, seat) => ({ seats: [seat], score: 50 - seat }));
  const record = {
    id: String(++lastId),
    guildId,
    channelId,
    kind,
    options: kind === 'snap' ? SNAP_DEFAULTS : SNARKAS_DEFAULTS,
    status: 'finished',
    hostId: people[0]?.userId,
    seats,
    state: {},
    winners: [0],
    createdAt: at,
    shelvedAt: null,
    ending: { reason: 'played-out', by: null, at, standings },
  } as unknown as TableRecord;
  const calls = players.flatMap(({ ms }, seat) => (ms ? { seat, call: 'snap' as const, at, ms } : []));
  const race: RaceEntry = { type: 'race', card: 'JH', shownAt: at, calls, winner: 0, cards: 2, takers: [0] };
  const credits = players.flatMap(({ id, gems = [] }) =>
    gems.map((count, round) => ({
      userId: id,
      gems: count,
      reason: `round ${round + 1}`,
      practice: isSolo(record),
      at,
    })),
  );
  const evidence = { log: [], tookPart: () => true, credits, repeat: store.games.isRepeat(record) };
  store.games.save(
    { ...record, ...judge(record, record.ending!, evidence) },
    kind === 'snap' ? [race] : [],
    credits,
  );
  return record.id;
}

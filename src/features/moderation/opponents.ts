// All of a member's games, by opponent.
import { erasuresUnderWay } from '../../store/lists/people.js';
import type { Store } from '../../store/store.js';
import type { Steps, StoreCore } from '../../store/stored-feature.js';
import { isAnonymous } from '../../tables/anonymous.js';
import { isPerson, seatOf, type PublicRecord } from '../../tables/record.js';
import { isVoid } from './acts.js';

/** Stands for all of a member's erased opponents, where an opponent's id would. */
export const ERASED = 'erased';

/** In a query of `games`: whether `@userId` has a seat. */
export const SEATS_THEM = `instr(seats, '"userId":' || json_quote(@userId))`;

/** How many of a club's games are looked through before presses are let in. */
const GAMES_PER_STEP = 250;

export interface Meeting {
  readonly gameId: string;
  readonly people: readonly string[];
  readonly voided: boolean;
}

type Ended = Pick<PublicRecord, 'seats' | 'ending' | 'verdict'>;

/** Their ended games that gave anybody anything, newest first. An erasure meanwhile makes it look again. */
export async function gamesByOpponent(
  store: Store,
  guildId: string,
  userId: string,
): Promise<Map<string, Meeting[]>> {
  const isStale = store.erasures.watch(guildId);
  const found = new Map<string, Meeting[]>();
  await store.sql.runInSteps(collect(store, guildId, userId, found));
  return isStale() ? gamesByOpponent(store, guildId, userId) : found;
}

function* collect({ sql }: StoreCore, guildId: string, userId: string, found: Map<string, Meeting[]>): Steps {
  const query = `SELECT id, ended_at AS endedAt, ${isVoid('games.id')} AS voided,
      iif(${SEATS_THEM}, json_object('seats', json(seats), 'ending', json(ending), 'verdict', extras -> 'verdict'), NULL) AS game
    FROM games WHERE guild_id = @guildId AND (ended_at, id) < (@endedAt, @id)
    ORDER BY ended_at DESC, id DESC LIMIT ${GAMES_PER_STEP}`;
  for (let last: object | undefined = { id: '', endedAt: Infinity }; last; yield) {
    const page: { id: string; voided: number; game: string | null }[] = sql.rows(query, {
      guildId,
      userId,
      ...last,
    });
    const erasing = erasuresUnderWay(sql, guildId).map((it) => it.userId);
    for (const row of page) {
      const game = JSON.parse(row.game ?? 'null') as Ended | null;
      if (!game?.verdict?.findings.some((it) => it.result || it.gems + it.practiceGems > 0)) continue;
      const meeting = { gameId: row.id, people: peopleIn(game), voided: Boolean(row.voided) };
      for (const opponent of opponentsIn(game, userId, erasing)) {
        if (!found.has(opponent)) found.set(opponent, []);
        found.get(opponent)?.push(meeting);
      }
    }
    last = page.at(-1);
  }
}

export function peopleIn({ seats }: Pick<Ended, 'seats'>): string[] {
  return seats.filter(isPerson).map(({ userId }) => userId);
}

function opponentsIn(game: Ended, userId: string, erasing: readonly string[]): Set<string> {
  const own = seatOf(game, userId);
  const side = game.ending?.standings.find(({ seats }) => seats.some((seat) => seat === own))?.seats ?? [own];
  const others = peopleIn({ seats: game.seats.filter((_, seat) => !side.includes(seat)) });
  return new Set(others.map((id) => (isAnonymous(id) || erasing.includes(id) ? ERASED : id)));
}

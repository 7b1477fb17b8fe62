// What a game that has ended counts for in its match.
import type { PublicRecord } from '../../../tables/record.js';
import type { Both, Result, Tournament } from './types.js';

const DRAW: Both<number> = [0.5, 0.5];

/** A point for each seat that passes the test; if both do, half each. */
export function resultFor(why: Result['why'], wins: (seat: number) => boolean): Result {
  return { why, points: wins(0) && wins(1) ? DRAW : [Number(wins(0)), Number(wins(1))] };
}

/** A match goes by its game's verdict, and by nothing else. */
export function resultOf(game: PublicRecord, tookPart: (seat: number) => boolean): Result {
  const { winners, verdict, status } = game;
  const byCards = winners.length > 0 && verdict?.why !== 'forfeit';
  const why = byCards ? (status === 'stopped' ? 'score' : 'played') : 'forfeit';
  const played = (seat: number): boolean => tookPart(seat) || winners.includes(seat);
  return { ...resultFor(why, (seat) => winners.includes(seat)), played: [played(0), played(1)] };
}

/** Describes the first match whose result is not its game's. Those that an older release decided had other rules. */
export function disagreementOf(
  { id, rounds }: Tournament,
  findGame: (id: string) => PublicRecord | null,
): string | undefined {
  for (const { gameId, result } of rounds.flatMap(({ matches }) => matches)) {
    const game = gameId !== null && result?.played && findGame(gameId);
    if (!game) continue;
    const due = game.ending ? resultOf(game, () => true).points.join('–') : 'not over';
    if (due !== result.points.join('–'))
      return `in tournament ${id}, a match is ${result.points.join('–')} and its game ${game.id} is ${due}`;
  }
  return undefined;
}

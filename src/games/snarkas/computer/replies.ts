import type { Deal } from './deals.js';
import type { Move } from './moves.js';
import { kindsIn, lowestKind, withoutCard } from './packed.js';
import type { Position } from './position.js';
import type { Forecast } from './reading.js';

interface Reply {
  readonly move: Move;
  /** Those in which the move is made, with its card gone from the hand. */
  readonly deals: Deal[];
}

/** A number from 0 to 1 that depends on its arguments alone. */
function roll(luck: number, occasion: number): number {
  const mixed = Math.imul(luck ^ Math.imul(occasion + 1, 0x9e3779b9), 0x85ebca6b);
  return (Math.imul(mixed ^ (mixed >>> 15), 0xc2b2ae35) >>> 0) / 2 ** 32;
}

/** Sorts the deals by what the seat in turn plays in them. It chooses from its own hand, blind to the rest. */
export function sortByReply(
  position: Position,
  forecast: Forecast,
  care: number,
  deals: readonly Deal[],
): Reply[] {
  const { turn, playsLeft } = position;
  const replies = forecast.moves.map((move): Reply => ({ move, deals: [] }));
  const firstOfKind: number[] = [];
  forecast.moves.forEach(({ kind }, index) => (firstOfKind[kind] ??= index));

  for (const { hands, luck } of deals) {
    const hand = hands[turn] ?? 0;
    const { byKind, byMove } = roll(luck, -1 - turn) < care ? forecast.careful : forecast.grabbing;
    let kinds = kindsIn(hand);
    let total = 0;
    for (let rest = kinds; rest !== 0; rest &= rest - 1) total += byKind[lowestKind(rest)] ?? 0;

    let mark = total * roll(luck, playsLeft);
    for (; (kinds & (kinds - 1)) !== 0 && mark >= (byKind[lowestKind(kinds)] ?? 0); kinds &= kinds - 1)
      mark -= byKind[lowestKind(kinds)] ?? 0;
    const kind = lowestKind(kinds);
    let index = firstOfKind[kind] ?? 0;
    for (; forecast.moves[index + 1]?.kind === kind && mark >= (byMove[index] ?? 0); index++)
      mark -= byMove[index] ?? 0;

    const after = hands.slice();
    after[turn] = withoutCard(hand, kind);
    replies[index]?.deals.push({ hands: after, luck });
  }
  return replies.filter((reply) => reply.deals.length > 0);
}

import { range } from '../../../lib/lists.js';
import { mayLead } from '../../../tables/lobby.js';
import type { IsOver } from '../../../tables/reach.js';
import {
  isPerson,
  isSeated,
  LONGEST_HEAD_START,
  type LineUp,
  type PublicRecord,
} from '../../../tables/record.js';
import type { Refusal } from '../../../tables/refusal.js';

export const HEAD_START_STEP = 250;

/** From none to the longest. */
export function headStartsBy(step: number): number[] {
  return range(LONGEST_HEAD_START / step + 1).map((steps) => steps * step);
}

/** Sets a person's head start in the lobby; 0 takes it away. */
export function giveHeadStart(
  lobby: PublicRecord,
  userId: string,
  { to, ms }: { readonly to: string; readonly ms: number },
  isOver: IsOver,
): LineUp | Refusal {
  if (!isSeated(lobby, userId)) return 'not-seated';
  if (!mayLead(lobby, userId, isOver)) return 'host-gives-head-starts';
  if (!isSeated(lobby, to) || !headStartsBy(HEAD_START_STEP).includes(ms)) return 'lobby-changed';
  return {
    seats: lobby.seats.map((seat) =>
      isPerson(seat) && seat.userId === to ? { ...seat, headStart: ms || undefined } : seat,
    ),
  };
}

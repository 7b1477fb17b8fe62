import { snap } from '../games/snap/game.js';
import { gemsEarned } from '../games/snap/gems.js';
import { scoreOf } from '../games/snap/turn.js';
import { isPerson, isSolo, type Credit, type SnapRecord, type Standing } from './record.js';

/** Below any count of cards, in Irish Snap too. */
const GONE = -100;

/** By cards; below all who are still in come those who went out or left, the first to go last. */
export function snapStandings({ state, seats }: SnapRecord): Standing[] {
  if (!state) return [];
  // The last person to leave ends the game without a move in it.
  const leaving = seats.flatMap((seat, index) => (isPerson(seat) && seat.presence === 'left' ? [index] : []));
  const gone = [...state.gone, ...leaving];
  return seats.map((_, seat) => ({
    seats: [seat],
    score: gone.includes(seat) ? GONE + gone.indexOf(seat) : scoreOf(state, seat),
  }));
}

export function snapCredits(record: SnapRecord): Credit[] {
  const { state, seats, ending } = record;
  if (!state || !ending) return [];
  const view = snap.view(state, null);
  const practice = isSolo(record);
  return seats.flatMap((seat, index) =>
    isPerson(seat)
      ? Object.entries(gemsEarned(view, index))
          .filter(([, gems]) => gems > 0)
          .map(([reason, gems]) => ({ userId: seat.userId, gems, reason, practice, at: ending.at }))
      : [],
  );
}

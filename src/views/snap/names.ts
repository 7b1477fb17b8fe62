import type { SnapSight } from '../../tables/snap-sight.js';
import { seatName } from '../words.js';

const WIDTH = 10;

/** A name that leaves room for the rest of its line on a phone. */
export function shortName({ seats }: SnapSight, seat: number): string {
  return seatName(seats, seat, WIDTH);
}

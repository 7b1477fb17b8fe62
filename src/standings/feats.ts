import type { LogEntry } from '../games/game.js';
import { figuresOf } from '../games/snap/figures.js';
import { parsePlay } from '../games/snarkas/plays.js';
import type { SnarkasEntry } from '../games/snarkas/types.js';
import { isPerson, type PublicRecord } from '../tables/record.js';

/** What one person did in a game, whatever its result. */
export interface Feats {
  readonly userId: string;
  /** Only their own plays count, not the computer's on their behalf. */
  readonly snarkases: number;
  /** Their quickest right call at Snap. */
  readonly bestMs: number | null;
}

export function featsOf({ kind, seats }: PublicRecord, log: readonly LogEntry[]): Feats[] {
  const makers = kind === 'snarkas' ? snarkasMakers(log as readonly SnarkasEntry[]) : [];
  const figures = kind === 'snap' ? figuresOf(log, seats.length) : [];
  return seats.flatMap((person, seat) => {
    if (!isPerson(person)) return [];
    const { userId } = person;
    const snarkases = makers.filter((by) => by === userId).length;
    return [{ userId, snarkases, bestMs: figures[seat]?.bestMs ?? null }];
  });
}

/** Who made each SNARKAS. It only counts the Flop's cards, so that a game with a broken log can still end. */
function snarkasMakers(log: readonly SnarkasEntry[]): string[] {
  const makers: string[] = [];
  let flopSize = 0;
  for (const entry of log) {
    if (entry.type === 'round') flopSize = entry.flop.length;
    if (entry.type !== 'play') continue;
    const play = parsePlay(entry.play);
    flopSize += play?.taken.length ? -play.taken.length : 1;
    if (flopSize === 0 && play?.card !== 'Z') makers.push(entry.by);
  }
  return makers;
}

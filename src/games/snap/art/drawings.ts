// This file is loaded on the main thread, so it must not import the canvas.
import type { SideName } from '../../../art/side-name.js';
import { jobsFor } from '../../../lib/job.js';

/** A game's end, with the players in the order in which they finished. */
export interface EndingSpec {
  /** The headline takes a sole winner's name at its NAME_SLOT. */
  readonly words: Readonly<Record<'headline' | 'cards' | 'races', string>>;
  readonly players: readonly {
    readonly name: SideName;
    readonly won: boolean;
    readonly cards: number;
    /** "out" or "left", in place of the cards. */
    readonly gone: string | null;
    readonly racesWon: number;
  }[];
}

export const endingDrawing = jobsFor<EndingSpec>('games/snap/art/ending-picture');

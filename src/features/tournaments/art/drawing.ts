// This file is loaded on the main thread, so it must not import the canvas.
import type { SideName } from '../../../art/side-name.js';
import { jobsFor } from '../../../lib/job.js';

export interface ChampionSpec {
  readonly caption: string;
  readonly name: SideName;
}

export const championDrawing = jobsFor<ChampionSpec>('features/tournaments/art/champion-picture');

// This file is loaded on the main thread, so it must not import the canvas.
import type { SideName } from '../../../art/side-name.js';
import { jobsFor } from '../../../lib/job.js';

export interface Medal {
  /** An SVG path. */
  readonly emblem: string;
  /** Its goal, or nothing. */
  readonly tag: string;
  /** Medals of one group have one colour. */
  readonly group: number;
  readonly earned: boolean;
}

export interface MedalsSpec {
  readonly name: SideName;
  readonly title: string;
  readonly count: string;
  readonly medals: readonly Medal[];
}

export const medalsDrawing = jobsFor<MedalsSpec>('features/achievements/art/medals-picture');

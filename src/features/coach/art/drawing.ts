// This file is loaded on the main thread, so it must not import the canvas.
import type { SideName } from '../../../art/side-name.js';
import { jobsFor } from '../../../lib/job.js';

/** A review's chart. */
export interface ChancesSpec {
  readonly title: string;
  /** Beside the bottom, the middle and the top of the chart. */
  readonly scale: readonly string[];
  /** `chances` is by step, from 0 to 1. */
  readonly sides: readonly { readonly name: SideName; readonly chances: readonly number[] }[];
  /** The side under review, whose line is on top and has the marks. */
  readonly own: number;
  readonly rounds: readonly { readonly step: number; readonly label: string }[];
  /** Without a label, a star. */
  readonly marks: readonly { readonly step: number; readonly label: string | null }[];
}

export const chancesDrawing = jobsFor<ChancesSpec>('features/coach/art/chances-picture');

// This file is loaded on the main thread, so it must not import the canvas.
import { jobsFor } from '../../../lib/job.js';

export const WELCOME_DRAWING = jobsFor<null>('features/play/art/welcome-picture')(null);

import type { Aims } from '../../tables/aims.js';
import { millis } from '../../views/words.js';
import { highlights, type Highlights } from './rules/highlights.js';

const FLAG = 'M-22-27H-16V-23H26L15-9 26 5H-16V27H-22Z';
const CHEVRONS = 'M-27-21H-13L3 0-13 21H-27L-11 0ZM-2-21H12L28 0 12 21H-2L14 0Z';
const SHIELD = 'M0-27 23-19V2Q23 19 0 28-23 19-23 2V-19ZM-14 1-4 12 14-8 9-13-4 2-9-4Z';
const BOLT = 'M-4-28H16L6-7H20L-10 29-3 4H-18Z';

export const SNAP_AIMS: Aims<keyof Highlights> = {
  read: highlights,
  measures: {
    races: { keeps: 'total', achievements: [{ id: 'many-races', goal: 50, emblem: FLAG }] },
    racesInRow: { keeps: 'most', achievements: [{ id: 'races-in-row', goal: 5, emblem: CHEVRONS }] },
    cleanRaces: { keeps: 'most', achievements: [{ id: 'clean-win', goal: 3, emblem: SHIELD }] },
    callMs: {
      keeps: 'least',
      achievements: [{ id: 'quick-call', goal: 600, emblem: BOLT }],
      // As on the board of times.
      record: { inPractice: true, name: (t) => t('snap.record.time'), figure: millis },
    },
  },
};

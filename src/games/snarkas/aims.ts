import type { Aims } from '../../tables/aims.js';
import { gems } from '../../views/words.js';
import { highlights, type Highlights } from './rules/highlights.js';
import type { SnarkasOptions } from './rules/types.js';

const STAR = 'M0-28 8-10 28-8 13 5 17 25 0 15-17 25-13 5-28-8-8-10Z';
const BURST = 'M0-30 6-15 21-21 15-6 30 0 15 6 21 21 6 15 0 30-6 15-21 21-15 6-30 0-15-6-21-21-6-15Z';
const SPARKS =
  'M0-30 5-19 16-14 5-9 0 2-5-9-16-14-5-19ZM-16-4-12 6-2 10-12 14-16 24-20 14-30 10-20 6ZM16-4 20 6 30 10 20 14 16 24 12 14 2 10 12 6Z';
const MAGNET = 'M-24-24H-9V2A9 9 0 0 0 9 2V-24H24V2A24 24 0 0 1-24 2Z';
const ROBOT = 'M-3-28H3V-16H24V22H-24V-16H-3ZM-15-6V6H-6V-6ZM6-6V6H15V-6Z';
const ROBOTS = 'M-18-22H-14V-12H-3V16H-29V-12H-18ZM-23-4V4H-9V-4ZM14-22H18V-12H29V16H3V-12H14ZM9-4V4H23V-4Z';
const GEM = 'M-15-22H15L28-6 0 26-28-6Z';
const RISE = 'M-28 14-9-7 1 3 11-9 3-17 28-22 24 3 17-3 1 18-9 8-21 21Z';

export const SNARKAS_AIMS: Aims<keyof Highlights, SnarkasOptions> = {
  read: highlights,
  measures: {
    snarkases: {
      keeps: 'total',
      achievements: [
        { id: 'first-snarkas', goal: 1, emblem: STAR },
        { id: 'many-snarkases', goal: 25, emblem: BURST },
      ],
    },
    roundSnarkases: { keeps: 'most', achievements: [{ id: 'hat-trick', goal: 3, emblem: SPARKS }] },
    haul: { keeps: 'most', achievements: [{ id: 'haul', goal: 5, emblem: MAGNET }] },
    squads: {
      keeps: 'most',
      achievements: [
        { id: 'squad', goal: 1, emblem: ROBOT },
        { id: 'both-squads', goal: 2, emblem: ROBOTS },
      ],
    },
    roundGems: {
      keeps: 'most',
      achievements: [{ id: 'rich-round', goal: 40, emblem: GEM }],
      record: { name: (t) => t('snarkas.record.round'), figure: gems },
    },
    comeback: {
      keeps: 'most',
      achievements: [{ id: 'comeback', goal: 20, emblem: RISE }],
      record: { name: (t) => t('snarkas.record.comeback'), figure: gems },
    },
  },
};

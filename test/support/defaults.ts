import { SNAP_OPTIONS } from '../../src/games/snap/options.js';
import { SNARKAS_OPTIONS } from '../../src/games/snarkas/options.js';
import { defaultsOf } from '../../src/tables/options.js';

export const SNAP_DEFAULTS = defaultsOf(SNAP_OPTIONS);
export const SNARKAS_DEFAULTS = defaultsOf(SNARKAS_OPTIONS);

/** For a world's `dailyDeal`. */
export const DAILY_DEAL = { seed: '05f4447f7d46666796a2f71aacc61cdf', par: 5 };

import { SNAP_OPTIONS } from '../../src/games/snap/options.js';
import { SNARKAS_OPTIONS } from '../../src/games/snarkas/options.js';
import { defaultsOf } from '../../src/tables/options.js';

export const SNAP_DEFAULTS = defaultsOf(SNAP_OPTIONS);
export const SNARKAS_DEFAULTS = defaultsOf(SNARKAS_OPTIONS);

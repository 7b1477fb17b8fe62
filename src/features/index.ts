import { GAMES } from '../games/index.js';
import { achievementsFeature } from './achievements/index.js';
import { coachFeature } from './coach/index.js';
import { dailyFeature, ritualFeature } from './daily/index.js';
import { duelsFeature } from './duels/index.js';
import type { Feature, Modules } from './feature.js';
import { forgetMeFeature } from './forget-me/index.js';
import { helpFeature } from './help/index.js';
import { honoursFeature } from './honours/index.js';
import { moderationFeature } from './moderation/index.js';
import { notifyFeature } from './notify/index.js';
import { playFeature } from './play/index.js';
import { preferencesFeature } from './preferences/index.js';
import { puzzlesFeature } from './puzzles/index.js';
import { replayFeature } from './replay/index.js';
import { rivalsFeature } from './rivals/index.js';
import { settingsFeature } from './settings/index.js';
import { standingsFeature } from './standings/index.js';
import { tablesFeature } from './tables/index.js';
import { tournamentsFeature } from './tournaments/index.js';

/** In the order in which their lines stand on the shared screens. */
export const FEATURES: readonly Feature[] = [
  playFeature,
  tablesFeature,
  duelsFeature,
  tournamentsFeature,
  standingsFeature,
  rivalsFeature,
  achievementsFeature,
  replayFeature,
  preferencesFeature,
  settingsFeature,
  moderationFeature,
  forgetMeFeature,
  honoursFeature,
  dailyFeature,
  ritualFeature,
  notifyFeature,
  puzzlesFeature,
  coachFeature,
  helpFeature,
];

export const MODULES: Modules = { games: GAMES, features: FEATURES };

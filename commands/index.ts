import type { Command } from '../src/discord/command.js';
import { forgetMe } from './forget-me.js';
import { gems } from './gems.js';
import { help } from './help.js';
import { leaderboard } from './leaderboard.js';
import { replay } from './replay.js';
import { settings } from './settings.js';
import { snap } from './snap.js';
import { snarkas } from './snarkas.js';

export const COMMANDS: readonly Command[] = [
  snarkas,
  snap,
  gems,
  leaderboard,
  replay,
  settings,
  help,
  forgetMe,
];

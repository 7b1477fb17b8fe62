import type { GameModule } from '../discord/interactions/app.js';
import { snapModule } from './snap/index.js';
import { snarkasModule } from './snarkas/index.js';

/** In the order in which players see them. */
export const GAMES: readonly GameModule[] = [snarkasModule, snapModule];

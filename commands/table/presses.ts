import { CLOSING_PRESSES } from './close.js';
import { LOBBY_PRESSES } from './lobby.js';
import { OPENING_PRESSES } from './open.js';

/** The buttons and menus that every game's table has. */
export const TABLE_PRESSES = { ...OPENING_PRESSES, ...LOBBY_PRESSES, ...CLOSING_PRESSES };

// /help, and each game's rules pages.
import type { Feature } from '../feature.js';
import { HELP_PRESSES } from './presses.js';

export { helpCommand, rulesCommand } from './presses.js';
export { topicOf } from './topics.js';

export const helpFeature: Feature = { presses: HELP_PRESSES };

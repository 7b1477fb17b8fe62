// /help, and each game's rules pages.
import { button } from '../../views/components.js';
import type { Feature } from '../feature.js';
import { HELP_PRESSES } from './presses.js';
import { rulesId } from './topics.js';

export { helpCommand, rulesCommand } from './presses.js';
export { rulesId, topicOf } from './topics.js';

export const helpFeature: Feature = {
  presses: HELP_PRESSES,
  lines: { pages: (t) => [button(t('help.title'), rulesId())] },
};

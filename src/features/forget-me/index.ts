// Erasing a person from Discord's side. The erasure itself is the store's.
import type { Feature } from '../feature.js';
import { FORGET_PRESSES } from './presses.js';
import { renameThreads } from './thread-names.js';

export { erasePerson } from './erase.js';
export { forgetMeCommand } from './presses.js';

export const forgetMeFeature: Feature = {
  presses: FORGET_PRESSES,
  lines: {
    help: ({ t }) => [{ page: 'between', commands: ['forget-me'], text: t('help.command.forget-me') }],
  },
  // What a stop cut short, or the host's `erase` left to do.
  start: (services) => ({ wake: () => void renameThreads(services) }),
};

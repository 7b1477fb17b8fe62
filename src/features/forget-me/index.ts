// Erasing a person from Discord's side. The erasure itself is the store's.
import { button, customId } from '../../views/components.js';
import type { Feature } from '../feature.js';
import { Leftovers } from './leftovers.js';
import { FORGET_PRESSES } from './presses.js';

export { erasePerson } from './erase.js';
export { forgetMeCommand } from './presses.js';

export const forgetMeFeature: Feature = {
  presses: FORGET_PRESSES,
  lines: {
    privacyPage: (t) => [button(t('help.privacy.erase.button'), customId('forget-me'))],
    help: ({ t }) => [{ page: 'between', commands: ['forget-me'], text: t('help.command.forget-me') }],
  },
  start: (services) => new Leftovers(services),
};

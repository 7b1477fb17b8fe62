// /settings: each game's defaults, and the sections that other features add.
import type { Feature } from '../feature.js';
import { EQUIPMENT_PRESSES } from './equipment.js';
import { SETTINGS_PRESSES } from './presses.js';

export { forManagers } from './managers.js';
export { changeSettings, sectionPage, settingsCommand, showSection } from './presses.js';
export { channelMenu, refusalCause } from './views.js';

export const settingsFeature: Feature = {
  presses: { ...SETTINGS_PRESSES, ...EQUIPMENT_PRESSES },
  lines: {
    help: ({ t }) => [
      { page: 'between', commands: ['settings'], needs: 'server', text: t('help.command.settings') },
    ],
  },
};

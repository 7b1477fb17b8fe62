// /settings: each game's defaults, and the sections that other features add.
import type { Feature } from '../feature.js';
import { SETTINGS_PRESSES } from './presses.js';

export { changeSettings, forManagers, sectionPage, settingsCommand, showSection } from './presses.js';
export { refusalCause } from './views.js';

export const settingsFeature: Feature = {
  presses: SETTINGS_PRESSES,
  lines: { help: ({ t }) => [{ page: 'between', commands: ['settings'], text: t('help.command.settings') }] },
};

import { needing } from '../../discord/interactions/guards.js';

export const forManagers = needing('ManageGuild', (t) => t('settings.not-a-manager'));

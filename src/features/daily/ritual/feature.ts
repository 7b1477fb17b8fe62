// What makes the daily deal a habit: a club's time zone, its daily card, and reminders of streaks.
import type { Feature } from '../../feature.js';
import { CARD_SETTINGS, CARDS } from './cards.js';
import { Herald } from './herald.js';
import { RITUAL_PRESSES } from './presses.js';
import { REMINDERS } from './reminders.js';
import { ritualSection } from './settings-section.js';
import { cardOffer } from './views.js';

export const ritualFeature: Feature = {
  lists: [CARDS, REMINDERS],
  settings: { dailyCard: CARD_SETTINGS.optional() },
  expects: (store, guildId, userId) => REMINDERS.get(store, { guildId, userId })?.wanted ?? false,
  presses: RITUAL_PRESSES,
  lines: { settings: ritualSection, welcome: ({ hasBot, reader }) => (hasBot ? [cardOffer(reader.t)] : []) },
  start: (services) => new Herald(services),
};

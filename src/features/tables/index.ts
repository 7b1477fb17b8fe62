// Opening, joining, finding and leaving a table, in any game.
import type { HelpEntry } from '../../discord/interactions/lines.js';
import type { Offer } from '../../views/game-views.js';
import type { Feature } from '../feature.js';
import { CHANNEL_PRESSES, channelsSection, forgetChannels } from './channels.js';
import { CLOSING_PRESSES } from './close.js';
import { GUEST_PRESSES } from './guests.js';
import { HAND_PRESSES } from './hand.js';
import { LOBBY_PRESSES } from './lobby.js';
import { MY_GAMES_PRESSES } from './my-games.js';
import { OPENING_PRESSES } from './open.js';
import { QUEUE_PRESSES } from './queue.js';
import { REMATCH_PRESSES } from './rematch.js';
import { REOPENING_PRESSES } from './reopen.js';
import { SEATS_PRESSES } from './seats.js';

export { leaveCommand, stopCommand } from './close.js';
export { handCommand } from './hand.js';
export { gamesCommand, glance } from './my-games.js';
export { startCommand } from './open.js';
export { tableCommand } from './own-table.js';
export type { Glance } from './views/my-games.js';

export const tablesFeature: Feature = {
  presses: {
    ...OPENING_PRESSES,
    ...REMATCH_PRESSES,
    ...REOPENING_PRESSES,
    ...QUEUE_PRESSES,
    ...LOBBY_PRESSES,
    ...GUEST_PRESSES,
    ...HAND_PRESSES,
    ...CLOSING_PRESSES,
    ...MY_GAMES_PRESSES,
    ...SEATS_PRESSES,
    ...CHANNEL_PRESSES,
  },
  lines: { settings: channelsSection, help },
  start: ({ store }) => ({
    channelsDeleted: (guildId, isDeleted) => forgetChannels(store, guildId, isDeleted),
  }),
};

function help({ t, games }: Offer): HelpEntry[] {
  const those = {
    hand: games.filter(({ views }) => views.hand),
    table: games.filter(({ views }) => !views.hand),
  };
  return (['start', 'games', 'rules', 'hand', 'table', 'leave', 'stop'] as const).map((name) => ({
    page: 'commands',
    commands:
      name === 'games'
        ? [name]
        : (name === 'hand' || name === 'table' ? those[name] : games).map(({ kind }) => `${kind} ${name}`),
    text: t(`help.command.${name}`),
  }));
}

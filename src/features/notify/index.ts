// Notify me: a ping, for those who ask, when a table opens in a channel.
import type { Feature } from '../feature.js';
import { NOTIFICATIONS, SUBSCRIPTIONS } from './lists.js';
import { Notifier } from './notifier.js';
import { NOTIFY_PRESSES } from './presses.js';
import { StoredSubscriptions } from './sql.js';
import { notifyButton, onPing } from './views.js';

export const notifyFeature: Feature = {
  lists: [SUBSCRIPTIONS, NOTIFICATIONS],
  expects: (store, guildId, userId) => new StoredSubscriptions(store).hasAny(guildId, userId),
  presses: NOTIFY_PRESSES,
  lines: {
    play: (_guildId, { reader, hasBot }) => (hasBot ? [notifyButton(reader.t)] : []),
    lobby(table, { store, reader }) {
      const count = table.calls ? new StoredSubscriptions(store).toldOf(table).length : 0;
      return count > 0 && `-# ${reader.t('notify.told', { count })}`;
    },
    call(table, { why, userIds }, { store, reader }) {
      if (why !== 'opened') return null;
      const stored = new StoredSubscriptions(store);
      const told = stored.toldOf(table).filter(({ userId }) => userIds.includes(userId));
      return onPing(
        told.flatMap((it) => stored.get(it) ?? []),
        reader.t,
      );
    },
    help: ({ t }) => [{ page: 'between', needs: 'bot', text: t('notify.help') }],
  },
  start: (services) => new Notifier(services),
};

import type { Handler, Presses } from '../../discord/interactions/app.js';
import { noBotNote, oneTap, whyNotHere } from '../../discord/interactions/guards.js';
import { isActive } from './rules.js';
import { StoredSubscriptions } from './sql.js';
import { subscriptionNote } from './views.js';

const toggle: Handler = (press, app, [named]) => {
  const { store, readers, reader, clock } = app;
  const { club, user, parentChannelId } = press;
  const channelId = named === parentChannelId ? named : press.channelId;
  const stored = new StoredSubscriptions(store);
  const subscriber = { guildId: club.id, channelId, userId: user.userId };
  const wanted = !isActive(stored.get(subscriber));
  const refusal = wanted && (club.hasBot ? whyNotHere(press, app) : noBotNote(press, reader.t));
  if (refusal) return press.reply(refusal);
  stored.change(subscriber, { wanted, ignored: 0 }, clock.now());
  if (wanted) readers.remember(press);
  else store.locales.release(club.id, user.userId);
  press.reply(subscriptionNote(channelId, wanted, reader.t));
};

export const NOTIFY_PRESSES: Presses = { notify: oneTap(toggle) };

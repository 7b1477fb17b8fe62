import type { App, Presses } from '../../discord/interactions/app.js';
import { forOthers, indexIn, isDiscordId, oneTap } from '../../discord/interactions/guards.js';
import type { Interaction } from '../../discord/interactions/interaction.js';
import { illustrated, type Message, type Notice } from '../../views/components.js';
import { collectionOf } from './sql/collection.js';
import { listPage, medalsNotice, surveyingNote, type Audience } from './views/collection.js';
import { recordsPage } from './views/records.js';

// The medals and the list each have a message of their own, so that a late picture can't replace another page.
export const ACHIEVEMENT_PRESSES: Presses = {
  achievements: oneTap((press, app, [asked]) => {
    const userId = ownerOf(press, asked);
    return showMedals(press, app, userId, userId === press.user.userId ? 'owner' : 'visitor');
  }, 'medals'),
  'achievements-share': oneTap(
    forOthers((press, app) => showMedals(press, app, press.user.userId, 'channel')),
  ),
  'achievements-list': oneTap((press, app, args) => press.reply(() => list(press, app, args)), 'list'),
  'achievements-page': (press, app, args) => press.update(list(press, app, args)),
  records: (press, app, [at]) => press.update(() => recordsPage(press.club.id, indexIn(at), app)),
};

function ownerOf({ user }: Interaction, asked = ''): string {
  return isDiscordId(asked) ? asked : user.userId;
}

/** Answers in words at once. The picture joins them if and when it is drawn. */
async function showMedals(press: Interaction, app: App, userId: string, audience: Audience): Promise<void> {
  const { store, readers, painter } = app;
  const guildId = press.club.id;
  const reader = audience === 'channel' ? readers.ofPost(press) : app.reader;
  const wasErased = store.erasures.watch(guildId, userId);
  const render = (): Notice => {
    const collection = collectionOf(store, guildId, userId);
    const name =
      audience === 'visitor' || wasErased() ? store.members.nameOf(guildId, userId) : press.user.name;
    return collection
      ? medalsNotice({ userId, name }, collection, audience, reader)
      : { drawing: null, message: () => surveyingNote(userId, reader.t) };
  };
  const first = render();
  if (!first.drawing) return press.reply(surveyingNote(userId, app.reader.t));
  if (audience === 'channel') void press.post(first.message(null));
  else press.reply(() => render().message(null));
  await press.revise(await illustrated(render, 'achievements.png', painter));
}

function list(
  press: Interaction,
  { store, reader }: App,
  [asked, kind = '', at]: readonly string[],
): Message {
  const userId = ownerOf(press, asked);
  const collection = collectionOf(store, press.club.id, userId);
  return collection
    ? listPage(userId, collection, { asked: kind, at: indexIn(at) }, reader)
    : surveyingNote(userId, reader.t);
}

import type { App, Handler, Presses, Suggester } from '../../../discord/interactions/app.js';
import {
  cannotPostNote,
  isDiscordId,
  needing,
  noBotNote,
  noBounce,
  oneTap,
  whyNotHere,
} from '../../../discord/interactions/guards.js';
import type { Interaction } from '../../../discord/interactions/interaction.js';
import { HOUR } from '../../../lib/clock.js';
import { clockIn } from '../../../lib/time-zones.js';
import { note, paragraph } from '../../../views/components.js';
import { relativeTime, safeName } from '../../../views/words.js';
import { changeSettings, forManagers, sectionPage, showSection } from '../../settings/index.js';
import { calendarOf, changeZone } from '../zone-changes.js';
import { CARDS, cardSettingsOf, type CardSettings } from './cards.js';
import { Herald } from './herald.js';
import { NOTICE, REMINDERS } from './reminders.js';
import { HOURS, SECTION } from './settings-section.js';
import { findZone, zonesLike } from './zone-names.js';

const MOST_SUGGESTIONS = 25;
const ZONES_GUESSED = 3;
const TYPED_WIDTH = 40;

export const suggestZones: Suggester = (typed, now) =>
  zonesLike(typed)
    .slice(0, MOST_SUGGESTIONS)
    .map((zone) => ({ name: `${zone} (${clockIn(zone, now).slice(-5)})`, value: zone }));

export const timeZoneCommand = forManagers((interaction, app) => {
  const { store, clock, reader } = app;
  const { t } = reader;
  const guildId = interaction.club.id;
  const typed = String(interaction.options.time_zone);
  // Discord sends a suggestion's name in place of its value if the line is edited after picking it.
  const name = typed.replace(/\s*\(\d\d:\d\d\)\s*$/, '');
  const zone = findZone(name);
  if (!zone) {
    const guesses = zonesLike(name).slice(0, ZONES_GUESSED);
    const zones = guesses.map((it) => `\`${it}\``).join(', ');
    const refusal = t('daily.zone.unknown', { typed: safeName(t, typed, TYPED_WIDTH) });
    return interaction.reply(note(paragraph(refusal, zones && t('daily.zone.guesses', { zones }))));
  }
  const now = clock.now();
  const card = CARDS.get(store, { guildId, day: calendarOf(store, guildId).dayOf(now) });
  const endsAt = store.sql.write(() => {
    changeZone(store, guildId, zone, now);
    const calendar = calendarOf(store, guildId);
    const day = calendar.dayOf(now);
    // Where the zone's date holds at once, today's card takes it too, or there would be a second.
    if (card) {
      CARDS.remove(store, card);
      CARDS.put(store, { ...card, day });
    }
    return calendar.endOf(day);
  });
  const saved = t('daily.zone.saved', { time: clockIn(zone, now).slice(-5), when: relativeTime(endsAt) });
  showSection(interaction, app, SECTION, saved);
});

/** Null stands for a choice that isn't known. */
function chooseCard(press: Interaction, app: App, change: Partial<CardSettings> | null): void {
  const { store, channels, reader } = app;
  const dailyCard = { ...cardSettingsOf(store, press.club.id), ...change };
  changeSettings(press, app, SECTION, change && { dailyCard });
  if (!change || !dailyCard.channelId) return;
  // Only a try tells whether Discord takes the card.
  const isRefused = (): boolean => channels.refused.posts.has(dailyCard.channelId ?? '');
  const wasRefused = isRefused();
  app.running(Herald).tryNow(press.club.id, () => {
    if (isRefused() !== wasRefused)
      void press.revise(sectionPage(press, app, SECTION, reader.t('settings.notice.saved')));
  });
}

/** The button that turns the card off comes here too: it has no values. */
const chooseChannel: Handler = (press, app) => {
  const { club, values } = press;
  const { t } = app.reader;
  const [channelId = null] = values;
  if (channelId === null) return chooseCard(press, app, { channelId });
  if (!club.hasBot) return press.reply(noBotNote(press, t));
  if (press.botMayPostIn(channelId) === false)
    return showSection(press, app, SECTION, `⚠️ ${t('daily.card.refused', { channel: `<#${channelId}>` })}`);
  const since = calendarOf(app.store, club.id).dayOf(app.clock.now());
  chooseCard(press, app, isDiscordId(channelId) ? { channelId, since } : null);
};

const toggleReminder: Handler = (press, app) => {
  const { store, clock, readers, reader } = app;
  const { club, user, channelId } = press;
  const { t } = reader;
  const key = { guildId: club.id, userId: user.userId };
  const before = REMINDERS.get(store, key);
  const wanted = !before?.wanted;
  const refusal =
    wanted &&
    (whyNotHere(press, app) ?? (!club.botMayPost && cannotPostNote(press, t, t('daily.remind.cannot'))));
  if (refusal) return press.reply(refusal);
  REMINDERS.put(store, {
    sentOn: null,
    owedSince: null,
    ...before,
    ...key,
    channelId,
    wanted,
    changedAt: clock.now(),
  });
  if (wanted) readers.remember(press);
  else store.locales.release(club.id, user.userId);
  app.running(Herald).changed(club.id);
  const hours = NOTICE.usual / HOUR;
  press.reply(note(wanted ? t('daily.remind.on', { hours }) : t('daily.remind.off')));
};

export const RITUAL_PRESSES: Presses = {
  'daily-remind': noBounce(oneTap(toggleReminder)),
  'daily-card': needing('ManageGuild', (t) => t('daily.card.managers'))((press, app) =>
    showSection(press, app, SECTION),
  ),
  'daily-card-channel': forManagers(chooseChannel),
  'daily-card-hour': forManagers((press, app) => {
    const hour = HOURS.find((it) => String(it) === press.values[0]);
    chooseCard(press, app, hour === undefined ? null : { hour });
  }),
};

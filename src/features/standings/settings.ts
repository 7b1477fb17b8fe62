// The Leaderboard page of /settings.
import type { Presses } from '../../discord/interactions/app.js';
import type { SettingsSection, Writing } from '../../discord/interactions/lines.js';
import type { Language } from '../../language/language.js';
import { button, customId, type Message } from '../../views/components.js';
import { confirmation } from '../../views/confirmation.js';
import { localTime } from '../../views/words.js';
import { forManagers, showSection } from '../settings/index.js';
import type { Season } from './rules/periods.js';
import { activityThisWeek } from './sql/activity.js';
import { currentSeason, startSeason } from './sql/seasons.js';
import { Standings } from './sql/standings.js';

export function boardSection(guildId: string, { store, clock, reader: { t } }: Writing): SettingsSection {
  const season = seasonLine(currentSeason(store.sql, guildId), t);
  return {
    name: 'board',
    title: t('board.title'),
    summary: [t('settings.activity', activityThisWeek(store, [guildId], clock.now())), season],
    introduction: t('settings.about-board', { season }),
    fields: [
      {
        name: 'practice',
        choices: [false, true],
        value: new Standings(store).practiceCounts(guildId),
        set: (practiceCounts) => ({ practiceCounts }),
        label: (counts) => t(counts ? 'settings.practice-counts' : 'settings.practice-apart'),
      },
    ],
    buttons: [button(t('settings.new-season'), customId('settings-season'), 'danger')],
  };
}

export const SEASON_PRESSES: Presses = {
  // The confirmation names its season, so that a double click or a second manager starts no further one.
  'settings-season': forManagers((press, app, [confirmed]) => {
    const { store, clock } = app;
    const { t } = app.reader;
    const season = currentSeason(store.sql, press.club.id);
    if (confirmed === undefined) return press.update(confirmSeason(season, t));
    const isNext = confirmed === String(season.number + 1);
    if (isNext) startSeason(store, press.club.id, clock.now());
    showSection(
      press,
      app,
      'board',
      t(isNext ? 'settings.notice.new-season' : 'settings.notice.season-moved'),
    );
  }),
};

function confirmSeason({ number }: Season, t: Language): Message {
  const next = number + 1;
  return confirmation(
    t('settings.season-question', { number, next }),
    button(t('settings.season-yes', { next }), customId('settings-season', next), 'danger'),
    t('settings.season-final', { number }),
    t,
    customId('settings', 'board'),
  );
}

function seasonLine({ number, startedAt }: Season, t: Language): string {
  if (startedAt === null) return t('settings.season', { number });
  return t('settings.season-since', { number, day: localTime(startedAt, 'D') });
}

// The Honours page of /settings.
import { isDeepStrictEqual } from 'node:util';
import type { App, Handler, Presses } from '../../discord/interactions/app.js';
import { indexIn, isDiscordId, noBotNote } from '../../discord/interactions/guards.js';
import type { Interaction } from '../../discord/interactions/interaction.js';
import type { RoleSurvey } from '../../discord/rest/roles.js';
import { SECOND } from '../../lib/clock.js';
import { present, type Message } from '../../views/components.js';
import { forManagers } from '../settings/index.js';
import { Honours } from './honours.js';
import { troubleNaming } from './role-rules.js';
import { GEM_TOTALS, gemRoles, HONOURS, MOST_GEM_ROLES, withRole } from './rules.js';
import { gemRoleView, honoursView, PARTS } from './views.js';
import { troubleLine, warningsOf } from './warnings.js';

/** How long the answer waits for Discord's list of roles. */
const PATIENCE = SECOND;

const honoursPage: Handler = (press, app, [at]) => show(press, app, indexIn(at), () => null);

const presses: Presses = {
  honours: honoursPage,
  // The button that turns announcements off comes here too: it has no values.
  'honours-channel': (press, app) =>
    show(press, app, PARTS.channel, () => {
      const { reader } = app;
      const honours = app.running(Honours);
      const [channelId = null] = press.values;
      if (channelId !== null && !isDiscordId(channelId)) return reader.t('settings.notice.unknown');
      honours.choose(press.club.id, { ...honours.settingsOf(press.club.id), channelId });
      return reader.t('settings.notice.saved');
    }),

  'honours-gems'(press, app) {
    const gems = GEM_TOTALS.find((it) => String(it) === press.values[0]);
    if (gems === undefined) return honoursPage(press, app, []);
    press.update(gemRoleView(app.running(Honours).settingsOf(press.club.id), gems, app.reader.t));
  },

  'honours-role': (press, app, [name]) =>
    show(press, app, name === 'champion' || name === 'leader' ? PARTS[name] : PARTS.gems, (survey) => {
      const { t } = app.reader;
      const honours = app.running(Honours);
      const honour = HONOURS.find((it) => String(it) === name);
      const [roleId = null] = press.values;
      if (honour === undefined || (roleId !== null && !isDiscordId(roleId)))
        return t('settings.notice.unknown');
      if (roleId !== null) {
        if (!survey) return t('honours.no-survey');
        const trouble = troubleNaming(survey, roleId, { ...press.user, roleIds: press.club.member.roleIds });
        if (trouble) return `${troubleLine(roleId, trouble, t)} ${t('honours.not-saved')}`;
      }
      const next = withRole(honours.settingsOf(press.club.id), honour, roleId);
      if (gemRoles(next).length > MOST_GEM_ROLES) return t('honours.too-many', { most: MOST_GEM_ROLES });
      honours.choose(press.club.id, next);
      return t('settings.notice.saved');
    }),
};

export const HONOURS_PRESSES: Presses = Object.fromEntries(
  Object.entries(presses).map(([name, it]) => [name, forManagers(it)]),
);

/** Reads the server's roles, makes a change that returns a notice, and shows the page with all that needs mending. */
async function show(
  press: Interaction,
  app: App,
  at: number,
  change: (survey: RoleSurvey | null) => string | null,
): Promise<void> {
  const { roles, clock, reader } = app;
  const honours = app.running(Honours);
  const guildId = press.club.id;
  if (!press.club.hasBot) return press.reply(noBotNote(press, reader.t));
  const page = (survey: RoleSurvey | null, notice: string | null): Message =>
    honoursView(
      honours.settingsOf(guildId),
      present([notice, ...warningsOf(guildId, app, survey)]),
      at,
      reader.t,
    );
  const cancel = clock.after(PATIENCE, () => press.update(page(null, reader.t('honours.checking'))));
  const survey = await roles.survey(guildId).finally(cancel);
  const notice = change(survey);
  const message = page(survey, notice);
  // Only a try tells whether Discord takes what was just chosen, or what the manager has mended meanwhile.
  honours.tryNow(guildId, () => {
    const tried = page(survey, notice);
    if (!isDeepStrictEqual(tried, message)) void press.revise(tried);
  });
  if (press.hasAnswer) await press.revise(message);
  else press.update(message);
}

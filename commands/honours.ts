// The Honours page of /settings. The caller lets only managers through.
import type { App, Handler, Presses } from '../src/discord/interactions/command.js';
import type { Interaction } from '../src/discord/interactions/interaction.js';
import { troubleGiving, troubleNaming, type RoleSurvey } from '../src/honours/role-rules.js';
import { SECOND } from '../src/lib/clock.js';
import { GEM_TOTALS, gemRoles, MOST_GEM_ROLES, withRole, type Honour } from '../src/standings/honours.js';
import { present, type Message } from '../src/views/components.js';
import { gemRoleView, honoursView, troubleLine } from '../src/views/settings/honours.js';
import { isDiscordId } from './presses.js';

const HONOURS: readonly Honour[] = ['champion', 'leader', ...GEM_TOTALS];
/** How long the answer waits for Discord's list of roles. */
const PATIENCE = SECOND;

export const honoursPage: Handler = (press, app) => show(press, app, () => null);

export const HONOURS_PRESSES: Presses = {
  // The button that turns announcements off comes here too: it has no values.
  'honours-channel': (press, app) =>
    show(press, app, () => {
      const { honours, reader } = app;
      const [channelId = null] = press.values;
      if (channelId !== null && !isDiscordId(channelId)) return reader.t('settings.notice.unknown');
      honours.choose(press.guildId, { ...honours.settingsOf(press.guildId), channelId });
      return reader.t('settings.notice.saved');
    }),

  'honours-gems'(press, app) {
    const gems = GEM_TOTALS.find((it) => String(it) === press.values[0]);
    if (gems === undefined) return honoursPage(press, app, []);
    press.update(gemRoleView(app.honours.settingsOf(press.guildId), gems, app.reader.t));
  },

  'honours-role': (press, app, [name]) =>
    show(press, app, (survey) => {
      const {
        honours,
        reader: { t },
      } = app;
      const honour = HONOURS.find((it) => String(it) === name);
      const [roleId = null] = press.values;
      if (honour === undefined || (roleId !== null && !isDiscordId(roleId)))
        return t('settings.notice.unknown');
      if (roleId !== null) {
        if (!survey) return t('honours.no-survey');
        const trouble = troubleNaming(survey, roleId, { ...press.user, roleIds: press.roleIds });
        if (trouble) return `${troubleLine({ roleId, trouble }, t)} ${t('honours.not-saved')}`;
      }
      const next = withRole(honours.settingsOf(press.guildId), honour, roleId);
      if (gemRoles(next).length > MOST_GEM_ROLES) return t('honours.too-many', { most: MOST_GEM_ROLES });
      honours.choose(press.guildId, next);
      return t('settings.notice.saved');
    }),
};

/** Reads the server's roles, makes a change that returns a notice, and shows the page with all that needs mending. */
async function show(
  press: Interaction,
  app: App,
  change: (survey: RoleSurvey | null) => string | null,
): Promise<void> {
  const { honours, clock, reader } = app;
  const { guildId } = press;
  const page = (survey: RoleSurvey | null, notice: string | null): Message => {
    const settings = honours.settingsOf(guildId);
    const troubles = [...new Set(settings.roles.map((it) => it.roleId))].map((roleId) => {
      const trouble = survey && troubleGiving(survey, roleId);
      return trouble && troubleLine({ roleId, trouble }, reader.t);
    });
    const unheard = honours.isUnheard(guildId) && `⚠️ ${reader.t('honours.unheard')}`;
    return honoursView(settings, [...new Set(present([notice, unheard, ...troubles]))], reader.t);
  };
  const cancel = clock.after(PATIENCE, () => press.update(page(null, reader.t('honours.checking'))));
  const survey = await honours.survey(guildId).finally(cancel);
  const message = page(survey, change(survey));
  // The manager may have come back after mending something.
  honours.refresh(guildId);
  if (press.hasAnswer) await press.revise(message);
  else press.update(message);
}

import { RESTJSONErrorCodes as Code } from 'discord-api-types/v10';
import type { SettingsWriting } from '../../discord/interactions/lines.js';
import type { Refused } from '../../discord/rest/api.js';
import type { RoleSurvey } from '../../discord/rest/roles.js';
import type { Language } from '../../language/language.js';
import { present } from '../../views/components.js';
import { refusalCause } from '../settings/index.js';
import { Honours } from './honours.js';
import { troubleGiving, type RoleTrouble } from './role-rules.js';

/** More would not fit in a message, and most often they have one cause. */
const MOST_WARNINGS = 4;

/** What a manager must mend. A survey is fresher than the last try, and tells of roles that aren't due yet too. */
export function warningsOf(
  guildId: string,
  writing: SettingsWriting,
  survey: RoleSurvey | null = null,
): string[] {
  const { channels, hasBot, reader } = writing;
  const { t } = reader;
  const honours = writing.running(Honours);
  const { channelId, roles } = honours.settingsOf(guildId);
  if (!hasBot) return channelId || roles.length > 0 ? [`⚠️ ${t('honours.no-bot')}`] : [];

  const troubles = new Map(honours.roles.troublesOf(guildId));
  if (survey)
    for (const { roleId } of roles) {
      const known = troubles.get(roleId);
      const refusal = (typeof known === 'object' || known === 'two-factor') && known;
      const trouble = troubleGiving(survey, roleId) ?? (survey.lacksTwoFactor ? 'two-factor' : refusal);
      if (trouble) troubles.set(roleId, trouble);
      else troubles.delete(roleId);
    }
  const unheard = honours.isUnheard(guildId) && unheardLine(channels.refused.posts.get(channelId ?? ''), t);
  const lines = [...troubles].map(([roleId, trouble]) => troubleLine(roleId, trouble, t));
  return [...new Set(present([unheard, ...lines]))].slice(0, MOST_WARNINGS);
}

export function troubleLine(roleId: string, trouble: RoleTrouble | Refused, t: Language): string {
  const role = `<@&${roleId}>`;
  if (typeof trouble === 'string') return `⚠️ ${t(`honours.trouble.${trouble}`, { role })}`;
  return `⚠️ ${t('honours.role-refused', { role })} ${refusalCause(trouble, t)}`;
}

function unheardLine(refusal: Refused | undefined, t: Language): string {
  if (!refusal) return `⚠️ ${t('honours.post-failed')}`;
  const isForbidden = refusal.code === Code.MissingAccess || refusal.code === Code.MissingPermissions;
  return `⚠️ ${isForbidden ? t('honours.unheard') : `${t('honours.post-failed')} ${refusalCause(refusal, t)}`}`;
}

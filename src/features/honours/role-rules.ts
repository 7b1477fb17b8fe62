// Which roles may be an honour, by Discord's rules for who can give a role.
import { PermissionFlagsBits as Permission } from 'discord-api-types/v10';
import type { Refused } from '../../discord/rest/api.js';
import { isAbove, type RoleSurvey } from '../../discord/rest/roles.js';

/** Why a role is not given. */
export type RoleTrouble =
  | 'gone'
  | 'managed'
  | 'moderating'
  | 'manager-lacks'
  | 'above-manager'
  | 'bot-lacks'
  | 'above-bot'
  | 'two-factor';

/** By role: what the bot foresaw, or else what Discord answered. */
export type RoleTroubles = ReadonlyMap<string, RoleTrouble | Refused>;

const MODERATING =
  Permission.Administrator |
  Permission.ManageGuild |
  Permission.ManageRoles |
  Permission.ManageChannels |
  Permission.ManageMessages |
  Permission.ManageThreads |
  Permission.ManageWebhooks |
  Permission.ManageNicknames |
  Permission.ManageGuildExpressions |
  Permission.ManageEvents |
  Permission.KickMembers |
  Permission.BanMembers |
  Permission.ModerateMembers |
  Permission.MuteMembers |
  Permission.DeafenMembers |
  Permission.MoveMembers |
  Permission.PinMessages |
  Permission.BypassSlowmode |
  Permission.ViewAuditLog;

/** Why a manager may not name this role. */
export function troubleNaming(
  survey: RoleSurvey,
  roleId: string,
  manager: { readonly userId: string; readonly roleIds: readonly string[] },
): RoleTrouble | null {
  const obstacle =
    manager.userId === survey.ownerId ? null : obstacleFor('manager', manager.roleIds, survey, roleId);
  return troubleWith(survey, roleId) ?? obstacle;
}

/** Asked again before each giving, since a role can gain permissions after it was named. */
export function troubleGiving(survey: RoleSurvey, roleId: string): RoleTrouble | null {
  return troubleWith(survey, roleId) ?? troubleTaking(survey, roleId);
}

export function troubleTaking(survey: RoleSurvey, roleId: string): RoleTrouble | null {
  return obstacleFor('bot', survey.botRoleIds, survey, roleId);
}

function troubleWith({ roles, guildId }: RoleSurvey, roleId: string): RoleTrouble | null {
  const role = roles.find(({ id }) => id === roleId);
  if (!role) return 'gone';
  if (role.managed || role.id === guildId) return 'managed';
  return BigInt(role.permissions) & MODERATING ? 'moderating' : null;
}

function obstacleFor(
  giver: 'manager' | 'bot',
  ownIds: readonly string[],
  survey: RoleSurvey,
  roleId: string,
): RoleTrouble | null {
  // @everyone has the server's id.
  const own = survey.roles.filter(({ id }) => id === survey.guildId || ownIds.includes(id));
  const role = survey.roles.find(({ id }) => id === roleId);
  if (!own.some((it) => BigInt(it.permissions) & (Permission.ManageRoles | Permission.Administrator)))
    return `${giver}-lacks`;
  return !role || own.some((it) => isAbove(it, role)) ? null : `above-${giver}`;
}

import { PermissionFlagsBits as Permission } from 'discord.js';
import { allows, usersOf, type Guild, type Member, type Role } from '../model.js';
import { guildMemberJson, guildSummaryJson, rolesJson } from '../payloads.js';
import { refusal } from '../refusals.js';
import type { Parts } from './parts.js';
import type { Call, Routes } from './rest-server.js';

/** Reading a guild's roles and members, and giving and taking roles. */
export function roleRoutes({ directory, limits }: Parts): Routes {
  function guildOf({ param }: Call): Guild {
    const guild = directory.guilds.get(param('guild_id'));
    if (!guild?.hasBot) throw refusal('unknownGuild');
    return guild;
  }

  function memberOf(call: Call): Member {
    const member = usersOf(guildOf(call)).get(call.param('user_id'));
    if (!member) throw refusal('unknownMember');
    return member;
  }

  function change(call: Call, how: 'add' | 'delete'): undefined {
    const guild = guildOf(call);
    limits.bucket('memberRoles', guild.id, call.headers);
    const member = memberOf(call);
    const role = guild.roles.get(call.param('role_id'));
    if (!role) throw refusal('unknownRole');
    if (role.id === guild.id) throw refusal('invalidRole');
    if (!botMayGive(role, guild)) throw refusal('missingPermissions');
    if (guild.requiresTwoFactor && !directory.ownerHasTwoFactor) throw refusal('twoFactorRequired');
    member.roles[how](role);
    directory.emit('directory');
  }

  return {
    'GET /guilds/{guild_id}': (call) => guildSummaryJson(guildOf(call)),
    'GET /guilds/{guild_id}/roles': (call) => rolesJson(guildOf(call)),
    'GET /guilds/{guild_id}/members/{user_id}': (call) => guildMemberJson(memberOf(call)),
    'PUT /guilds/{guild_id}/members/{user_id}/roles/{role_id}': (call) => change(call, 'add'),
    'DELETE /guilds/{guild_id}/members/{user_id}/roles/{role_id}': (call) => change(call, 'delete'),
  };
}

/** Administrator stands in for Manage Roles, but not for a place above the role. */
function botMayGive(role: Role, { bot, botPermissions }: Guild): boolean {
  return (
    allows(botPermissions, Permission.ManageRoles) &&
    !role.managed &&
    [...bot.roles].some((own) => isAbove(own, role))
  );
}

/** Of two roles with one position, the older is above. */
function isAbove(one: Role, other: Role): boolean {
  return one.position === other.position ? BigInt(one.id) < BigInt(other.id) : one.position > other.position;
}

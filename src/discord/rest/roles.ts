import type { APIRole } from 'discord-api-types/v10';
import {
  GuildMFALevel,
  RequestMethod,
  RESTJSONErrorCodes as Code,
  Routes,
  type APIGuild,
  type APIGuildMember,
  type APIUser,
} from 'discord.js';
import type { Api, Refused } from './api.js';

export type Role = Pick<APIRole, 'id' | 'position' | 'permissions' | 'managed'>;

/** A server's roles as they are now. */
export interface RoleSurvey {
  readonly guildId: string;
  readonly ownerId: string;
  readonly roles: readonly Role[];
  readonly botRoleIds: readonly string[];
  /** The server requires two-factor authentication to manage roles, and the bot's owner has none. */
  readonly lacksTwoFactor: boolean;
}

/** `absent`: they are not in the server. `failed` may pass. A number is how long Discord asks the bot to wait. */
export type RoleOutcome = 'done' | 'absent' | 'failed' | Refused | number;

/** Null if Discord doesn't say. A number is how long it asks the bot to wait. */
export type Read<T> = T | number | null;

const ABSENT = [Code.UnknownMember, Code.UnknownUser];

/** Reads a server's roles, and gives and takes them. Each request is made once. */
export class Roles {
  constructor(
    private readonly api: Api,
    private readonly botId: () => string,
  ) {}

  async survey(guildId: string): Promise<RoleSurvey | null> {
    const [hierarchy, botRoleIds] = await Promise.all([
      this.hierarchy(guildId),
      this.heldBy(guildId, this.botId()),
    ]);
    if (typeof hierarchy === 'number' || typeof botRoleIds === 'number') return null;
    if (!hierarchy || !botRoleIds) return null;
    const lacksTwoFactor = hierarchy.requiresTwoFactor && (await this.ownerHasTwoFactor()) === false;
    return { guildId, botRoleIds, lacksTwoFactor, ...hierarchy };
  }

  async hierarchy(
    guildId: string,
  ): Promise<Read<Pick<RoleSurvey, 'ownerId' | 'roles'> & { requiresTwoFactor: boolean }>> {
    const sent = await this.api.asBot<APIGuild>({ method: RequestMethod.Get, path: Routes.guild(guildId) });
    if (sent.failed === 'rate-limited') return sent.wait;
    if (sent.failed) return null;
    const { owner_id, roles, mfa_level } = sent.body;
    return { ownerId: owner_id, roles, requiresTwoFactor: mfa_level === GuildMFALevel.Elevated };
  }

  /** The ids of a user's roles: none if they are not in the server. */
  async heldBy(guildId: string, userId: string): Promise<Read<readonly string[]>> {
    const path = Routes.guildMember(guildId, userId);
    const sent = await this.api.asBot<APIGuildMember>({ method: RequestMethod.Get, path });
    if (!sent.failed) return sent.body.roles;
    if (sent.failed === 'rate-limited') return sent.wait;
    return sent.failed === 'refused' && ABSENT.includes(sent.code) ? [] : null;
  }

  /** Null if they have left, or Discord doesn't say. */
  async member(guildId: string, userId: string): Promise<APIGuildMember | null> {
    const path = Routes.guildMember(guildId, userId);
    const sent = await this.api.asBot<APIGuildMember>({ method: RequestMethod.Get, path });
    return sent.failed ? null : sent.body;
  }

  async set(
    guildId: string,
    { userId, roleId }: { userId: string; roleId: string },
    held: boolean,
  ): Promise<RoleOutcome> {
    const method = held ? RequestMethod.Put : RequestMethod.Delete;
    const sent = await this.api.asBot({ method, path: Routes.guildMemberRole(guildId, userId, roleId) });
    if (sent.failed === 'rate-limited') return sent.wait;
    if (sent.failed !== 'refused') return sent.failed ? 'failed' : 'done';
    if (ABSENT.includes(sent.code)) return 'absent';
    // A role that was deleted is as good as taken.
    return sent.code === Code.UnknownRole && !held ? 'done' : sent;
  }

  /** A bot's user has its owner's setting. Undefined if Discord doesn't say. */
  private async ownerHasTwoFactor(): Promise<boolean | undefined> {
    const sent = await this.api.asBot<APIUser>({ method: RequestMethod.Get, path: Routes.user() });
    return sent.failed ? undefined : sent.body.mfa_enabled;
  }
}

/** Of two roles with one position, the older is above. */
export function isAbove(one: Role, other: Role): boolean {
  return one.position === other.position ? BigInt(one.id) < BigInt(other.id) : one.position > other.position;
}

import type { APIRole } from 'discord-api-types/v10';
import {
  RequestMethod,
  RESTJSONErrorCodes as Code,
  Routes,
  type APIGuild,
  type APIGuildMember,
} from 'discord.js';
import type { Api } from './api.js';

export type Role = Pick<APIRole, 'id' | 'position' | 'permissions' | 'managed'>;

/** A server's roles as they are now. */
export interface RoleSurvey {
  readonly guildId: string;
  readonly ownerId: string;
  readonly roles: readonly Role[];
  readonly botRoleIds: readonly string[];
}

/** `absent`: they are not in the server. A number is how long Discord asks the bot to wait. */
export type RoleOutcome = 'done' | 'absent' | 'failed' | number;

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
    return hierarchy && botRoleIds && { guildId, botRoleIds, ...hierarchy };
  }

  async hierarchy(guildId: string): Promise<Read<Pick<RoleSurvey, 'ownerId' | 'roles'>>> {
    const sent = await this.api.asBot<APIGuild>({ method: RequestMethod.Get, path: Routes.guild(guildId) });
    if (sent.failed === 'rate-limited') return sent.wait;
    return sent.failed ? null : { ownerId: sent.body.owner_id, roles: sent.body.roles };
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
    return sent.code === Code.UnknownRole && !held ? 'done' : 'failed';
  }
}

/** Of two roles with one position, the older is above. */
export function isAbove(one: Role, other: Role): boolean {
  return one.position === other.position ? BigInt(one.id) < BigInt(other.id) : one.position > other.position;
}

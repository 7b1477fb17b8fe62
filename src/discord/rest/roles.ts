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

/** Reads a server's roles, and gives and takes them. Each request is made once. */
export class Roles {
  constructor(
    private readonly api: Api,
    private readonly botId: () => string,
  ) {}

  async survey(guildId: string): Promise<RoleSurvey | null> {
    const method = RequestMethod.Get;
    const [guild, bot] = await Promise.all([
      this.api.asBot<APIGuild>({ method, path: Routes.guild(guildId) }),
      this.api.asBot<APIGuildMember>({ method, path: Routes.guildMember(guildId, this.botId()) }),
    ]);
    if (guild.failed || bot.failed) return null;
    return { guildId, ownerId: guild.body.owner_id, roles: guild.body.roles, botRoleIds: bot.body.roles };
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
    if (sent.code === Code.UnknownMember || sent.code === Code.UnknownUser) return 'absent';
    // A role that was deleted is as good as taken.
    return sent.code === Code.UnknownRole && !held ? 'done' : 'failed';
  }
}

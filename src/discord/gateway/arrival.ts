import { ChannelType, type APIOverwrite, type GatewayGuildCreateDispatchData } from 'discord.js';
import { allows } from '../interactions/club.js';

/** A server as Discord describes it: when it adds the bot, at each new session, and after an outage. */
export interface Arrival {
  readonly guildId: string;
  /** The bot's id as a user. */
  readonly botId: string;
  /** When it last added the bot. */
  readonly joinedAt: number;
  readonly locale: string;
  /** The text channels where the bot may post: the system channel, and then the others from the top. */
  openChannels(): { readonly id: string; readonly mayAttach: boolean }[];
}

export function arrivalOf(guild: GatewayGuildCreateDispatchData, botId: string): Arrival {
  const { id: guildId, joined_at, preferred_locale: locale, system_channel_id, channels } = guild;
  const isSystem = ({ id }: { id: string }): number => Number(id === system_channel_id);
  return {
    guildId,
    botId,
    joinedAt: Date.parse(joined_at),
    locale,
    openChannels: () =>
      channels
        .filter((it) => it.type === ChannelType.GuildText)
        .sort(
          (a, b) =>
            isSystem(b) - isSystem(a) || a.position - b.position || Number(BigInt(a.id) - BigInt(b.id)),
        )
        .flatMap(({ id, permission_overwrites = [] }) => {
          const held = permissionsOf(botId, guild, permission_overwrites);
          const mayPost = allows(held, 'ViewChannel') && allows(held, 'SendMessages');
          return mayPost ? { id, mayAttach: allows(held, 'AttachFiles') } : [];
        }),
  };
}

function permissionsOf(
  userId: string,
  { id: everyone, roles, members }: GatewayGuildCreateDispatchData,
  overwrites: readonly APIOverwrite[],
): bigint {
  const roleIds = members.find(({ user }) => user.id === userId)?.roles ?? [];
  let held = 0n;
  for (const { id, permissions } of roles)
    if (id === everyone || roleIds.includes(id)) held |= BigInt(permissions);
  for (const ids of [[everyone], roleIds, [userId]]) {
    const theirs = overwrites.filter(({ id }) => ids.includes(id));
    for (const { deny } of theirs) held &= ~BigInt(deny);
    for (const { allow } of theirs) held |= BigInt(allow);
  }
  return held;
}

import {
  ChannelType,
  GatewayDispatchEvents as Dispatch,
  PermissionFlagsBits,
  type APIOverwrite,
  type APIRole,
  type GatewayDispatchPayload,
} from 'discord.js';
import { isVoice } from '../rest/channels.js';

const VIEW = Number(PermissionFlagsBits.ViewChannel);
const READ_TEXT = VIEW | Number(PermissionFlagsBits.ReadMessageHistory);
const READ_VOICE = READ_TEXT | Number(PermissionFlagsBits.Connect);

interface GivenChannel {
  readonly id: string;
  readonly type: ChannelType;
  readonly nsfw?: boolean;
  readonly permission_overwrites?: readonly APIOverwrite[];
}

interface Channel {
  readonly type: ChannelType;
  /** The permissions that reading it takes; null if it is age-restricted, which none of them settles. */
  readonly needs: number | null;
  readonly overwrites: readonly { readonly id: string; readonly allow: number; readonly deny: number }[];
}

interface Guild {
  readonly roles: Map<string, number>;
  readonly channels: Map<string, Channel>;
}

/** Most channels are like this, and share it. */
const PLAIN: Channel = { type: ChannelType.GuildText, needs: READ_TEXT, overwrites: [] };

/**
 * Who may read which channel, threads aside. A change comes on the same connection as the presses, and before those
 * that follow it, and a press brings its member's roles. So what is known here is as fresh as the press.
 */
export class ChannelAccess {
  private readonly guilds = new Map<string, Guild>();
  /** With those that have yet to be described, or have an outage. */
  private readonly joined = new Set<string>();

  /** A conversation, or a server that has only the commands, sends nothing but interactions. */
  hasBot(guildId: string): boolean {
    return this.joined.has(guildId);
  }

  /** Undefined for what isn't one of the server's channels. */
  typeOf(guildId: string, channelId: string): ChannelType | undefined {
    return this.guilds.get(guildId)?.channels.get(channelId)?.type;
  }

  /** Null where permissions don't settle it, and undefined for what isn't one of the server's channels. */
  mayRead(
    guildId: string,
    channelId: string,
    userId: string,
    roleIds: readonly string[],
  ): boolean | null | undefined {
    const guild = this.guilds.get(guildId);
    const channel = guild?.channels.get(channelId);
    if (!guild || !channel) return undefined;
    // The role @everyone has its server's id.
    let held = [guildId, ...roleIds].reduce((bits, id) => bits | (guild.roles.get(id) ?? 0), 0);
    for (const ids of [[guildId], roleIds, [userId]]) {
      const theirs = channel.overwrites.filter(({ id }) => ids.includes(id));
      for (const { deny } of theirs) held &= ~deny;
      for (const { allow } of theirs) held |= allow;
    }
    if (!(held & VIEW)) return false;
    return (channel.needs !== null && (held & channel.needs) === channel.needs) || null;
  }

  /** A new session doesn't tell what was missed. It describes each server again. */
  forget(isOfShard: (guildId: string) => boolean): void {
    for (const known of [this.guilds, this.joined])
      for (const id of known.keys()) if (isOfShard(id)) known.delete(id);
  }

  follow({ t: event, d: data }: GatewayDispatchPayload): void {
    switch (event) {
      case Dispatch.Ready:
        return data.guilds.forEach(({ id }) => this.joined.add(id));
      case Dispatch.GuildCreate:
        this.joined.add(data.id);
        if (data.unavailable) return void this.guilds.delete(data.id);
        this.guilds.set(data.id, { roles: new Map(), channels: new Map() });
        for (const channel of data.channels) this.setChannel(data.id, channel);
        return data.roles.forEach((role) => this.setRole(data.id, role));
      case Dispatch.GuildDelete:
        if (!data.unavailable) this.joined.delete(data.id);
        return void this.guilds.delete(data.id);
      case Dispatch.GuildRoleCreate:
      case Dispatch.GuildRoleUpdate:
        return this.setRole(data.guild_id, data.role);
      case Dispatch.GuildRoleDelete:
        return void this.guilds.get(data.guild_id)?.roles.delete(data.role_id);
      case Dispatch.ChannelCreate:
      case Dispatch.ChannelUpdate:
        return this.setChannel(data.guild_id, data);
      case Dispatch.ChannelDelete:
        this.guilds.get(data.guild_id)?.channels.delete(data.id);
    }
  }

  private setRole(guildId: string, { id, permissions }: APIRole): void {
    const roles = this.guilds.get(guildId)?.roles;
    if (reading(permissions)) roles?.set(id, reading(permissions));
    else roles?.delete(id);
  }

  private setChannel(guildId: string, { id, type, nsfw, permission_overwrites }: GivenChannel): void {
    const needs = nsfw ? null : isVoice(type) ? READ_VOICE : READ_TEXT;
    const overwrites = (permission_overwrites ?? [])
      .map((it) => ({ id: it.id, allow: reading(it.allow), deny: reading(it.deny) }))
      .filter(({ allow, deny }) => allow || deny);
    const isPlain = type === PLAIN.type && needs === PLAIN.needs && overwrites.length === 0;
    this.guilds.get(guildId)?.channels.set(id, isPlain ? PLAIN : { type, needs, overwrites });
  }
}

/** The part of some permissions that bears on reading. */
function reading(permissions: string): number {
  return Number(BigInt(permissions) & BigInt(READ_VOICE));
}

// What the page and its server say to each other. Each persona has a WebSocket of their own.
import type { CommandOption } from '../local-discord/commands.js';
import type { Component } from '../local-discord/message-schema.js';

export interface Persona {
  readonly id: string;
  readonly name: string;
  readonly locale: string;
  readonly managesServer: boolean;
  readonly roleIds: readonly string[];
}

export interface ShownRole {
  readonly id: string;
  readonly name: string;
}

export interface ShownChannel {
  readonly id: string;
  readonly name: string;
  /** Discord's channel type, which a channel menu filters by. */
  readonly type: number;
  /** Null unless it is a thread. */
  readonly parentId: string | null;
}

export interface ShownCommand {
  readonly name: string;
  readonly description: string;
  readonly options: readonly CommandOption[];
}

export interface Directory {
  readonly bot: { readonly id: string; readonly name: string };
  readonly personas: readonly Persona[];
  readonly channels: readonly ShownChannel[];
  /** The highest first, without @everyone. */
  readonly roles: readonly ShownRole[];
  /** The languages that a persona's Discord can be set to. */
  readonly locales: readonly { readonly code: string; readonly name: string }[];
  /** Those that this persona may use. */
  readonly commands: readonly ShownCommand[];
}

export interface ShownMessage {
  readonly id: string;
  readonly channelId: string;
  /** Null for the bot. */
  readonly authorId: string | null;
  readonly command: { readonly name: string; readonly userId: string } | null;
  /** The id of the message that it is drawn as a reply to, which this persona may not have. */
  readonly repliesTo: string | null;
  readonly createdAt: number;
  readonly ephemeral: boolean;
  /** A deferred reply that has no content yet. */
  readonly loading: boolean;
  readonly pingsMe: boolean;
  readonly content: string;
  readonly components: readonly Component[];
  /** Where each file is served, by its `attachment://` address. */
  readonly files: Readonly<Record<string, string>>;
}

export type Act =
  | { kind: 'chat'; channelId: string; text: string }
  | { kind: 'command'; channelId: string; line: string }
  | { kind: 'press'; messageId: string; customId: string }
  | { kind: 'choose'; messageId: string; customId: string; values: string[] }
  | { kind: 'dismiss'; messageId: string }
  | { kind: 'delete'; messageId: string }
  | { kind: 'locale'; locale: string }
  | { kind: 'rename'; name: string };

export type News =
  | { kind: 'hello'; directory: Directory; messages: ShownMessage[] }
  | { kind: 'directory'; directory: Directory }
  | { kind: 'message'; message: ShownMessage }
  | { kind: 'gone'; messageId: string }
  /** The end of the act that was sent with this `serial`. `problem` is null if it worked. */
  | { kind: 'done'; serial: number; problem: string | null };

/** `now` is Discord's clock, which timestamps count by. */
export type Envelope = News & { now: number };

export const MAX_CHAT_LENGTH = 2000;
export const MAX_NAME_LENGTH = 32;

// What the server tells the page; acts.ts has what the page may ask. A WebSocket is one persona in one place.
import type { Choice } from '../local-discord/autocompletes.js';
import type { CommandEntry } from '../local-discord/commands.js';
import type { Component } from '../local-discord/message-schema.js';

interface Named {
  readonly id: string;
  readonly name: string;
}

/** A server or a conversation. */
export interface ShownPlace extends Named {
  readonly isServer: boolean;
  readonly hasBot: boolean;
}

export interface Persona extends Named {
  readonly locale: string;
  /** They have added the application to their own account. */
  readonly hasInstall: boolean;
  readonly managesServer: boolean;
  readonly isModerator: boolean;
  readonly roleIds: readonly string[];
}

export interface ShownChannel extends Named {
  /** Discord's channel type, which a channel menu filters by. */
  readonly type: number;
  /** Null unless it is a thread. */
  readonly parentId: string | null;
  /** Discord makes the bot's answers to this persona private. */
  readonly answersPrivately: boolean;
}

export type ShownCommand = Omit<CommandEntry, 'command'>;

export interface Directory {
  readonly bot: Named;
  /** All that the page can switch between. The rest is about the one that the socket is for. */
  readonly places: readonly ShownPlace[];
  readonly personas: readonly Persona[];
  /** Whom a user option or menu offers. */
  readonly users: readonly Named[];
  readonly channels: readonly ShownChannel[];
  /** The highest first, without @everyone. */
  readonly roles: readonly Named[];
  /** The languages that a persona's Discord can be set to. */
  readonly locales: readonly { readonly code: string; readonly name: string }[];
  /** Those that this persona may use. */
  readonly commands: readonly ShownCommand[];
  /** Those in a member's context menu. */
  readonly userCommands: readonly { readonly name: string; readonly label: string }[];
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

/** The bot's autocomplete for a half-typed line. */
export interface Suggested {
  readonly line: string;
  readonly choices: readonly Choice[];
}

export type News =
  | ({ kind: 'suggested' } & Suggested)
  | { kind: 'hello'; directory: Directory; messages: ShownMessage[] }
  | { kind: 'directory'; directory: Directory }
  | { kind: 'message'; message: ShownMessage }
  | { kind: 'gone'; messageId: string }
  /** The end of the act that was sent with this `serial`. `problem` is null if it worked. */
  | { kind: 'done'; serial: number; problem: string | null };

/** `now` is Discord's clock, which timestamps count by. */
export type Envelope = News & { now: number };

export const MAX_CHAT_LENGTH = 2000;

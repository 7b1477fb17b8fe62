import { MINUTE } from '../../lib/clock.js';
import { stampOf } from '../../lib/snowflake.js';

/** Discord's 15 minutes, less a margin for the way there. */
export const USABLE_FOR = 14.5 * MINUTE;
/** Discord draws a token's post as a reply to its original. So for this long, one whose original all see is the best. */
export const PUBLIC_PREFERRED_FOR = 8 * MINUTE;

/** An interaction's token. It can post in the interaction's channel. */
export interface Token {
  readonly token: string;
  readonly issuedAt: number;
  /** The id of its original, if known. Discord draws whatever the token posts as a reply to that message. */
  readonly origin?: string;
  /** It was issued where the bot is absent, and so has only a few follow-ups. */
  readonly rationed?: true;
}

/** A token that can edit one particular message, which it knows as `target`. */
export interface Key extends Token {
  readonly target: string;
}

/** A message on Discord, and the freshest key to it. Its id is unknown only until somebody presses it. */
export interface Posted {
  id: string | null;
  key: Key | null;
}

export function tokenOf(
  {
    id,
    token,
    club,
  }: { readonly id: string; readonly token: string; readonly club?: { readonly hasBot: boolean } },
  origin?: string,
): Token {
  return { token, issuedAt: stampOf(id), origin, rationed: club?.hasBot === false || undefined };
}

export function keyOf({ token, issuedAt }: Token, target = '@original'): Key {
  return { token, issuedAt, target };
}

/** The later of two tokens; interactions are not answered in order. */
export function fresher<T extends Token>(held: T | null | undefined, offered: T): T {
  return held && held.issuedAt > offered.issuedAt ? held : offered;
}

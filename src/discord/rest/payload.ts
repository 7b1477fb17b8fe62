import { MessageFlags, type APIMessage } from 'discord.js';
import type { Message } from '../../views/components.js';
import { withWholeAmounts, withWholeAmountsIn } from '../../views/fit/amounts.js';
import { fitted } from '../../views/fit/forms.js';
import { cutToSize } from '../../views/size.js';
import type { Outgoing } from './http.js';

export interface Payload extends Pick<Outgoing, 'body' | 'picture'> {
  /** What is sent if Discord won't take the picture. */
  readonly bodyWithoutPicture?: object;
}

/**
 * A message as Discord takes it. Mentions ping only the users that the view names. `wrap` adds what its route wants
 * beside it.
 */
export function payloadOf(message: Message, flags = 0, wrap = (body: object): object => body): Payload {
  const { picture } = message;
  const body = bodyOf(fitted(message), flags);
  if (!picture) return { body: wrap(body) };
  return {
    picture,
    body: wrap({ attachments: [{ id: '0', filename: picture.name }], ...body }),
    bodyWithoutPicture: wrap(bodyOf(fitted(picture.instead), flags)),
  };
}

export function isEphemeral({ flags }: APIMessage): boolean {
  return ((flags ?? 0) & MessageFlags.Ephemeral) !== 0;
}

function bodyOf({ components, ping }: Message, flags: number): object {
  if (ping)
    return {
      flags,
      content: withWholeAmounts(ping.text),
      components,
      allowed_mentions: { parse: [], users: ping.userIds },
    };
  return {
    flags: flags | MessageFlags.IsComponentsV2,
    components: cutToSize(withWholeAmountsIn(components)),
    allowed_mentions: { parse: [] },
  };
}

import { z } from 'zod';
import { BOT_USER } from './payloads.js';
import { invalidForm, parseForm, refusal } from './refusals.js';
import type { Snowflakes } from './snowflakes.js';

const MAX_EMOJI = 2000;
const MAX_BYTES = 256 * 1024;
const DATA_URI = /^data:(image\/(?:png|jpeg|jpg|gif|webp|avif));base64,([A-Za-z0-9+/]+=*)$/;

const emojiBody = z.object({ name: z.string().regex(/^\w{2,32}$/), image: z.string() });

export interface Emoji {
  readonly id: string;
  readonly name: string;
  readonly contentType: string;
  readonly data: Buffer;
}

export class ApplicationEmoji {
  readonly byId = new Map<string, Emoji>();

  constructor(private readonly ids: Snowflakes) {}

  list(): object {
    return { items: [...this.byId.values()].map(emojiJson) };
  }

  create(body: unknown): object {
    const { name, image } = parseForm(emojiBody, body);
    const [, contentType, base64] = DATA_URI.exec(image) ?? [];
    if (!contentType || !base64) throw invalidForm(['image'], 'Invalid image data', 'IMAGE_INVALID');
    const data = Buffer.from(base64, 'base64');
    if (data.length > MAX_BYTES) throw invalidForm(['image'], 'File cannot be larger than 256.0 kb.');
    if ([...this.byId.values()].some((other) => other.name === name))
      throw invalidForm(['name'], 'This name is taken', 'APPLICATION_EMOJI_NAME_ALREADY_TAKEN');
    if (this.byId.size >= MAX_EMOJI) throw refusal('tooManyEmoji');
    const emoji = { id: this.ids.next(), name, contentType, data };
    this.byId.set(emoji.id, emoji);
    return emojiJson(emoji);
  }

  delete(id: string): void {
    if (!this.byId.delete(id)) throw refusal('unknownEmoji');
  }
}

function emojiJson({ id, name }: Emoji): object {
  return {
    id,
    name,
    user: BOT_USER,
    roles: [],
    require_colons: true,
    managed: false,
    animated: false,
    available: true,
  };
}

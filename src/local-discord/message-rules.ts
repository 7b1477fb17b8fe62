import { ComponentType, MessageFlags } from 'discord.js';
import { flatten, textOf } from './message-parts.js';
import type { Button, Component, MessageBody } from './message-schema.js';
import type { Attachment, MessageContent } from './model.js';
import { invalidForm, refusal } from './refusals.js';

const MAX_COMPONENTS = 40;
const MAX_TEXT = 4000;
const MAX_V2_BYTES = 10_000;
const MAX_LEGACY_ROWS = 5;
const SETTABLE_FLAGS =
  MessageFlags.SuppressEmbeds |
  MessageFlags.Ephemeral |
  MessageFlags.SuppressNotifications |
  MessageFlags.IsComponentsV2;
const UNICODE_EMOJI = new RegExp('^\\p{RGI_Emoji}$', 'v');
const ATTACHED = 'attachment://';

/** Set when a message is posted, and never changed. */
export const FIXED_FLAGS = MessageFlags.Ephemeral | MessageFlags.SuppressNotifications;
export const BLANK: MessageContent = { flags: 0, content: '', components: [], attachments: [] };

/** What a message holds once a request is applied to it. Throws if Discord would refuse the result. */
export function applyBody(
  before: MessageContent,
  body: MessageBody,
  uploads: readonly Attachment[],
  hasEmoji: (id: string) => boolean,
): MessageContent {
  const after = {
    flags: flagsAfter(before.flags, body.flags),
    content: body.content === undefined ? before.content : (body.content ?? ''),
    components: body.components === undefined ? before.components : (body.components ?? []),
    attachments: attachmentsAfter(before.attachments, body.attachments, uploads),
  };
  const all = flatten(after.components);
  if (after.flags & MessageFlags.IsComponentsV2) checkV2(after, all, body);
  else checkLegacy(after);
  checkUnique(all);
  for (const component of all) {
    if (component.type === 2) checkEmoji(component.emoji, hasEmoji);
    if (component.type === 3) for (const { emoji } of component.options) checkEmoji(emoji, hasEmoji);
    if (component.type === 12) for (const { media } of component.items) checkMedia(media.url, after);
  }
  return after;
}

function flagsAfter(before: number, asked: number | null | undefined): number {
  if (asked === undefined || asked === null) return before & ~MessageFlags.Loading;
  if (asked & ~SETTABLE_FLAGS) throw invalidForm(['flags'], 'These flags cannot be set');
  if (before & ~asked & MessageFlags.IsComponentsV2)
    throw invalidForm(['flags'], 'The IS_COMPONENTS_V2 flag cannot be removed');
  return (asked & ~FIXED_FLAGS) | (before & FIXED_FLAGS);
}

function attachmentsAfter(
  before: readonly Attachment[],
  listed: MessageBody['attachments'],
  uploads: readonly Attachment[],
): readonly Attachment[] {
  if (!listed) return uploads.length ? [...before, ...uploads] : before;
  const kept = listed.map(({ id, filename }) => {
    const file = before.find((old) => old.id === id) ?? uploads[Number(id)];
    if (!file) throw invalidForm(['attachments'], 'Attachment data not found', 'ATTACHMENT_NOT_FOUND');
    return { ...file, filename: filename ?? file.filename };
  });
  return [...kept, ...uploads.filter((upload) => !kept.some(({ id }) => id === upload.id))];
}

function checkV2(message: MessageContent, all: readonly Component[], body: MessageBody): void {
  if (message.content) throw invalidForm(['content'], 'Cannot be used with the IS_COMPONENTS_V2 flag');
  if (all.length === 0) throw refusal('emptyMessage');
  if (all.length > MAX_COMPONENTS)
    throw invalidForm(['components'], `Total number of components cannot exceed ${MAX_COMPONENTS}`);
  const length = all.reduce((total, it) => total + (it.type === 10 ? it.content.length : 0), 0);
  if (length > MAX_TEXT)
    throw invalidForm(['components'], `Displayable text size exceeds maximum size of ${MAX_TEXT}`);
  if (Buffer.byteLength(JSON.stringify(body)) > MAX_V2_BYTES) throw refusal('oversizeMessage');
}

function checkLegacy({ content, components, attachments }: MessageContent): void {
  if (components.length > MAX_LEGACY_ROWS || components.some(({ type }) => type !== ComponentType.ActionRow))
    throw invalidForm(['components'], `Without IS_COMPONENTS_V2, at most ${MAX_LEGACY_ROWS} action rows`);
  if (!content.trim() && !components.length && !attachments.length) throw refusal('emptyMessage');
}

function checkUnique(all: readonly Component[]): void {
  const seen = new Set<string | number>();
  for (const component of all)
    for (const key of [component.id, 'custom_id' in component && component.custom_id]) {
      if (!key) continue;
      if (seen.has(key))
        throw invalidForm(['components'], `Id ${key} is used twice`, 'COMPONENT_CUSTOM_ID_DUPLICATED');
      seen.add(key);
    }
}

function checkEmoji(emoji: Button['emoji'], hasEmoji: (id: string) => boolean): void {
  if (!emoji) return;
  const name = emoji.name ?? '';
  const known = emoji.id
    ? hasEmoji(emoji.id)
    : UNICODE_EMOJI.test(name) || UNICODE_EMOJI.test(`${name}\ufe0f`);
  if (!known) throw invalidForm(['components', 'emoji'], `Invalid emoji ${name}`, 'COMPONENT_INVALID_EMOJI');
}

function checkMedia(url: string, { attachments }: MessageContent): void {
  if (url.startsWith(ATTACHED) && !attachments.some(({ filename }) => url === ATTACHED + filename))
    throw invalidForm(['components', 'media', 'url'], `The referenced attachment (${url}) was not found`);
}

/** The text of the push notification that a message gives; null if it gives none. Components V2 add no text. */
export function pushTextOf({ flags, content }: MessageContent): string | null {
  return flags & (MessageFlags.SuppressNotifications | MessageFlags.Ephemeral) ? null : content;
}

type MentionKind = 'users' | 'roles' | 'everyone';

/** Whom a new message notifies. Without `allowed_mentions`, a webhook pings users, and a bot everything. */
export function pingsOf(message: MessageContent, body: MessageBody, byWebhook: boolean): string[] {
  const unrestricted: MentionKind[] = byWebhook ? ['users'] : ['users', 'roles', 'everyone'];
  const allowed = body.allowed_mentions ?? { parse: unrestricted };
  const pinged = new Set<string>();
  for (const [, sign, id] of textOf(message).matchAll(/<@([!&]?)(\d+)>|@everyone|@here/g)) {
    const kind = !id ? 'everyone' : sign === '&' ? 'roles' : 'users';
    const listed = id && kind !== 'everyone' && allowed[kind]?.includes(id);
    if (listed || allowed.parse?.includes(kind)) pinged.add(id ?? 'everyone');
  }
  return [...pinged];
}

/** The users whom a message mentions without leave to ping them. An app that hasn't met one shows @unknown-user. */
export function unresolvedIn(message: MessageContent, body: MessageBody): string[] {
  const pinged = pingsOf(message, body, false);
  return Array.from(textOf(message).matchAll(/<@!?(\d+)>/g), ([, id = '']) => id).filter(
    (id) => !pinged.includes(id),
  );
}

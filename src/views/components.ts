// Components V2 as plain JSON. The builders package validates every call, which costs more than the rest of a
// Snap flip; the local Discord does that checking in the tests instead.
import {
  ButtonStyle,
  ComponentType,
  type APIActionRowComponent,
  type APIButtonComponentWithCustomId,
  type APIButtonComponentWithURL,
  type APIComponentInContainer,
  type APIComponentInMessageActionRow,
  type APIMediaGalleryComponent,
  type APIMessageTopLevelComponent,
  type APISelectMenuOption,
  type APISeparatorComponent,
  type APIStringSelectComponent,
  type APITextDisplayComponent,
} from 'discord-api-types/v10';
import type { Drawing } from '../lib/job.js';
import { range } from '../lib/lists.js';

export interface Picture {
  readonly name: string;
  readonly data: Uint8Array;
}

/** What a view returns. */
export interface Message {
  readonly components: readonly APIMessageTopLevelComponent[];
  /** Set by `ping`. Any other message is posted silently. */
  readonly ping?: { readonly userIds: readonly string[]; readonly text: string };
  /** Set by `illustrated`. If Discord won't take the picture, `instead` is sent. */
  readonly picture?: Picture & { readonly instead: Message };
  /** Set by fit/forms.ts. It is sent instead if this is too tall for a phone. */
  readonly shorter?: () => Message;
}

/** A message with a picture. Without it, it has all the same facts and buttons. */
export interface Notice {
  readonly drawing: Drawing | null;
  message(picture: Picture | null): Message;
}

/**
 * Has a notice's picture drawn, and returns what renders the notice as it is by then. A picture that no longer fits,
 * as when somebody in it was erased meanwhile, is left out.
 */
export async function illustrated(
  render: () => Notice,
  name: string,
  painter: { run(drawing: Drawing): Promise<Uint8Array | null> },
): Promise<() => Message> {
  const { drawing } = render();
  const data = drawing && (await painter.run(drawing));
  return () => {
    const notice = render();
    const fits = JSON.stringify(notice.drawing) === JSON.stringify(drawing);
    const instead = notice.message(null);
    return data && fits ? withPicture(notice.message({ name, data }), { name, data, instead }) : instead;
  };
}

/** A shorter form may do without it. */
function withPicture({ shorter, ...message }: Message, picture: Message['picture']): Message {
  const isShown = JSON.stringify(message.components).includes('"url":"attachment://');
  return {
    ...message,
    ...(isShown && { picture }),
    ...(shorter && { shorter: () => withPicture(shorter(), picture) }),
  };
}

/** Parts may be left out with `condition && part`. */
export type Optional<T> = T | false | null | undefined | '';

export const ACCENT = { turn: 0x22c55e, gold: 0xfacc15, quiet: 0x80848e } as const;

/** A message of one framed panel with a coloured edge. */
export function panel(accent: number, ...parts: Optional<APIComponentInContainer>[]): Message {
  return {
    components: [{ type: ComponentType.Container, accent_color: accent, components: present(parts) }],
  };
}

/** A panel with rows under it, where a phone has room for three buttons side by side. */
export function withRows(message: Message, ...under: Optional<ReturnType<typeof row>>[]): Message {
  return { components: [...message.components, ...present(under)] };
}

/** A message of one unframed sentence, with buttons under it if any are given. */
export function note(sentence: string, ...buttons: APIComponentInMessageActionRow[]): Message {
  return { components: buttons.length > 0 ? [text(sentence), row(...buttons)] : [text(sentence)] };
}

/** A sentence that notifies the users whom it mentions. It is plain text: components put none in a notification. */
export function ping(
  userIds: readonly string[],
  sentence: string,
  ...buttons: APIComponentInMessageActionRow[]
): Message {
  return { ping: { userIds, text: sentence }, components: buttons.length > 0 ? [row(...buttons)] : [] };
}

export function text(...lines: Optional<string>[]): APITextDisplayComponent {
  return { type: ComponentType.TextDisplay, content: paragraph(...lines) };
}

export function paragraph(...lines: Optional<string>[]): string {
  return present(lines).join('\n');
}

/** Short facts on one line. */
export function dotted(...facts: Optional<string>[]): string {
  return present(facts).join(' · ');
}

export function divider(): APISeparatorComponent {
  return { type: ComponentType.Separator };
}

export function row(
  ...items: Optional<APIComponentInMessageActionRow>[]
): APIActionRowComponent<APIComponentInMessageActionRow> {
  return { type: ComponentType.ActionRow, components: present(items) };
}

const ROW_SIZE = 5;

/** As many rows as these buttons need. */
export function rows(buttons: readonly APIComponentInMessageActionRow[]): ReturnType<typeof row>[] {
  return range(Math.ceil(buttons.length / ROW_SIZE)).map((index) =>
    row(...buttons.slice(index * ROW_SIZE, (index + 1) * ROW_SIZE)),
  );
}

const STYLES = {
  primary: ButtonStyle.Primary,
  plain: ButtonStyle.Secondary,
  go: ButtonStyle.Success,
  danger: ButtonStyle.Danger,
} as const;

export function button(
  label: string,
  id: string,
  style: keyof typeof STYLES = 'plain',
  disabled = false,
): APIButtonComponentWithCustomId {
  return {
    type: ComponentType.Button,
    label: clip(label, LONGEST.button),
    custom_id: id,
    style: STYLES[style],
    ...(disabled && { disabled }),
  };
}

export function linkButton(label: string, url: string): APIButtonComponentWithURL {
  return { type: ComponentType.Button, style: ButtonStyle.Link, label: clip(label, LONGEST.button), url };
}

export const MENU_SIZE = 25;

/** Discord refuses a whole message for one text that is longer, and a translation may be. */
const LONGEST = { button: 80, option: 100, placeholder: 150, altText: 1024 };

function clip(words: string, longest: number): string {
  return words.length > longest ? `${words.slice(0, longest - 1).replace(/\p{Cs}$/u, '')}…` : words;
}

export function menu(
  id: string,
  placeholder: string,
  options: APISelectMenuOption[],
  disabled = false,
): APIStringSelectComponent {
  return {
    type: ComponentType.StringSelect,
    custom_id: id,
    placeholder: clip(placeholder, LONGEST.placeholder),
    options: options.map((it) => ({
      ...it,
      label: clip(it.label, LONGEST.option),
      ...(it.description && { description: clip(it.description, LONGEST.option) }),
    })),
    ...(disabled && { disabled }),
  };
}

export function image(picture: Picture, altText: string): APIMediaGalleryComponent {
  return {
    type: ComponentType.MediaGallery,
    items: [{ media: { url: `attachment://${picture.name}` }, description: clip(altText, LONGEST.altText) }],
  };
}

/** A `custom_id`: the name of a handler in some command's `presses`, then that handler's arguments. */
export function customId(handler: string, ...args: (string | number)[]): string {
  return [handler, ...args].join(':');
}

export function present<T>(items: Optional<T>[]): T[] {
  return items.filter((item): item is T => Boolean(item));
}

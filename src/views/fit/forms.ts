// A view that may be too tall for a phone offers ever shorter forms. The choice is made when the message is sent,
// since only then is it known which buttons go under it.
import { ComponentType, type APIMessageComponent, type APITextDisplayComponent } from 'discord-api-types/v10';
import type { Message, Optional } from '../components.js';
import { fitsPhone } from './height.js';

/** The fullest form of a message that fits a phone once `finish` has added to it, or else its last. */
export function fitted(message: Message, finish = (it: Message): Message => it): Message {
  if (!message.shorter) return finish(message);
  const { shorter, ...form } = message;
  const finished = finish(form);
  return fitsPhone(finished) ? finished : fitted(shorter(), finish);
}

/** A view that leaves out more at each `cut`, from 0 to `most`. */
export function shrinking(most: number, render: (cut: number) => Message, cut = 0): Message {
  return cut < most ? orElse(render(cut), () => shrinking(most, render, cut + 1)) : render(cut);
}

/** A message whose texts become small print as need be, the longest first. Nothing is lost. */
export function squeezing(message: Message): Message {
  const shorter = (): Message => {
    const [longest] = textsIn(message.components)
      .filter(({ content }) => smallPrint(content) !== content)
      .sort((one, other) => other.content.length - one.content.length);
    const squeezed = { components: withSmall(message.components, longest) };
    return longest ? squeezing(squeezed) : squeezed;
  };
  return { shorter, ...message };
}

/** A view that is squeezed first, and only then gives way to its tight form. */
export function tightening(render: (isTight: boolean) => Message): Message {
  return orElse(squeezing(render(false)), () => squeezing(render(true)));
}

/** `next` comes after all of its own forms. */
export function orElse(message: Message, next: () => Message): Message {
  const { shorter } = message;
  return { ...message, shorter: shorter ? () => orElse(shorter(), next) : next };
}

/** Headings and quotes stay as they are. */
export function smallPrint(lines: Optional<string>): string {
  return (lines || '').replace(/^- /gm, '• ').replace(/^(?!#{1,3} |-# |> |$)/gm, '-# ');
}

function textsIn(parts: readonly APIMessageComponent[]): APITextDisplayComponent[] {
  return parts.flatMap((it) => {
    if (it.type === ComponentType.TextDisplay) return it;
    return it.type === ComponentType.Container ? textsIn(it.components) : [];
  });
}

/** Once every text is small, the dividers go. */
function withSmall<Part extends APIMessageComponent>(
  parts: readonly Part[],
  text?: APITextDisplayComponent,
): Part[] {
  return parts.flatMap((it) => {
    if (it.type === ComponentType.Container) return { ...it, components: withSmall(it.components, text) };
    if (it.type === ComponentType.Separator && !text) return [];
    return it === text ? { ...it, content: smallPrint(text.content) } : it;
  });
}

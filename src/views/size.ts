// Discord answers a message of over about 10,000 bytes with a 500. Japanese takes three for each character.
import { ComponentType, type APIMessageTopLevelComponent } from 'discord-api-types/v10';
import type { Message } from './components.js';

/** It leaves room for the rest of the request. */
const MOST_BYTES = 9600;

type Parts = Message['components'];

/**
 * The last resort for a message that Discord would never take. Its pictures and options lose their descriptions, and
 * then its longest texts their ends. Every button and option stays.
 */
export function cutToSize(components: Parts): Parts {
  if (!isTooLarge(components)) return components;
  const bare = JSON.stringify(components, (key, value: unknown) =>
    key === 'description' ? undefined : value,
  );
  const cut = JSON.parse(bare) as APIMessageTopLevelComponent[];
  const texts = textsIn(cut);
  while (isTooLarge(cut)) {
    const [longest] = texts.sort((one, other) => other.content.length - one.content.length);
    if (!longest || longest.content === '…') break;
    longest.content = shortened(longest.content);
  }
  return cut;
}

function isTooLarge(components: Parts): boolean {
  return Buffer.byteLength(JSON.stringify(components)) > MOST_BYTES;
}

function textsIn(parts: Parts): { content: string }[] {
  return parts.flatMap((it) => {
    if (it.type === ComponentType.TextDisplay) return it;
    return it.type === ComponentType.Container || it.type === ComponentType.Section
      ? textsIn(it.components)
      : [];
  });
}

/** By its last line, so that no mention or emoji is cut in two; a single line by half. */
function shortened(text: string): string {
  const lines = text.replace(/\n…$/, '').split('\n');
  if (lines.length > 1) return [...lines.slice(0, -1), '…'].join('\n');
  const characters = [...lines.join('')].slice(0, -1);
  return `${characters.slice(0, characters.length / 2).join('')}…`;
}

// A line may break between a digit and an emoji, and only a word joiner stops that.
import { ComponentType, type APIMessageComponent } from 'discord-api-types/v10';
import { lineWidth } from './width.js';

const AMOUNT = /(?<=\d\**)💎| 💎/gu;
const NO_BREAK_SPACE = '\u00a0';
const WORD_JOINER = '\u2060';
/** In ems of ordinary text, what even a phone of 320 px has room for. */
const SAFE_WIDTH = 14;
const SCALES: Partial<Record<string, number>> = { '#': 1.75, '##': 1.45, '###': 1.15, '-#': 0.8 };

/** Ties each 💎 to its number, where the line is long enough to break there. Other text stays as it is written. */
export function withWholeAmounts(content: string, room = SAFE_WIDTH): string {
  if (!content.includes('💎')) return content;
  return content.replace(AMOUNT, (gem, offset: number) => {
    const line = content.slice(content.lastIndexOf('\n', offset) + 1, offset + gem.length);
    const [mark = ''] = line.split(' ', 1);
    const shown = SCALES[mark] ? line.slice(mark.length + 1) : line;
    if (lineWidth(shown) * (SCALES[mark] ?? 1) <= room) return gem;
    return `${gem.startsWith(' ') ? NO_BREAK_SPACE : WORD_JOINER}💎`;
  });
}

export function withWholeAmountsIn<Part extends APIMessageComponent>(
  parts: readonly Part[],
  room = SAFE_WIDTH,
): Part[] {
  return parts.map((it) => {
    if (it.type === ComponentType.TextDisplay) return { ...it, content: withWholeAmounts(it.content, room) };
    if (it.type === ComponentType.Container)
      return { ...it, components: withWholeAmountsIn(it.components, room) };
    // Its button may take most of the line.
    return it.type === ComponentType.Section
      ? { ...it, components: withWholeAmountsIn(it.components, 0) }
      : it;
  });
}

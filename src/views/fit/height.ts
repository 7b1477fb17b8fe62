// About how tall a message is on a phone of 375 × 667, in CSS pixels. The sizes are the playground's, in which a
// browser test measures every screen.
import { ComponentType, type APIButtonComponent, type APIMessageComponent } from 'discord-api-types/v10';
import { sum } from '../../lib/lists.js';
import { row, type Message } from '../components.js';
import { lineWidth, wordsIn, type Word } from './width.js';

interface Style {
  readonly font: number;
  readonly margins?: number;
  readonly indent?: number;
}

/** What the screen leaves beside the command, the bot's name and "Only you can see this", less 4 for error. */
const ROOM = 438;
/** Code and mentions make their lines a little taller. */
const BOXED = /`|<[#@t]/;
const WIDTH = 299;
const FRAME = { width: 29, height: 28 };
const GAP = 8;
const BUTTON = { height: 32, padding: 28, narrowest: 60, font: 14 };
const MENU = 40;
const SECTION_GAP = 12;
const LINE = 1.375;
/** By the mark that begins a line. */
const STYLES: Partial<Record<string, Style>> = {
  '#': { font: 24 },
  '##': { font: 20 },
  '###': { font: 16 },
  '-#': { font: 12 },
  '-': { font: 15, margins: 3, indent: 16 },
  '>': { font: 15, indent: 14 },
};
const BODY: Style = { font: 15 };

export function fitsPhone(message: Message): boolean {
  return heightOf(message) <= ROOM;
}

/** Few rows, each of one line under a frame. A button takes the first that has room for it. */
export function packedRows(buttons: readonly APIButtonComponent[]): ReturnType<typeof row>[] {
  const lines: APIButtonComponent[][] = [];
  for (const button of buttons) {
    const line = lines.find((it) => sum([...it, button].map(buttonWidth)) + it.length * GAP <= WIDTH);
    if (line) line.push(button);
    else lines.push([button]);
  }
  return lines.map((line) => row(...line));
}

function heightOf({ components, picture }: Message): number {
  return stacked(components, WIDTH) + (picture ? (WIDTH - FRAME.width) * shapeOf(picture.data) : 0);
}

/** A PNG's height for each pixel of its width. */
function shapeOf({ buffer, byteOffset }: Uint8Array): number {
  const header = new DataView(buffer, byteOffset);
  return header.getUint32(20) / header.getUint32(16);
}

function stacked(parts: readonly APIMessageComponent[], width: number): number {
  return sum(parts.map((part) => partHeight(part, width) + GAP)) - GAP;
}

function partHeight(part: APIMessageComponent, width: number): number {
  switch (part.type) {
    case ComponentType.Container:
      return FRAME.height + stacked(part.components, width - FRAME.width);
    case ComponentType.Section: {
      const beside = part.accessory.type === ComponentType.Button ? buttonWidth(part.accessory) : 0;
      return Math.max(BUTTON.height, stacked(part.components, width - beside - SECTION_GAP));
    }
    case ComponentType.ActionRow: {
      const buttons = part.components.filter((it) => it.type === ComponentType.Button);
      const words = buttons.map((it) => ({ width: Math.min(width, buttonWidth(it)), gap: GAP }));
      return buttons.length > 0 ? linesOf(words, width) * (BUTTON.height + GAP) - GAP : MENU;
    }
    case ComponentType.TextDisplay:
      return textHeight(part.content, width);
    default:
      return 1;
  }
}

function buttonWidth(button: APIButtonComponent): number {
  const label = `${'label' in button ? button.label : ''}${'url' in button ? ' ↗' : ''}`;
  return Math.max(BUTTON.narrowest, BUTTON.padding + BUTTON.font * lineWidth(label, true));
}

function textHeight(content: string, width: number): number {
  const lines = content.trim().split('\n');
  const heights = lines.map((line, index) => {
    const [mark = ''] = line.split(' ', 1);
    const style = STYLES[mark];
    const { font, margins = 0, indent = 0 } = style ?? BODY;
    const isHeading = style !== undefined && mark.startsWith('#');
    const words = wordsIn(style ? line.slice(mark.length + 1) : line, isHeading);
    const around = isHeading ? (index > 0 ? 8 : 0) + (index < lines.length - 1 ? 4 : 0) : margins;
    return linesOf(words, (width - indent) / font) * font * LINE + around + Number(BOXED.test(line));
  });
  return sum(heights);
}

function linesOf(words: readonly Word[], room: number): number {
  let [lines, used] = [1, 0];
  for (const { width, gap } of words) {
    if (used > 0 && width > 0 && used + width > room) [lines, used] = [lines + 1, 0];
    // A word that is longer than a line breaks anywhere.
    for (used += width; used > room && width > room; used -= room) lines++;
    used += gap;
  }
  return lines;
}

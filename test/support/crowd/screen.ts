// Reads the bot's messages as a person does: from their text and their buttons.
import { flatten, textOf } from '../../../src/local-discord/message-parts.js';
import type { Message } from '../../../src/local-discord/model.js';

export interface Screen {
  readonly kind: 'lobby' | 'snarkas' | 'snap' | 'hand' | 'ending' | 'other';
  /** Empty if no button names the game. */
  readonly gameId: string;
  readonly text: string;
  /** What its buttons do, such as `resume`. */
  readonly buttons: readonly string[];
  /** For a hand: the number of plays so far, and the plays on offer (none off turn). */
  readonly turn: number;
  readonly plays: readonly string[];
}

const SNAP_CARD = /(?:10|[2-9JQKA])[♠♥♦♣]\ufe0f?/g;

export function readScreen(message: Message): Screen {
  const screen = {
    kind: 'other' as Screen['kind'],
    gameId: '',
    text: '',
    buttons: [] as string[],
    turn: -1,
    plays: [] as string[],
  };
  for (const part of flatten(message.components)) {
    if (part.type === 10) screen.text += `${textOf({ content: part.content, components: [] })}\n`;
    if (part.type !== 2 && part.type !== 3) continue;
    const [action = '', gameId = '', turn] = part.custom_id?.split(':') ?? [];
    screen.gameId ||= gameId;
    if (part.type === 2) screen.buttons.push(part.label === 'Resume' ? 'resume' : action);
    else if (action === 'play') {
      screen.turn = Number(turn);
      if (!part.disabled) screen.plays = part.options.map(({ value }) => value);
    }
  }
  screen.kind = kindOf(message, screen);
  return screen;
}

function kindOf({ onlyFor }: Message, { buttons, text, turn }: Screen): Screen['kind'] {
  if (onlyFor) return turn >= 0 ? 'hand' : 'other';
  if (buttons.includes('leave') && (buttons.includes('start') || buttons.includes('accept'))) return 'lobby';
  if (buttons.includes('snap')) return 'snap';
  // The ping for an ending has that button too, and no text among its components.
  if (buttons.includes('rematch') && text) return 'ending';
  return buttons.includes('hand') && buttons.includes('rules') ? 'snarkas' : 'other';
}

/** The cards in a Snap table's headings, such as `J♥`; null during the countdown. */
function liveCards({ text }: Screen): string[] | null {
  if (text.includes('Ready…')) return null;
  return (text.match(/^# .*/gm) ?? []).join(' ').match(SNAP_CARD) ?? [];
}

/** Picks the flips out of one Snap table's successive screens. */
export class FlipSpotter {
  /** Two screens back too, because a flip that is taken back uncovers the card before it. */
  private recent: [string[], string[]] = [[], []];

  /** The card that this screen is the first to show. */
  spot(screen: Screen): string | undefined {
    const cards = liveCards(screen);
    const [older, newer] = this.recent;
    if (!cards || cards.join() === newer.join()) return undefined;
    const fresh = cards.find((card) => !newer.includes(card) && !older.includes(card));
    this.recent = [fresh ? newer : [], cards];
    return fresh;
  }
}

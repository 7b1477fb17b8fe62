import { DECK, type Card } from '../games/snarkas/cards.js';

/** The card faces that are uploaded as application emoji. Cards that are missing are written as text. */
export type CardEmoji = ReadonlyMap<Card, { readonly id: string; readonly name: string }>;

const NAMES: Partial<Record<Card, string>> = { A: 'Aster', J: 'Jolt', Z: 'ZAP' };

/** "7", "Aster"; the two cards that have plain twins keep their gems: "10💎3". */
export function cardName(card: Card): string {
  return NAMES[card] ?? (card.endsWith('*') ? `${DECK[card].value}💎${DECK[card].gems}` : card);
}

/** The card's face, or its name until the faces are uploaded. */
export function cardFace(card: Card, emoji: CardEmoji): string {
  const face = emoji.get(card);
  return face ? `<:${face.name}:${face.id}>` : cardName(card);
}

/** Cards side by side. Each face takes about 33 of a message's 4,000 characters. */
export function cardRow(cards: readonly Card[], emoji: CardEmoji): string {
  const allDrawn = cards.every((card) => emoji.has(card));
  // Discord collapses plain spaces, and numbers need a clear gap between them.
  return cards.map((card) => cardFace(card, emoji)).join(allDrawn ? ' ' : ' \u2002');
}

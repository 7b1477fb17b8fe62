import type { Language } from '../../../language/language.js';
import type { Reader } from '../../../views/game-views.js';
import { emojiName } from '../art/drawings.js';
import { DECK, type Card } from '../rules/cards.js';

/** "7", "Aster"; the two cards that have plain twins keep their gems: "10 (3 gems)". */
export function cardName(card: Card, t: Language): string {
  if (card === 'A' || card === 'J' || card === 'Z') return t(`snarkas.card.${card}`);
  return card.endsWith('*') ? t('snarkas.card.with-gems', DECK[card]) : card;
}

export function emojiOf(card: Card, { emoji }: Reader): { id: string; name: string } | undefined {
  return emoji.get(emojiName(card));
}

/** The card's face, or its name until the faces are uploaded. */
export function cardFace(card: Card, reader: Reader): string {
  const face = emojiOf(card, reader);
  return face ? `<:${face.name}:${face.id}>` : cardName(card, reader.t);
}

/** Cards side by side. Each face takes about 33 of a message's 4,000 characters. */
export function cardRow(cards: readonly Card[], reader: Reader): string {
  const allDrawn = cards.every((card) => emojiOf(card, reader));
  // Discord collapses plain spaces, and numbers need a clear gap between them.
  return cards.map((card) => cardFace(card, reader)).join(allDrawn ? ' ' : ' \u2002');
}

import type { Language } from '../../../language/language.js';
import type { Face, Reader, UploadedFace } from '../../../views/game-views.js';
import { emojiName, facesOf } from '../art/drawings.js';
import { boxOf, gemsOn, type Box } from '../rules/box.js';
import { isStarred, rankOf, type Card } from '../rules/cards.js';
import type { SnarkasOptions } from '../rules/types.js';

/** A reader of one game's cards, whose names and faces depend on its box. */
export interface CardReader extends Reader {
  readonly box: Box;
  readonly deck: readonly Face[];
}

export function cardReader(reader: Reader, options: Pick<SnarkasOptions, 'gems'>): CardReader {
  const { t, emoji, games } = reader;
  const box = boxOf(options);
  return { t, emoji, games, box, deck: facesOf(box) };
}

/** "7", "Aster"; a card that has plain twins keeps its gems: "10 (3 gems)". */
export function cardName(card: Card, box: Box, t: Language): string {
  const rank = rankOf(card);
  const value = rank === 'A' || rank === 'J' || rank === 'Z' ? t(`snarkas.card.${rank}`) : rank;
  return isStarred(card) ? t('snarkas.card.with-gems', { value, gems: gemsOn([card], box) }) : value;
}

export function emojiOf(card: Card, { emoji, box, deck }: CardReader): UploadedFace | undefined {
  return emoji.get(deck)?.get(emojiName(card, box));
}

/** The card's face, or its name until the faces are uploaded. */
export function cardFace(card: Card, reader: CardReader): string {
  const face = emojiOf(card, reader);
  return face ? `<:${face.name}:${face.id}>` : cardName(card, reader.box, reader.t);
}

/** Cards side by side. Each face takes up to 42 of a message's 4,000 characters. */
export function cardRow(cards: readonly Card[], reader: CardReader): string {
  const allDrawn = cards.every((card) => emojiOf(card, reader));
  // Discord collapses plain spaces, and numbers need a clear gap between them.
  return cards.map((card) => cardFace(card, reader)).join(allDrawn ? ' ' : ' \u2002');
}

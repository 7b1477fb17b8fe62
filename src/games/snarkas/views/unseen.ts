import { fullDeck } from '../rules/box.js';
import { without } from '../rules/cards.js';
import type { SnarkasView } from '../rules/types.js';
import { cardFace, type CardReader } from './cards.js';
import { small } from './parts.js';

/** The cards in other hands and still to be dealt: what a player who counts would know. */
export function unseenLines(
  { hand, flop, sides }: SnarkasView,
  tight: boolean,
  reader: CardReader,
): string[] {
  const { t, box } = reader;
  const unseen = without(fullDeck(box), [...hand, ...flop, ...sides.flatMap(({ collected }) => collected)]);
  const tally = [...new Set(unseen)]
    .map((card) => `**${cardFace(card, reader)}**\u2060×${unseen.filter((it) => it === card).length}`)
    .join(' \u2002');
  return [small(t('snarkas.unseen', { count: unseen.length })), tight ? small(tally) : tally];
}

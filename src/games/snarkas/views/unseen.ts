import { range } from '../../../lib/lists.js';
import { smallPrint } from '../../../views/fit/forms.js';
import { fullDeck } from '../rules/box.js';
import { without } from '../rules/cards.js';
import type { SnarkasView } from '../rules/types.js';
import { cardFace, emojiOf, type CardReader } from './cards.js';

/** A line may break after any picture, which would part it from its count. So many fit on a phone's line. */
const FACES_IN_ROW = { usual: 5, tight: 6 };

/** The cards in other hands and still to be dealt: what a player who counts would know. */
export function unseenLines(
  { hand, flop, sides }: SnarkasView,
  tight: boolean,
  reader: CardReader,
): string[] {
  const { t, box } = reader;
  const unseen = without(fullDeck(box), [...hand, ...flop, ...sides.flatMap(({ collected }) => collected)]);
  const tally = [...new Set(unseen)].map(
    (card) => `**${cardFace(card, reader)}**\u2060×${unseen.filter((it) => it === card).length}`,
  );
  const hasFaces = unseen.some((card) => emojiOf(card, reader));
  const width = hasFaces ? FACES_IN_ROW[tight ? 'tight' : 'usual'] : Math.max(1, tally.length);
  const rows = range(Math.ceil(tally.length / width)).map((row) =>
    tally.slice(row * width, (row + 1) * width).join(' \u2002'),
  );
  return [
    smallPrint(t('snarkas.unseen', { count: unseen.length })),
    ...(tight ? rows.map(smallPrint) : rows),
  ];
}

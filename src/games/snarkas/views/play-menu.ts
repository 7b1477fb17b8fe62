import { button, menu, MENU_SIZE, row } from '../../../views/components.js';
import { isZap } from '../rules/cards.js';
import { formatPlay, legalPlays } from '../rules/plays.js';
import type { Play, SnarkasView } from '../rules/types.js';
import { emojiOf, type CardReader } from './cards.js';
import { playOffer } from './play-words.js';

/** The `custom_id` of the menu on a page, and of the button that turns to a page. */
type Ids = Readonly<Record<'menu' | 'turnTo', (page: number) => string>>;

/** One page of the seat's plays, with the buttons that turn it if there are more. */
export function playMenu(
  view: SnarkasView,
  wanted: number,
  ids: Ids,
  reader: CardReader,
): { menuRow: ReturnType<typeof row>; pageButtons: ReturnType<typeof button>[] } {
  const { t } = reader;
  const plays = legalPlays(view);
  const pages = Math.ceil(plays.length / MENU_SIZE);
  const page = Math.min(Math.max(wanted, 0), pages - 1);
  const options = plays.slice(page * MENU_SIZE, (page + 1) * MENU_SIZE).map((play) => ({
    value: valueOf(play),
    emoji: emojiOf(play.card, reader),
    ...playOffer(play, view, t),
  }));
  const turnTo = (label: string, to: number): ReturnType<typeof button> =>
    button(label, ids.turnTo(to), 'plain', to < 0 || to >= pages);
  return {
    menuRow: row(menu(ids.menu(page), t('snarkas.hand.play', { page: page + 1, pages }), options)),
    pageButtons: pages > 1 ? [turnTo(t('page.previous'), page - 1), turnTo(t('page.next'), page + 1)] : [],
  };
}

/** A ZAP has one play, and its full notation could pass the 100 characters that a value may have. */
export function valueOf(play: Play): string {
  return isZap(play.card) ? play.card : formatPlay(play);
}

import type { APISelectMenuOption } from 'discord-api-types/v10';
import { button, menu, MENU_SIZE, row } from '../../../views/components.js';
import { isZap, sortCards, type Card } from '../rules/cards.js';
import { formatWithin, legalPlays, playsWith } from '../rules/plays.js';
import type { Play, SnarkasView } from '../rules/types.js';
import { cardName, emojiOf, type CardReader } from './cards.js';
import { playOffer } from './play-words.js';

type Choosing = Pick<SnarkasView, 'hand' | 'flop' | 'options'>;

/** The `custom_id` of the menu on a page, and of the button that turns to a page. */
type Ids = Readonly<Record<'menu' | 'turnTo', (page: number) => string>>;

/** One page of a menu, with the buttons that turn it if there are more. */
export interface PlayMenu {
  readonly menuRow: ReturnType<typeof row>;
  readonly pageButtons: ReturnType<typeof button>[];
}

/** The usual menu: all of the seat's plays, the richest first. */
export function playMenu(view: Choosing, page: number, ids: Ids, reader: CardReader): PlayMenu {
  const offers = legalPlays(view).map((play) => () => offerOf(play, view, reader));
  return paged(offers, page, ids, (at) => reader.t('snarkas.hand.play', at), reader);
}

/**
 * The plain menu. Until a card is `picked` it lists the hand, and nothing in it depends on the Flop. Then it lists
 * that card's plays. A card alone is a value at both steps, so each step needs a `custom_id` of its own.
 */
export function plainMenu(
  view: Choosing,
  picked: Card | null,
  page: number,
  ids: Ids,
  reader: CardReader,
): PlayMenu {
  const { t, box } = reader;
  if (picked === null) {
    const cards = sortCards([...new Set(view.hand)]).map((card) => () => ({
      value: card,
      emoji: emojiOf(card, reader),
      label: cardName(card, box, t),
    }));
    return paged(cards, page, ids, () => t('snarkas.hand.pick'), reader);
  }
  const offers = playsWith(picked, view).map((play) => () => offerOf(play, view, reader));
  const card = cardName(picked, box, t);
  return paged(offers, page, ids, (at) => t('snarkas.hand.play-picked', { card, ...at }), reader);
}

function offerOf(play: Play, view: Choosing, reader: CardReader): APISelectMenuOption {
  return { value: menuValueOf(play), emoji: emojiOf(play.card, reader), ...playOffer(play, view, reader.t) };
}

/** A box with many stars can give thousands of options, so only those of the page are written. */
function paged(
  options: readonly (() => APISelectMenuOption)[],
  wanted: number,
  ids: Ids,
  placeholder: (at: { page: number; pages: number }) => string,
  { t }: CardReader,
): PlayMenu {
  const pages = Math.ceil(options.length / MENU_SIZE);
  const page = Math.min(Math.max(wanted, 0), pages - 1);
  const shown = options.slice(page * MENU_SIZE, (page + 1) * MENU_SIZE).map((write) => write());
  const turnTo = (label: string, to: number): ReturnType<typeof button> =>
    button(label, ids.turnTo(to), 'plain', to < 0 || to >= pages);
  return {
    menuRow: row(menu(ids.menu(page), placeholder({ page: page + 1, pages }), shown)),
    pageButtons: pages > 1 ? [turnTo(t('page.previous'), page - 1), turnTo(t('page.next'), page + 1)] : [],
  };
}

const VALUE_LENGTH = 100;

/** A ZAP has one play, whose notation could be too long for a value however it is written. */
export function menuValueOf(play: Play): string {
  return isZap(play.card) ? play.card : formatWithin(play, VALUE_LENGTH);
}

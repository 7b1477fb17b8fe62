import type { Language } from '../../../language/language.js';
import { dotted } from '../../../views/components.js';
import { boxOf } from '../rules/box.js';
import { isZap, rankOf, valueOf, without, type Card } from '../rules/cards.js';
import { gemsOf, groupsOf, isSnarkas } from '../rules/plays.js';
import type { MadePlay, Play, SnarkasView } from '../rules/types.js';
import { cardFace, cardName, emojiOf, type CardReader } from './cards.js';

/** Past this many, collected cards are counted instead of listed. */
const LISTED_CARDS = 10;
/** The same, where room is short. */
const FEW_CARDS = 1;
const DESCRIPTION_LENGTH = 100;

/** "Ben collected 2 + 6 with an 8". `name` is already escaped; null is the reader. */
export function playSentence(
  name: string | null,
  play: Play,
  reader: CardReader,
  { byStandIn = false, counted = false } = {},
): string {
  const { t } = reader;
  const face = (card: Card): string => cardFace(card, reader);
  const card = emojiOf(play.card, reader)
    ? face(play.card)
    : t('snarkas.card.one-of', { card: rankOf(play.card), name: face(play.card) });
  const doer = byStandIn ? 'stand-in' : 'player';
  const deed = play.taken.length === 0 ? 'laid' : 'collected';
  const values = { card, taken: haul(play, face, t, counted ? FEW_CARDS : LISTED_CARDS) };
  return name === null
    ? t(`snarkas.play.${doer}.${deed}.you`, values)
    : t(`snarkas.play.${doer}.${deed}`, { name, ...values });
}

/** Follows the sentence of a play that was made at once. `name` is null for the reader. */
export function forcedNote(name: string | null, t: Language): string {
  return `*${t(name === null ? 'turns.only-play.you' : 'turns.only-play')}*`;
}

/** A play in a list of recent ones. */
export function playLine(name: string | null, play: MadePlay, reader: CardReader): string {
  return dotted(playSentence(name, play, reader), play.snarkas && reader.t('snarkas.play.snarkas'));
}

/** What a menu option says a play does, and what it earns. */
export function playOffer(
  play: Play,
  view: Pick<SnarkasView, 'flop' | 'options'>,
  t: Language,
): { label: string; description?: string } {
  const { flop, options } = view;
  const name = (card: Card): string => cardName(card, boxOf(options), t);
  const card = name(play.card);
  if (play.taken.length === 0) return { label: t('snarkas.offer.lay', { card }) };
  const earned = gemsOf(play, view);
  const left = without(flop, play.taken).filter((it) => valueOf(it) > 0);
  const description = dotted(
    t('snarkas.offer.you-get', { count: play.taken.length + 1, gems: earned }),
    // Big captures are told apart by what they leave.
    play.taken.length > LISTED_CARDS &&
      left.length > 0 &&
      t('snarkas.offer.leaves', { cards: left.map(name).join(' ') }),
  );
  const key = isSnarkas(play, flop) ? 'snarkas.offer.snarkas' : 'snarkas.offer.collect';
  return {
    label: isZap(play.card) ? t('snarkas.offer.zap', { card }) : t(key, { card, taken: haul(play, name, t) }),
    // Cut between cards: the menu's own cut could make a 1 of a 10.
    description:
      description.length > DESCRIPTION_LENGTH
        ? `${description.slice(0, description.lastIndexOf(' ', DESCRIPTION_LENGTH - 2))} …`
        : description,
  };
}

export function haul(play: Play, write: (card: Card) => string, t: Language, listed = LISTED_CARDS): string {
  if (play.taken.length > listed) return t('count.cards', { count: play.taken.length });
  return t.list(groupsOf(play).map((group) => group.map(write).join(' + ')));
}

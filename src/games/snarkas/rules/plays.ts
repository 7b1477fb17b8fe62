import { at, range } from '../../../lib/lists.js';
import { captures } from './captures.js';
import { boxOf, gemsOn, type Box } from './box.js';
import { compareCards, isCard, isZap, sortCards, valueOf, without, type Card } from './cards.js';
import { BONUS } from './scoring.js';
import { splitIntoSums } from './sums.js';
import type { Play, SnarkasView } from './types.js';

/** `7` for a card that is laid, `7x3 4` for one that collects. */
export function formatPlay({ card, taken }: Play): string {
  return taken.length === 0 ? card : `${card}x${taken.join(' ')}`;
}

/** A huge capture from a box with many stars may be too long for its place. It then has no space after a `*`. */
export function formatWithin(play: Play, length: number): string {
  const text = formatPlay(play);
  return text.length > length ? text.replaceAll('* ', '*') : text;
}

/** Reads the notation, without judging whether the play is legal. A ZAP alone is its only play on this Flop. */
export function parsePlay(text: string, flop: readonly Card[] = []): Play | null {
  if (isCard(text) && isZap(text)) return { card: text, taken: sortCards(flop) };
  const [card, collected, ...extra] = text.split('x');
  const taken = collected?.split(/ |(?<=\*)(?! )/) ?? [];
  if (!isCard(card) || extra.length > 0 || !taken.every(isCard)) return null;
  return { card, taken: sortCards(taken) };
}

/** Every distinct play: captures first, by gems and then by cards, and then the cards that may be laid. */
export function legalPlays({ hand, flop, options }: Pick<SnarkasView, 'hand' | 'flop' | 'options'>): Play[] {
  const collecting: { play: Play; gems: number }[] = [];
  const lays: Play[] = [];
  for (const card of sortCards([...new Set(hand)])) {
    const plays = captures(flop, card).map((taken) => ({ card, taken }));
    collecting.push(...plays.map((play) => ({ play, gems: gemsOf(play, { flop, options }) })));
    if (plays.length === 0 || (!isZap(card) && !options.must_capture)) lays.push({ card, taken: [] });
  }
  collecting.sort((a, b) => b.gems - a.gems || b.play.taken.length - a.play.taken.length);
  return [...collecting.map(({ play }) => play), ...lays];
}

/** What can be done with one card of the hand: nothing, if the hand has none. */
export function playsWith(
  card: Card,
  { hand, flop, options }: Pick<SnarkasView, 'hand' | 'flop' | 'options'>,
): Play[] {
  return legalPlays({ hand: hand.filter((it) => it === card), flop, options });
}

export function flopAfter({ card, taken }: Play, flop: readonly Card[]): Card[] {
  return taken.length === 0 ? sortCards([...flop, card]) : without(flop, taken);
}

/** `flop` is the Flop before the play. */
export function isSnarkas({ card, taken }: Play, flop: readonly Card[]): boolean {
  return !isZap(card) && taken.length > 0 && taken.length === flop.length;
}

/** The gems that a play earns at once: those on the played and taken cards, and 10 for a SNARKAS. */
export function gemsOf(
  play: Play,
  { flop, options }: { readonly flop: readonly Card[]; readonly options: { readonly gems?: Box } },
): number {
  if (play.taken.length === 0) return 0;
  return gemsOn([play.card, ...play.taken], boxOf(options)) + (isSnarkas(play, flop) ? BONUS.snarkas : 0);
}

/** The taken cards as groups that each match the card or add up to it. A ZAP takes each card singly. */
export function groupsOf(play: Play): Card[][] {
  const target = valueOf(play.card);
  if (target === 0) return play.taken.map((card) => [card]);

  const byValue = range(target + 1).map((value) => play.taken.filter((card) => valueOf(card) === value));
  const tally = byValue.map((cards) => cards.length);
  const groups = splitIntoSums(tally, target);
  if (!groups) throw new Error(`${formatPlay(play)} is not a capture`);
  return groups
    .map((values) => sortCards(values.flatMap((value) => at(byValue, value).splice(0, 1))))
    .sort((a, b) => compareCards(at(a, 0), at(b, 0)));
}

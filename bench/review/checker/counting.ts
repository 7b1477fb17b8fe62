// Counting, from the rules alone. Nothing in this folder imports code of the coach's or of the computer players'.
import { boxOf, fullDeck, gemsOn } from '../../../src/games/snarkas/rules/box.js';
import { without, type Card } from '../../../src/games/snarkas/rules/cards.js';
import { flopAfter, gemsOf, isSnarkas, legalPlays } from '../../../src/games/snarkas/rules/plays.js';
import { makePlay, sideOf } from '../../../src/games/snarkas/rules/round.js';
import type { Play, SnarkasState } from '../../../src/games/snarkas/rules/types.js';
import { at } from '../../../src/lib/lists.js';

export const ROBOTS = ['A', 'J'] as const;

export const copies = (cards: readonly Card[], card: Card): number =>
  cards.filter((it) => it === card).length;
export const sideInTurn = ({ turn, hands }: SnarkasState): number => sideOf(turn, hands.length);
export const gemsAmong = ({ options }: SnarkasState, cards: readonly Card[]): number =>
  gemsOn(cards, boxOf(options));

/** What a gem that one rival wins takes from the lead over the average rival. */
export const rivalWeight = ({ sides }: SnarkasState): number => 1 / (sides.length - 1);

export function playsOf(state: SnarkasState, hand = at(state.hands, state.turn)): Play[] {
  return legalPlays({ hand, flop: state.flop, options: state.options });
}

/** What the seat in turn has not seen. */
export function unseenCards({ options, flop, sides, hands, turn }: SnarkasState): Card[] {
  const seen = [...flop, ...sides.flatMap(({ collected }) => collected), ...at(hands, turn)];
  return without(fullDeck(boxOf(options)), seen);
}

export function squadsCompleted(state: SnarkasState, { card, taken }: Play): Card[] {
  const won = taken.length > 0 ? [card, ...taken] : [];
  const pile = [...at(state.sides, sideInTurn(state)).collected, ...won];
  return ROBOTS.filter((robot) => won.includes(robot) && copies(pile, robot) === 4);
}

export function winnings(state: SnarkasState, play: Play): number {
  return gemsOf(play, state) + 4 * squadsCompleted(state, play).length;
}

/** The chance that a hand of `held` cards out of `size` has one of `outs`. */
export function chanceOfAny(outs: number, size: number, held: number): number {
  const ways = (from: number, count: number): number =>
    count === 0 ? 1 : (from / count) * ways(from - 1, count - 1);
  return held === 0 || outs === 0 ? 0 : 1 - ways(size - outs, held) / ways(size, held);
}

/** The unseen cards with which the next player would have a reply that passes the test, and the chance that they hold one. */
export function threat(
  state: SnarkasState,
  play: Play,
  test: (next: SnarkasState, reply: Play) => boolean = (next, reply) => isSnarkas(reply, next.flop),
): { cards: Card[]; chance: number } {
  const next = { ...makePlay(state, play), flop: flopAfter(play, state.flop) };
  const held = at(next.hands, next.turn).length;
  const unseen = unseenCards(state);
  const cards = [...new Set(unseen)].filter(
    (card) => held > 0 && playsOf(next, [card]).some((it) => test(next, it)),
  );
  return {
    cards,
    chance: chanceOfAny(unseen.filter((it) => cards.includes(it)).length, unseen.length, held),
  };
}

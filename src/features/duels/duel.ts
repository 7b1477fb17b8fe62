// What a duel is, and who wins it.
import type { Box } from '../../games/snarkas/rules/box.js';
import { DAY } from '../../lib/clock.js';
import { at } from '../../lib/lists.js';
import type { Person } from '../../tables/record.js';

export const KIND = 'snarkas';
export const DUEL_DAYS = 3;
export const DUEL_TIME = DUEL_DAYS * DAY;
/** Of those that one person has made, in all clubs. */
export const MOST_OPEN = 30;

export const ENDINGS = ['played', 'expired', 'declined', 'withdrawn', 'called-off'] as const;
export type DuelEnding = (typeof ENDINGS)[number];

export interface Duellist extends Person {
  /** Their private round, once they have begun it. */
  readonly roundId: string | null;
  /** It follows from that round, once they have finished it. The score is their gems less the computer's. */
  readonly result: { readonly score: number; readonly at: number; readonly voided: boolean } | null;
}

export interface Duel {
  /** The id of the interaction that opened it. */
  readonly id: string;
  readonly guildId: string;
  /** Null from the loss of its channel until one of the two plays in another. */
  readonly channelId: string | null;
  readonly createdAt: number;
  /** The outages before `since` are in the deadline already. */
  readonly span: { readonly since: number; readonly deadline: number };
  /** The key of its shuffle, as secret as the cards. */
  readonly seed: string;
  /** The club's box when it was opened, which both sides are dealt. Left out for the usual one. */
  readonly gems?: Box;
  /** The challenger, and the opponent. */
  readonly sides: readonly [Duellist, Duellist];
  readonly ending: DuelEnding | null;
  readonly cardId: string | null;
  /** A digest of what the card shows. */
  readonly shown: string | null;
  /** The ping that told the opponent. */
  readonly invitationId: string | null;
  /** Whoever now stands to lose by its deadline has been told so. Only a club without the bot does that. */
  readonly warned?: true;
  /** Whoever finished first has been told how it ended. */
  readonly told: boolean;
  /** It has ended, and nothing is left to post. */
  readonly closed: boolean;
}

export function newDuel(
  place: Pick<Duel, 'id' | 'guildId' | 'channelId' | 'seed' | 'gems'>,
  [challenger, opponent]: readonly [Person, Person],
  now: number,
): Duel {
  const side = ({ userId, name }: Person): Duellist => ({ userId, name, roundId: null, result: null });
  return {
    ...place,
    createdAt: now,
    span: { since: now, deadline: now + DUEL_TIME },
    sides: [side(challenger), side(opponent)],
    ending: null,
    cardId: null,
    shown: null,
    invitationId: null,
    told: false,
    closed: false,
  };
}

export function sideOf({ sides }: Duel, userId: string): Duellist | undefined {
  return sides.find((it) => it.userId === userId);
}

export function otherThan({ sides: [challenger, opponent] }: Duel, userId: string): Duellist {
  return challenger.userId === userId ? opponent : challenger;
}

export function withSides(duel: Duel, change: (side: Duellist, index: number) => Duellist): Duel {
  return { ...duel, sides: [change(duel.sides[0], 0), change(duel.sides[1], 1)] };
}

/** The first ending stands. */
export function end(duel: Duel, ending: DuelEnding): Duel {
  return duel.ending ? duel : { ...duel, ending };
}

/** With the ending that its results call for. A void score is none to beat. */
export function settled(duel: Duel): Duel {
  if (duel.sides.every(({ result }) => result)) return { ...duel, ending: 'played' };
  // Only an import can take a result away, and by then the cards have been shown.
  if (duel.ending === 'played') return { ...duel, ending: 'called-off' };
  return isVoid(duel) ? end(duel, 'called-off') : duel;
}

export function isVoid({ sides }: Duel): boolean {
  return sides.some(({ result }) => result?.voided);
}

/** Nobody gets out of a duel once they have seen its cards, nor a challenger once the opponent has. */
export function mayBackOut(duel: Duel, how: 'declined' | 'withdrawn'): boolean {
  const [challenger, opponent] = duel.sides;
  return !duel.ending && !opponent.roundId && (how === 'declined' || !challenger.roundId);
}

/** Those who have finished, in that order. */
export function finishers({ sides }: Duel): Duellist[] {
  return sides.filter(({ result }) => result).sort((a, b) => Number(a.result?.at) - Number(b.result?.at));
}

/** Whoever made a duel or began it, and lets its time run out, loses to one who finished. Ignoring one costs nothing. */
export function winnerOf(duel: Duel): Duellist | null {
  const [first, second] = finishers(duel);
  if (!first || isVoid(duel)) return null;
  if (!second) return duel.ending === 'expired' && duel.sides[1].roundId ? first : null;
  const lead = Number(first.result?.score) - Number(second.result?.score);
  return lead === 0 ? null : lead > 0 ? first : second;
}

/** Whoever would lose an open duel if its time ran out now. */
export function atRisk(duel: Duel): Duellist | null {
  const winner = duel.ending ? null : winnerOf(end(duel, 'expired'));
  return winner && otherThan(duel, winner.userId);
}

/** Of a duel that has a winner. */
export function decidedAt(duel: Duel): number {
  return duel.ending === 'played' ? Number(at(finishers(duel), 1).result?.at) : duel.span.deadline;
}

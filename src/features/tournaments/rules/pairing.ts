// Swiss pairing, as a matching of the greatest weight: it finds a legal round whenever there is one.
import blossom from 'edmonds-blossom-fixed';
import { at, range } from '../../../lib/lists.js';
import { shuffled, type Random } from '../../../lib/random.js';
import { meetingsOf, pointsOf } from './ranking.js';
import type { Both, Match, Round } from './types.js';

/** Whoever is paired with it has the bye. */
const NOBODY = -1;
/** What a gap of one point costs, against the chance that tells equally good rounds apart. */
const GAP_COST = 4000;
/** Outweighs every gap, the bye's too. */
const UNBEATEN_MEET = 2 ** 28;
const CHANCE = 16;
const TRIES = 60;

export function newMatch(pair: Both<number>): Match {
  const place = { channelId: null, messageId: null, recalls: 0, deadline: null };
  return { pair, ready: [false, false], ...place, gameId: null, result: null };
}

/**
 * The next round, with the leaders at the first table; null if somebody would meet a rival again or have a second
 * bye. Those who have won every round meet each other, which halves their number.
 *
 * In a small field the closest pairing can leave none for a later round, so there it looks `ahead` rounds on.
 */
export function pairRound(
  players: readonly number[],
  rounds: readonly Round[],
  ahead: number,
  random: Random,
): Round | null {
  const unbeaten = players.filter((it) => pointsOf(rounds, it) === rounds.length);
  const closest = closestRound(players, rounds, CHANCE, random, unbeaten);
  // Somebody can always be found while everybody has met fewer than half of the others.
  if (!closest || players.length >= 2 * (rounds.length + ahead + 1)) return closest;
  // They may be kept apart only while the later rounds are enough to leave one.
  const mustMeet = unbeaten.length > 2 ** ahead ? unbeaten : [];
  let best = { round: closest, lasts: -1 };
  for (let tries = 0; tries < TRIES && best.lasts < ahead; tries++) {
    const round =
      (tries > 0 && closestRound(players, rounds, (tries * GAP_COST) / 2, random, mustMeet)) || closest;
    const lasts = roundsAfter(players, [...rounds, round], ahead, random);
    if (lasts > best.lasts) best = { round, lasts };
  }
  return best.round;
}

function roundsAfter(players: readonly number[], rounds: Round[], most: number, random: Random): number {
  const next = most > 0 && closestRound(players, rounds, TRIES * GAP_COST, random);
  return next ? 1 + roundsAfter(players, [...rounds, next], most - 1, random) : 0;
}

function closestRound(
  players: readonly number[],
  rounds: readonly Round[],
  chance: number,
  random: Random,
  mustMeet: readonly number[] = [],
): Round | null {
  if (players.length < 2) return null;
  const field = players.map((entrant) => ({
    entrant,
    points: pointsOf(rounds, entrant),
    met: meetingsOf(rounds, entrant).map(({ rival }) => rival),
  }));
  if (field.length % 2 === 1) {
    // Far below everybody, so that the bye goes to the lowest player who can have it.
    const points = Math.min(...field.map((it) => it.points)) - 100;
    field.push({ entrant: NOBODY, points, met: rounds.flatMap(({ bye }) => bye ?? []) });
  }
  const edges = field.flatMap((one, from) =>
    range(from).flatMap((to): [number, number, number][] => {
      const other = at(field, to);
      const cost = GAP_COST * (one.points - other.points) ** 2 + random.int(chance);
      const bonus = mustMeet.includes(one.entrant) && mustMeet.includes(other.entrant) ? UNBEATEN_MEET : 0;
      return one.met.includes(other.entrant) ? [] : [[from, to, 2 * (2 ** 28 + bonus - cost)]];
    }),
  );
  const partners = blossom(edges, true);
  if (field.some((_, index) => (partners[index] ?? -1) < 0)) return null;
  const pairs = field
    .flatMap((one, index) => (at(partners, index) > index ? [[one, at(field, at(partners, index))]] : []))
    .map((two) => ({
      entrants: shuffled(two, random).map(({ entrant }) => entrant),
      points: at(two, 0).points + at(two, 1).points,
    }))
    .sort((a, b) => b.points - a.points)
    .map(({ entrants }): Both<number> => [at(entrants, 0), at(entrants, 1)]);
  return {
    matches: pairs.filter((pair) => !pair.includes(NOBODY)).map(newMatch),
    bye: pairs.find((pair) => pair.includes(NOBODY))?.find((it) => it !== NOBODY) ?? null,
  };
}

// Times the Snarkas capture search on the largest Flop, and climbs toward the worst Flops there are.
import { captures } from '../src/games/snarkas/rules/captures.js';
import { cardsOf, fullDeck, USUAL_BOX, type Box } from '../src/games/snarkas/rules/box.js';
import { sortCards, valueOf, without, type Card } from '../src/games/snarkas/rules/cards.js';
import { legalPlays } from '../src/games/snarkas/rules/plays.js';
import { at, range, sum } from '../src/lib/lists.js';
import { seededRandom, shuffled } from '../src/lib/random.js';
import { MOTLEY_BOX } from '../test/games/snarkas/rules/boxes.js';
import { SNARKAS_DEFAULTS } from '../test/support/defaults.js';
import { median } from '../test/support/statistics.js';
import { fixed, target, verdict, type Target } from './targets.js';

const CARDS = cardsOf(USUAL_BOX);

const TARGET_MS = 20;
const CLIMBS = 8;
const STEPS_PER_CLIMB = 300;
/** The hand with the most choices: high cards make the most sums. */
const HAND: Card[] = ['6', '7', '8', '9', '10', '10*'];

const LARGEST: Card[] = fullDeck(USUAL_BOX).filter((card) => card !== 'Z');
const random = seededRandom(1);

function timed(run: () => unknown): number {
  const start = performance.now();
  run();
  return performance.now() - start;
}

function medianMs(run: () => unknown, repeats: number): number {
  return median(range(repeats).map(() => timed(run)));
}

const playsOn = (flop: Card[], gems: Box): unknown[] =>
  legalPlays({ hand: HAND, flop, options: { ...SNARKAS_DEFAULTS, gems } });

/** Hill-climbs, a card or two at a time, to the Flop that scores highest. */
function worstFlop(box: Box, score: (flop: Card[]) => number): Card[] {
  const available: Card[] = without(fullDeck(box), HAND).filter((card) => valueOf(card) > 0);
  const toggleOne = (flop: Card[]): Card[] => {
    const card = at(available, random.int(available.length));
    const canAdd = without(available, flop).includes(card);
    return flop.includes(card) && (!canAdd || random.int(2) === 0) ? without(flop, [card]) : [...flop, card];
  };
  const peaks = range(CLIMBS).map(() => {
    let peak = { flop: shuffled(available, random).slice(random.int(20)), score: 0 };
    for (const step of range(STEPS_PER_CLIMB)) {
      const flop = step % 2 === 0 ? toggleOne(peak.flop) : toggleOne(toggleOne(peak.flop));
      const tried = { flop, score: score(flop) };
      if (tried.score >= peak.score) peak = tried;
    }
    return peak;
  });
  return sortCards(peaks.reduce((a, b) => (b.score > a.score ? b : a)).flop);
}

const quick = (what: string, ms: number): Target =>
  target(`${what}: under ${TARGET_MS} ms`, `${fixed(ms, 2)} ms`, ms < TARGET_MS);

const coldMs = timed(() => captures(LARGEST, '10'));
const byCard = CARDS.map((card) => medianMs(() => captures(LARGEST, card), 21));
const worst = Object.entries({ usual: USUAL_BOX, 'most varied': MOTLEY_BOX }).flatMap(([name, box]) =>
  Object.entries({
    fullest: worstFlop(box, (flop) => playsOn(flop, box).length),
    slowest: worstFlop(box, (flop) => medianMs(() => playsOn(flop, box), 3)),
  }).map(([title, flop]) => {
    const what = `The ${title} menu found with the ${name} box`;
    console.log(
      `${what}, for ${HAND.join(' ')}, has ${playsOn(flop, box).length} plays, on ${flop.join(' ')}`,
    );
    return quick(
      what,
      medianMs(() => playsOn(flop, box), 21),
    );
  }),
);

verdict([
  quick(`The first call, a 10 on the largest Flop (${LARGEST.length} cards)`, coldMs),
  quick(`All ${CARDS.length} kinds of card on it`, sum(byCard)),
  ...worst,
]);

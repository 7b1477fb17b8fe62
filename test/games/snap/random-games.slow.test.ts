import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { cardsOf } from '../../../src/games/snap/rules/cards.js';
import { snap } from '../../../src/games/snap/rules/game.js';
import { DECKS, FLIPS, VARIANTS, type SnapOptions } from '../../../src/games/snap/rules/options.js';
import { figuresOf } from '../../../src/games/snap/rules/race-counts.js';
import type { SnapAction, SnapEntry, SnapState } from '../../../src/games/snap/rules/types.js';
import { range } from '../../../src/lib/lists.js';
import { seededRandom } from '../../../src/lib/random.js';
import { SNAP_DEFAULTS } from '../../support/defaults.js';
import { Rig } from './rig.js';

const GAMES = VARIANTS.flatMap((variant) => [2, 3, 4, 5, 6].map((players) => [variant, players] as const));

const WHOLE = new Map(DECKS.map((deck) => [deck, cardsOf(deck).sort().join()]));

function checkCards(state: SnapState) {
  const hidden = state.buried.concat(...state.players.map(({ down }) => down));
  const all = hidden.concat(state.pile, state.pool, ...state.players.map(({ up }) => up));
  if (all.sort().join() !== WHOLE.get(state.options.deck)) throw new Error(`Cards: ${all}`);
  const seen = JSON.stringify(snap.view(state, null));
  const strings = new Set(seen.split('"'));
  if (hidden.some((card) => strings.has(card))) throw new Error(`A hidden card in ${seen}`);
}

function expectLogToTell(state: SnapState, log: readonly SnapEntry[]) {
  expect(snap.replay(state.options, state.players.length, JSON.parse(JSON.stringify(log)))).toStrictEqual(
    state,
  );
  expect(state.players).toMatchObject(figuresOf(log, state.players.length));
}

/** Any action at any moment, allowed or not. Seat 0 is quick, so that a game with no time limit has a drift. */
function playAtRandom(options: SnapOptions, players: number, seed: number) {
  const random = seededRandom(seed);
  const start = snap.start(options, players, random);
  let { state } = start;
  let json = JSON.stringify(state);
  const log = [...start.entries];
  for (let at = 0; !snap.winners(state); at += 1000) {
    if (at > 50_000_000) throw new Error('The game does not end');
    const seat = random.int(players);
    const calls = range(players)
      .filter(() => random.int(8) > 0)
      .map((seat) => ({
        seat,
        call: random.int(4) ? ('snap' as const) : ('pool' as const),
        at: at + random.int(seat ? 300 : 60),
      }));
    const roll = random.int(1000);
    const action: SnapAction =
      roll < 1
        ? { type: 'leave', seat, at }
        : roll < 5
          ? { type: 'pause', at, ...(roll < 3 ? { cause: 'restart' } : { cause: 'asked', seat }) }
          : roll < 10
            ? { type: 'no-race' }
            : roll < 30
              ? { type: 'false-call', seat, call: 'snap', at, flip: state.flips }
              : roll < 100
                ? { type: 'take-back' }
                : state.paused
                  ? { type: 'resume', at }
                  : state.match && roll < 700
                    ? { type: 'race', calls, shownAt: at, at }
                    : state.unlogged && roll > 950
                      ? { type: 'shown', at }
                      : { type: 'flip', at };
    const step = snap.apply(state, action, random);
    if (JSON.stringify(state) !== json) throw new Error(`${action.type} changed the old state`);
    if ('refused' in step) continue;
    json = JSON.stringify(step.state);
    state = JSON.parse(json) as SnapState;
    log.push(...step.entries);
    checkCards(state);
  }
  return { state, log };
}

describe.each(GAMES)('%s for %i', (variant, players) => {
  test('the rules end, keep every card, hide the face-down ones, and replay from the log', () => {
    fc.assert(
      fc.property(fc.nat(), fc.constantFrom(...DECKS), fc.constantFrom(0, 2), (seed, deck, minutes) => {
        const { state, log } = playAtRandom({ ...SNAP_DEFAULTS, variant, deck, minutes }, players, seed);
        expect(state.result!.winners.length).toBeGreaterThan(0);
        expectLogToTell(state, log);
      }),
      { seed: players, numRuns: 5 },
    );
  });

  test('a table ends, shows every flip and replays, through any presses, delays and mishaps', () => {
    fc.assert(
      fc.property(fc.nat(), fc.constantFrom(...FLIPS), (seed, flip) => {
        const seats = range(players).map((seat) => (seat === 2 ? ('easy' as const) : { name: 'Ana' }));
        const rig = new Rig({ variant, players: seats, seed, flip, deck: 'short', minutes: 3 });
        const random = seededRandom(seed);
        const sometimes = (oneIn: number, run: () => void) => {
          if (random.int(oneIn) === 0) rig.clock.after(random.int(3000), run);
        };
        rig.onFrame = ({ view }) => {
          rig.line = { up: random.int(400), down: random.int(400), exact: random.int(2) === 0 };
          for (const seat of range(players)) {
            const call = view.rightCalls[random.int(2)] ?? (random.int(5) ? 'snap' : 'pool');
            if (random.int(view.rightCalls.length > 0 ? 2 : 40) === 0)
              rig.press(seat, random.int(3200), { call, delay: random.int(600) });
          }
          sometimes(2, () => rig.table.flip(`user ${view.nextFlipper}`));
          sometimes(300, () => rig.table.leave(`user ${random.int(players)}`));
          sometimes(100, () => (rig.connectedAt = rig.clock.now() + random.int(5000)));
          sometimes(20, () => rig.table.pause(`user ${random.int(players)}`));
          sometimes(60, () => rig.table.reading(`user ${random.int(players)}`, rig.clock.now()));
          if (view.paused)
            rig.clock.after(1000, () => range(players).forEach((seat) => rig.table.resume(`user ${seat}`)));
          else if (random.int(200) === 0) rig.restart();
        };
        rig.until(() => rig.isOver);
        rig.onFrame = () => {};
        rig.clock.advance(20_000);
        expect(rig.clock.pendingTimers).toBe(0);
        expect(rig.table.record.ending!.reason).not.toBe('fault');
        expect(rig.entries('resume').length).toBeGreaterThanOrEqual(rig.entries('pause').length - 1);
        expect(rig.flips).toHaveLength(rig.entries('flip').length);
        expectLogToTell(rig.table.record.state!, rig.log);
      }),
      { seed: players, numRuns: 6 },
    );
  });
});

test('a log that was tampered with does not replay', () => {
  const { state, log } = playAtRandom(SNAP_DEFAULTS, 3, 1);
  const without = (type: string) => log.filter((entry) => entry !== log.find((first) => first.type === type));
  for (const type of ['deal', 'flip', 'race', 'shuffle'])
    expect(() => snap.replay(state.options, 3, without(type))).toThrow();
});

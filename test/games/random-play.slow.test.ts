import { describe, expect, onTestFinished, test } from 'vitest';
import { GAMES } from '../../src/games/index.js';
import { SECOND } from '../../src/lib/clock.js';
import { range } from '../../src/lib/lists.js';
import { seededRandom } from '../../src/lib/random.js';
import { buttonsOf, menusOf, optionsOf } from '../../src/local-discord/message-parts.js';
import { openStore } from '../../src/store/store.js';
import { optionsIn } from '../../src/tables/options.js';
import { setBox } from '../support/box.js';
import { checkStore } from '../support/invariants.js';
import { openWorld } from '../support/open-world.js';
import { dump, importText, exportOf } from '../support/sample-games.js';
import { scratch } from '../support/scratch.js';
import { higher } from './higher/index.js';
import { randomBox } from './snarkas/rules/boxes.js';

const games = [...GAMES, higher];
const MOST_STEPS = 20_000;

describe.each(games)('random play of $kind', ({ kind, seating, options, rules, presses = {} }) => {
  const usual = [seating.min, seating.max].map((seats) => ({ seats, seed: seats, box: 'the usual' }));
  const ownBoxes = range(kind === 'snarkas' ? 6 : 0).map((it) => ({
    seats: 2 + (it % 3),
    seed: 10 + it,
    box: 'a random',
  }));

  test.each([...usual, ...ownBoxes])(
    'with $seats seats and $box box ends, replays, scores as a recount does, and survives an export',
    async ({ seats, seed, box }) => {
      const random = seededRandom(seed);
      const pick = <T>(items: readonly T[]) => items[random.int(items.length)]!;
      const world = await openWorld({ games, seed });
      const gems = box === 'a random' ? randomBox(random) : undefined;
      if (gems) setBox(world, gems);
      const people = world.people(...range(seats).map((seat) => `Player ${seat}`));
      // The early choices make the short games.
      const given = optionsIn(options).flatMap(([name, { choices }]) =>
        choices.length > 0 ? `${name}:${pick(choices.slice(0, 2))}` : [],
      );
      const opened = await world.startGame(people, `/${kind} start ${given.join(' ')}`, world.channel);

      for (let step = 0; step < MOST_STEPS && !world.game(opened).ending; step++) {
        const member = people.find((it) => world.handInTurn(it)) ?? pick(people);
        const hand = world.handInTurn(member);
        const table = world.table();
        const own = buttonsOf(table).filter(({ custom_id = '' }) => custom_id.split(':')[0]! in presses);
        if (hand && menusOf(hand).length > 0) await world.choose(member, hand, pick(optionsOf(hand)).value);
        else if (own.length > 0 && random.int(3) === 0) await world.press(member, pick(own).label!, table);
        else await world.advance(SECOND);
      }

      const record = world.game(opened);
      expect(record.status).toBe('finished');
      expect((record.options as { gems?: object }).gems).toEqual(gems);
      // Random presses may be no right calls, and a game in which too few took part has no winner.
      expect(rules.winners(record.state!)?.length).toBeGreaterThan(0);
      expect(record.winners).toEqual(
        record.verdict!.why === 'called-off' ? [] : rules.winners(record.state!),
      );
      expect(record.ending!.standings.flatMap((side) => side.seats).sort()).toEqual(range(seats));
      checkStore(world.store);
      const copy = openStore(`${scratch()}/copy.db`, world.modules);
      onTestFinished(() => copy.close());
      importText(copy, exportOf(world.store));
      expect(dump(copy)).toEqual(dump(world.store));
    },
  );
});

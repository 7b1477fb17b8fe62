import { expect, test } from 'vitest';
import { snarkasModule } from '../../../src/games/snarkas/index.js';
import type { SnarkasRecord } from '../../../src/games/snarkas/table/snarkas-table.js';
import { MINUTE } from '../../../src/lib/clock.js';
import { textOf } from '../../../src/local-discord/message-parts.js';
import { READER } from '../../support/english.js';
import { openWorld } from '../../support/open-world.js';
import { SnarkasGame } from '../../support/snarkas.js';

test('a new round’s hand carries the last round’s score, until its owner has played', async () => {
  const world = await openWorld();
  const game = await SnarkasGame.start(world, world.people('Ana', 'Ben'), 'goal:150');
  await game.skip((state) => state.rounds.length === 1);
  const { member } = game.turn!;
  const { gems, total, cardCount, onCards } = game.state.rounds[0]!.scores[game.state.turn]!;
  expect(textOf(game.handOf(member)!)).toContain(
    `ROUND 1 SCORE\n-# **You: +${gems}💎** · ${cardCount} cards carrying ${onCards}💎`,
  );
  await game.play((plays) => plays.at(-1)!);
  expect(textOf(game.handOf(member)!)).not.toContain('ROUND 1');
  expect(textOf(game.handOf(member)!)).toContain(`**You**: **${total}💎**`);
});

test('a play made after time ran out is the computer’s: in the hand, on the table and in the replay', async () => {
  const world = await openWorld();
  const [ana, ben] = world.people('Ana', 'Ben');
  const game = await SnarkasGame.start(world, [ana, ben]);
  await game.rig(['3', '7', '4', '6'], ['10*', 'Z', '7', '1', 'A', '9'], ['5', '5', '8', '2', 'J', '9']);
  await world.advance(2 * MINUTE, () => game.plays.length === 1);
  expect(textOf(game.handOf(ana)!)).toMatch(/The computer collected .* for you[^]*Miss your next turn too/);
  expect(textOf(game.handOf(ben)!)).not.toContain('Miss your next');
  await world.restart();
  await world.advance(1000);
  expect(textOf(world.table())).toMatch(/The computer collected .* for Ana/);
  await game.play();
  await game.play();
  expect(textOf(game.handOf(ana)!)).not.toContain('computer');

  const step = (at: number): string =>
    textOf(
      snarkasModule.views.replay(
        { ...(game.record as SnarkasRecord), buttons: [] },
        world.store.games.log(game.id),
        at,
        READER,
      ) as never,
    );
  expect([1, 2, 3].map((at) => /The computer .* for Ana/.test(step(at)))).toEqual([true, false, false]);
});

test('the rules tell the setting and the tips', () => {
  const options = { goal: 50, must_capture: false, turn_seconds: 60 };
  const book = JSON.stringify(snarkasModule.views.rules(options, null, READER).pages);
  expect(book).toMatch(
    /Hold a match back.*Great Sneezle Upheaval.*empty Flop, think ahead.*ZAP while hands are full/,
  );
});

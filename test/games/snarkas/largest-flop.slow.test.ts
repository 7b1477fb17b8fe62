import { expect, test } from 'vitest';
import { snarkas } from '../../../src/games/snarkas/rules/game.js';
import { formatPlay, legalPlays } from '../../../src/games/snarkas/rules/plays.js';
import type { SnarkasRecord } from '../../../src/games/snarkas/table/snarkas-table.js';
import { buttonsOf, optionsOf } from '../../../src/local-discord/message-parts.js';
import { openWorld } from '../../support/open-world.js';
import { SnarkasGame } from '../../support/snarkas.js';
import { layingRound } from './rules/positions.js';

test.each([false, true])(
  'every Flop up to 48 cards fits Discord, with every play on offer (card faces: %s)',
  async (cardFaces) => {
    const world = await openWorld({ cardFaces });
    const people = world.people('*'.repeat(32), '_'.repeat(32));
    const game = await SnarkasGame.start(world, people);
    const states = layingRound(2);
    world.store.games.save({ ...(game.record as SnarkasRecord), state: states[0]! }, [], []);
    await world.restart();
    for (const member of people) await world.run(member, '/snarkas hand');

    let mostPlays = 0;
    for (const state of states) {
      expect(game.state.flop).toEqual(state.flop);
      const { member, hand } = game.turn!;
      const offered = optionsOf(hand).map(({ value }) => value);
      while (buttonsOf(hand).some(({ label, disabled }) => label === 'Next' && !disabled)) {
        await world.press(member, 'Next', hand);
        offered.push(...optionsOf(hand).map(({ value }) => value));
      }
      const plays = legalPlays(snarkas.view(state, state.turn));
      expect(offered).toEqual(plays.map((play) => (play.card === 'Z' ? 'Z' : formatPlay(play))));
      mostPlays = Math.max(mostPlays, plays.length);
      const card = state.hands[state.turn]![0]!;
      while (!optionsOf(hand).some(({ value }) => value === card))
        await world.press(member, 'Previous', hand);
      await world.choose(member, hand, card);
    }

    expect(mostPlays).toBeGreaterThan(25);
    expect(game.state.sides[0]!.collected).toHaveLength(49);
  },
);

import { expect, test } from 'vitest';
import type { Card } from '../../../src/games/snarkas/rules/cards.js';
import { SnarkasGame } from '../../support/snarkas.js';
import { World } from '../../support/world.js';

const ANA: Card[] = ['1', '3', '7', '9', 'A', 'Z'];

/** Everybody lays two cards, while Ana and a spectator try every door. Returns all that each was sent. */
async function sentWith(others: Card[][]) {
  const world = await World.start({ record: true });
  try {
    const players = world.people('Ana', 'Ben', 'Cy', 'Di');
    const [spectator] = world.people('Eve');
    const game = await SnarkasGame.start(world, players);
    await game.rig(['4', '4', '6', '6'], ANA, ...others);
    for (const card of ['1', '2', '5', '8', '3', '2', '5', '8']) {
      for (const snoop of [players[0], spectator]) {
        const turn = `${game.id}:${game.state.turnNumber}`;
        for (const id of [`hand:${game.id}`, `hint:${turn}`, `hand-page:${turn}:0`, `replay:${game.id}`])
          await world.settled(world.discord.forge(snoop, world.table(), id));
        // A refusal must not tell whether the player in turn holds the card.
        await world.settled(world.discord.forge(snoop, world.table(), `play:${turn}`, { values: ['J'] }));
      }
      await game.play(() => card);
    }
    for (const line of ['/snarkas hand', '/snarkas rules', '/replay', '/gems', '/snarkas stop'])
      for (const snoop of [spectator, players[0]]) await world.run(snoop, line);
    return [...players, spectator].map((member) =>
      world.discord
        .everSentTo(member)
        .map(({ content, components, attachments }) => JSON.stringify([content, components, attachments]))
        .sort(),
    );
  } finally {
    await world.close();
  }
}

test("nothing sent to a player or a spectator depends on the others' cards or on the stock", async () => {
  const first = await sentWith([
    ['2', '2', 'J', 'J', '10*', '9'],
    ['5', '5', 'Z', 'Z', '7', '7'],
    ['8', '8', 'A', 'A', '10', '10'],
  ]);
  const second = await sentWith([
    ['2', '2', '1', '1', '4', '6'],
    ['5', '5', '3', '3', 'J', '2*'],
    ['8', '8', '8', '5', '9', 'Z'],
  ]);
  expect(first[0]!.length).toBeGreaterThan(50);
  expect(second[0]).toEqual(first[0]);
  expect(second[4]).toEqual(first[4]);
  for (const seat of [1, 2, 3]) expect(second[seat]).not.toEqual(first[seat]);
});

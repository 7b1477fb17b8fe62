// Open games from two lives of one database, which an import brings together.
import { expect, test } from 'vitest';
import { SECOND } from '../../src/lib/clock.js';
import { textOf } from '../../src/local-discord/message-parts.js';
import { idFor } from '../support/controls.js';
import { Host } from '../support/host.js';
import { checkMatches, checkStore } from '../support/invariants.js';
import { openWorld } from '../support/open-world.js';
import { SnarkasGame } from '../support/snarkas.js';
import { Cup } from '../support/tournament.js';

async function twoLives() {
  const world = await openWorld({ rateLimits: false });
  const host = new Host(world);
  /** Lives through `first`, goes back, lives through `second`, and imports the first. */
  async function merged<T>(first: () => Promise<T>, second: () => Promise<T>): Promise<[T, T, string]> {
    const backup = host.backup();
    const [one, file] = [await first(), host.export()];
    await host.restore(backup);
    const [other, said] = [await second(), await host.import(file)];
    checkStore(world.store);
    return [one, other, said];
  }
  return { world, merged, people: world.people('Ana', 'Ben', 'Cy', 'Di') };
}

test('of two games that seat somebody in one channel the later goes on, and the other ends with no result', async () => {
  const { world, merged, people } = await twoLives();
  const [ana, ben, cy] = people;
  const [earlier, later, said] = await merged(
    () => SnarkasGame.start(world, [ana, ben], 'turn_seconds:600'),
    () => SnarkasGame.start(world, [ana, cy]),
  );
  expect(said).toContain(`another has their seat or table: ${earlier.id}`);
  expect(world.game(earlier)).toMatchObject({ status: 'stopped', verdict: { unrated: 'no-result' } });
  expect(world.game(later).status).toBe('playing');
  await world.advance(10 * SECOND);
  expect(world.sees(null).map(textOf).join()).toContain('Nobody was playing any more');
});

test('a channel is left with one table of Snap, and a game that has begun stays before a later lobby', async () => {
  const { world, merged, people } = await twoLives();
  const [ana, ben, cy] = people;
  const [game, lobby] = await merged(
    () => world.startGame([ana, ben], '/snap start', world.channel),
    () => world.run(cy, '/snap start'),
  );
  expect([world.game(game).status, world.game(lobby).status]).toEqual(['playing', 'stopped']);
});

test('games that are in nobody’s way both go on', async () => {
  const { world, merged, people } = await twoLives();
  const [one, other] = await merged(
    () => SnarkasGame.start(world, people.slice(0, 2)),
    () => SnarkasGame.start(world, people.slice(2)),
  );
  expect([world.game(one).status, world.game(other).status]).toEqual(['playing', 'playing']);
});

test('a slow game and a game against the computer go on beside a live one', async () => {
  const { world, merged, people } = await twoLives();
  const [ana, ben, cy] = people;
  const [earlier, later] = await merged<{ id: string }[]>(
    async () => [
      await SnarkasGame.start(world, [ana, ben], 'turn_hours:72'),
      await world.run(ana, '/snarkas start computer:easy'),
    ],
    async () => [await SnarkasGame.start(world, [ana, cy])],
  );
  expect([...earlier, ...later].map((it) => world.game(it).status)).toEqual([
    'playing',
    'playing',
    'playing',
  ]);
});

test('of a match’s two games the one that the tournament waits for goes on, though it is the earlier', async () => {
  const { world, merged, people } = await twoLives();
  const cup = await Cup.start(world, people);
  const [first, second] = cup.called;
  const ready = [first!.call, second!.call].map((call) => ({ ...call }));
  const deal = async (tables: number[]) => {
    for (const table of tables)
      for (const member of cup.called[table]!.people) {
        const { call } = [first!, second!][table]!;
        await world.settled(world.discord.forge(member, call, idFor(ready[table]!, 'cup-ready')!));
      }
    return { id: cup.called[0]!.gameId! };
  };
  // The first life gets further, so its copy of the tournament is taken.
  const [earlier, later] = await merged(
    () => deal([0, 1]),
    () => deal([0]),
  );
  expect(cup.called[0]!.gameId).toBe(earlier.id);
  expect([world.game(earlier).status, world.game(later).status]).toEqual(['playing', 'stopped']);
  checkMatches(world.store);
});

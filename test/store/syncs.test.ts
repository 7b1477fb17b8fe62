import { expect, test, vi } from 'vitest';
import { Syncs } from '../../src/store/database/syncs.js';
import { openWorld } from '../support/open-world.js';
import { SnarkasGame } from '../support/snarkas.js';

function slowDisk() {
  const waits: (() => void)[] = [];
  return { waits, syncs: new Syncs(() => new Promise((resolve) => waits.push(resolve))) };
}

test('a write during a sync waits for the next one, which it shares', async () => {
  const { waits, syncs } = slowDisk();
  const turn = () => new Promise(setImmediate);
  syncs.wrote(['a']);
  await turn();
  syncs.wrote(['a', 'b']);
  syncs.wrote(['c']);
  for (const stillWaiting of [['a', 'b', 'c'], []]) {
    waits.at(-1)!();
    await turn();
    expect(['a', 'b', 'c'].filter((it) => syncs.awaitedBy(it))).toEqual(stillWaiting);
  }
  expect(waits).toHaveLength(2);
});

test('gems are not shown until they are on the disk, while other servers are answered', async () => {
  const world = await openWorld();
  const { discord } = world;
  const [ana, ben] = world.people('Ana', 'Ben');
  const game = await SnarkasGame.start(world, [ana, ben]);
  await game.skip((state) => state.turnNumber === 47);
  const { waits, syncs } = slowDisk();
  world.store.sql.syncs = syncs;
  const elsewhere = discord.addChannel(discord.addGuild());
  const shown: string[] = [];
  discord.on('message', ({ channel }) => void shown.push(channel.id));

  const lastPlay = game.play();
  await vi.waitUntil(() => waits.length > 0, { timeout: 20_000, interval: 5 });
  discord.run(ana, discord.addChannel(world.guild), '/gems');
  await discord.run(discord.addMember(elsewhere.guild, 'Cy'), elsewhere, '/help').done;
  expect([waits.length, shown]).toEqual([1, [elsewhere.id]]);
  waits[0]!();
  await lastPlay;
  expect(shown).toContain(world.channel.id);
});

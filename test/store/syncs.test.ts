import { expect, test, vi } from 'vitest';
import { SECOND } from '../../src/lib/clock.js';
import { optionsOf, textOf } from '../../src/local-discord/message-parts.js';
import { ANYWHERE, onlyGame, Syncs } from '../../src/store/database/syncs.js';
import { DAILY_DEAL } from '../support/defaults.js';
import { openWorld } from '../support/open-world.js';
import { waitUntil } from '../support/patience.js';
import { SnapGame } from '../support/snap.js';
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

test('a play is not shown until it is on the disk, while other servers are answered', async () => {
  const world = await openWorld();
  const { discord } = world;
  const [ana, ben] = world.people('Ana', 'Ben');
  const game = await SnarkasGame.start(world, [ana, ben]);
  const { waits, syncs } = slowDisk();
  world.store.sql.syncs = syncs;
  const elsewhere = discord.addChannel(discord.addGuild());
  const shown: string[] = [];
  discord.on('message', ({ channel }) => void shown.push(channel.id));

  const playing = game.play();
  await waitUntil(() => waits.length > 0);
  discord.run(ana, discord.addChannel(world.guild), '/gems');
  await discord.run(discord.addMember(elsewhere.guild, 'Cy'), elsewhere, '/help').done;
  expect([waits.length, shown]).toEqual([1, [elsewhere.id]]);
  waits[0]!();
  await playing;
  expect(shown).toContain(world.channel.id);
});

test('nobody is told that a setting is changed until it is on the disk', async () => {
  const world = await openWorld();
  const [ana] = world.people('Ana');
  const { waits, syncs } = slowDisk();
  await world.run(ana, '/gems');
  world.store.sql.syncs = syncs;
  const awaitedBy = vi.spyOn(syncs, 'awaitedBy');
  world.store.settings.change(world.guild.id, { alwaysThread: true });
  const asked = world.discord.run(ana, world.channel, '/gems');
  await waitUntil(() => awaitedBy.mock.results.some(({ value }) => value));
  expect(asked.state).not.toBe('answered');
  waits[0]!();
  await asked.done;
  expect(asked.state).toBe('answered');
});

test('nor is a play in the daily deal shown', async () => {
  const world = await openWorld({ dailyDeal: DAILY_DEAL });
  const [ana] = world.people('Ana');
  const { message } = await world.run(ana, '/daily');
  await world.press(ana, 'Play', message);
  const { waits, syncs } = slowDisk();
  world.store.sql.syncs = syncs;
  const [awaitedBy, before] = [vi.spyOn(syncs, 'awaitedBy'), textOf(message)];
  world.discord.choose(ana, message, optionsOf(message)[0]!.value);
  await waitUntil(() => awaitedBy.mock.results.some(({ value }) => value));
  expect(textOf(message)).toBe(before);
  world.store.sql.syncs = null;
  waits[0]!();
  await world.settle();
  expect(textOf(message)).not.toBe(before);
});

test('Snap’s flips wait for no disk, whatever else is being synced', async () => {
  const world = await openWorld();
  const game = await SnapGame.start(world, world.people('Ana', 'Ben'));
  const { waits, syncs } = slowDisk();
  world.store.sql.syncs = syncs;
  syncs.wrote([ANYWHERE, world.guild.id, world.channel.id]);
  while (game.flips.length < 2) await world.advance(SECOND / 2);
  expect([waits.length, syncs.awaitedBy(onlyGame(game.id))]).toEqual([1, undefined]);
  world.store.sql.syncs = null;
});

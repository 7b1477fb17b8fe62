// Sockets run on real time, so these wait for it.
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { SECOND } from '../../src/lib/clock.js';
import { optionsOf } from '../../src/local-discord/message-parts.js';
import { Relay, type Death } from '../support/network/relay.js';
import { openWorld } from '../support/open-world.js';
import { SnarkasGame } from '../support/snarkas.js';

const DEATHS: Death[] = ['closed', 'reset', 'silent'];

async function behindRelay() {
  const world = await openWorld();
  const relay = await Relay.start(world.discord.port);
  onTestFinished(() => relay.close());
  vi.spyOn(world.discord, 'apiUrl', 'get').mockReturnValue(relay.apiUrl);
  await world.restart();
  const game = await SnarkasGame.start(world, world.people('Ana', 'Ben'));
  await game.play();
  await world.advance(3 * SECOND);
  return { world, relay, game };
}

test('a play at a human pace opens no connection', async () => {
  const { relay, game } = await behindRelay();
  const { opened } = relay;
  await sleep(5.5 * SECOND);
  await game.play();
  game.expectShown();
  expect(relay.opened).toBe(opened);
});

test.each(DEATHS)('a play on connections that are %s is answered once, and shown', async (death) => {
  const { world, relay, game } = await behindRelay();
  const { member, hand } = game.turn!;
  const { traffic } = world.discord;
  const callbacks = () =>
    traffic.byRoute['POST /interactions/{interaction_id}/{interaction_token}/callback']!;
  const [before, shown] = [callbacks(), world.sees(member).length];
  relay.kill(death);
  const play = world.discord.choose(member, hand, optionsOf(hand)[0]!.value);
  // Discord's three seconds, on the real clock.
  await vi.waitUntil(() => play.state === 'answered', 3 * SECOND);
  await world.advance(SECOND);
  game.expectShown();
  expect([callbacks() - before, world.sees(member).length, game.plays.length]).toEqual([1, shown, 2]);
});

test.each(DEATHS)('a ping on a connection that is %s is posted once', async (death) => {
  const { world, relay, game } = await behindRelay();
  relay.kill(death);
  await world.advance(14 * SECOND);
  expect(world.sees(null).filter(({ pinged }) => pinged.includes(game.turn!.member.id))).toHaveLength(1);
});

test('an answer that is taken, but whose reply never comes, makes one table', async () => {
  const { world, relay } = await behindRelay();
  const channel = world.discord.addChannel(world.guild);
  world.discord.fault = () => ((world.discord.fault = undefined), void relay.kill('silent'));
  const opened = await world.run(world.people('Cy')[0], '/snarkas start', channel);
  await world.advance(5 * SECOND);
  expect(world.discord.traffic.byStatus[400]).toBe(1);
  expect(world.sees(null, channel)).toEqual([opened.message]);
  expect(world.game(opened).status).toBe('lobby');
});

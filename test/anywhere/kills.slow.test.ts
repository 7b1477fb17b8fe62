import { describe, expect, test } from 'vitest';
import { MINUTE, SECOND } from '../../src/lib/clock.js';
import type { Channel, Member, Message } from '../../src/local-discord/model.js';
import { gather, PLACES } from '../support/places.js';
import { SnarkasGame } from '../support/snarkas.js';
import type { World } from '../support/world.js';
import { openWorldOnTokens } from './on-tokens.js';

async function killAndStart(world: World): Promise<void> {
  await world.killBot();
  await world.startBot();
  await world.advance(10 * SECOND);
}

function pingOf(world: World, { id }: Member, channel: Channel): Message | undefined {
  return world.sees(null, channel).find(({ pinged }) => pinged.includes(id));
}

describe.each(PLACES)('in a %s, a bot that was killed', (place) => {
  test('does not delete a reminder again', async () => {
    const { world } = await openWorldOnTokens();
    const { channel, people } = gather(world.discord, place, 'Ana', 'Ben');
    const game = await SnarkasGame.start(world, people, '', channel);
    const { member } = game.turn!;
    await world.advance(MINUTE, () => pingOf(world, member, channel));
    const ping = pingOf(world, member, channel);
    await game.play();
    expect(ping?.deleted).toBe(true);
    await killAndStart(world);
  });

  test('does not delete an invitation again', async () => {
    const { world } = await openWorldOnTokens();
    const { channel, people } = gather(world.discord, place, 'Ana', 'Ben');
    const [ana, ben] = people;
    const { message } = await world.run(ana, `/snap start opponent:${ben.id}`, channel);
    const ping = pingOf(world, ben, channel);
    await world.press(ben, 'Accept', message);
    expect(ping?.deleted).toBe(true);
    await killAndStart(world);
  });

  test('does not edit a table that it had found deleted', async () => {
    const { world, mostFollowUps } = await openWorldOnTokens();
    const { channel, people } = gather(world.discord, place, 'Ana');
    await world.run(people[0], '/snarkas start computer:easy', channel);
    for (let table; (table = world.withButton(null, 'Rules', channel));) {
      world.discord.deleteMessage(table);
      await killAndStart(world);
      expect(world.discord.traffic.refused.splice(0)).toMatchObject([{ code: 10008 }]);
    }
    // So no new copy has taken the last one's place.
    expect(mostFollowUps()).toBe(5);
    await killAndStart(world);
  });
});

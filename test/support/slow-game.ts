import { SECOND } from '../../src/lib/clock.js';
import { optionsOf } from '../../src/local-discord/message-parts.js';
import type { Channel, Member, Message } from '../../src/local-discord/model.js';
import { SnarkasGame } from './snarkas.js';
import type { World } from './world.js';

export const stamp = (time: number): string => `<t:${Math.floor(time / SECOND)}:R>`;

/** Ana and Ben at a slow table, and every ping that was ever sent. */
export class SlowGame extends SnarkasGame {
  readonly pings: Message[] = [];

  static async open(world: World, line: string, channel: Channel = world.channel): Promise<SlowGame> {
    const people = world.people('Ana', 'Ben');
    const game = new SlowGame(world, (await world.startGame(people, line, channel)).id, people, channel);
    await world.advance(10 * SECOND);
    game.pings.push(...world.sees(null, channel).filter(({ pinged }) => pinged.length > 0));
    world.discord.on('message', (message, change) => {
      if (change === 'created' && message.pinged.length > 0) game.pings.push(message);
    });
    return game;
  }

  get deadline(): number {
    return this.record.wait!.deadline;
  }

  get awaited(): Member {
    return this.people[this.state.turn]!;
  }
}

export async function answerPing(world: World, game: SlowGame): Promise<void> {
  const { awaited } = game;
  const hand = (await world.press(awaited, 'My hand', game.pings.at(-1)!)).message;
  await world.choose(awaited, hand, optionsOf(hand)[0]!.value);
  await world.advance(10 * SECOND);
}

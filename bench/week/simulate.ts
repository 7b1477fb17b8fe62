// One server's week, from the moment that it adds the bot.
import { DAY, SECOND } from '../../src/lib/clock.js';
import { at } from '../../src/lib/lists.js';
import { seededRandom } from '../../src/lib/random.js';
import type { Message } from '../../src/local-discord/model.js';
import type { World } from '../../test/support/world.js';
import { figuresOf, type Figures } from './figures.js';
import { FRIENDS, LOOK, looksOf } from './looks.js';
import { Newcomer } from './newcomer.js';

export interface Setting {
  readonly name: string;
  /** What the first member types when no button offers a game. */
  readonly command?: string;
}

/** Between two things that a member does. */
const PAUSE = { least: 3 * SECOND, spread: 6 * SECOND };

export async function simulate(
  build: typeof World,
  { command }: Setting,
  seed: number,
  days: number,
): Promise<Figures[]> {
  const world = await build.start({ seed });
  try {
    const { clock, discord, guild, store } = world;
    const end = clock.now() + days * DAY;
    const friends = FRIENDS.map(({ name, zone }, index) => {
      const random = seededRandom(seed * FRIENDS.length + index);
      // Drawn first, so that they look at the same times whatever the build does.
      const looks = looksOf(zone, clock.now(), end, random);
      const newcomer = new Newcomer(
        world,
        discord.addMember(guild, name),
        random,
        index === 0 ? command : undefined,
      );
      return { random, looks, newcomer, leavesAt: 0, actsAt: Infinity };
    });
    const nextAt = ({ looks, actsAt }: (typeof friends)[number]): number =>
      Math.min(actsAt, looks[0] ?? Infinity);

    const pings: Message[] = [];
    const interactionIds: string[] = [];
    discord.on('settled', ({ id }) => interactionIds.push(id));
    discord.on('message', (message, change) => {
      if (change !== 'created' || message.pinged.length === 0) return;
      pings.push({ ...message });
      for (const { newcomer } of friends)
        if (message.pinged.includes(newcomer.member.id)) newcomer.unreadPings.push(message);
    });

    await addBot(world);
    while (clock.now() < end) {
      const friend = at(
        friends.toSorted((a, b) => nextAt(a) - nextAt(b)),
        0,
      );
      const due = Math.min(end, nextAt(friend));
      while (clock.step(due)) await world.settle();
      const now = clock.now();
      if (now >= end) break;
      if ((friend.looks[0] ?? Infinity) <= now) {
        friend.looks.shift();
        friend.newcomer.lookIn();
        friend.leavesAt = now + LOOK;
      }
      if (friend.newcomer.act()) await world.settle();
      const again = now + PAUSE.least + friend.random.int(PAUSE.spread);
      friend.actsAt = again < friend.leavesAt ? again : Infinity;
    }

    if (world.errors.length > 0)
      throw new Error(`The bot logged an error: ${JSON.stringify(world.errors[0])}`);
    const games = interactionIds
      .flatMap((id) => store.games.find(id) ?? [])
      .map((record) => ({ record, log: store.games.log(record.id) }));
    return friends.map(({ newcomer }) => figuresOf(newcomer.member, games, pings));
  } finally {
    await world.close();
  }
}

async function addBot(world: World): Promise<void> {
  const { discord, guild } = world;
  await world.advance(SECOND);
  discord.removeBot(guild);
  discord.addBot(guild);
  // A command is answered only after the events that came before it. Nobody else sees this one's answer.
  await world.run(world.people('Onlooker')[0], '/help');
}

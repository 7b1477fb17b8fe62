import { HOUR } from '../../../src/lib/clock.js';
import type { Member } from '../../../src/local-discord/model.js';
import { openWorld } from '../../support/open-world.js';
import { Cup } from '../../support/tournament.js';
import type { World } from '../../support/world.js';

export async function signUp(people: number, hours: number) {
  const world = await openWorld();
  const at = world.clock.now() + hours * HOUR;
  const cup = await Cup.signUp(world, people, `starts_in_hours:${hours}`);
  const until = (time: number) => world.advance(time - world.clock.now());
  return { world, cup, at, until, pings: watchPings(world) };
}

/** Whom each of the bot's messages has notified, deleted ones included. */
export function watchPings({ discord }: World): (readonly string[])[] {
  const pings: (readonly string[])[] = [];
  discord.on(
    'message',
    ({ pinged }, change) => change === 'created' && pinged.length > 0 && pings.push(pinged),
  );
  return pings;
}

export const idsOf = (people: Member[]): string[] => people.map(({ id }) => id);

import { optionsOf, textOf } from '../../../src/local-discord/message-parts.js';
import type { Member, Message } from '../../../src/local-discord/model.js';
import { idFor, usableIdsOn } from '../../support/controls.js';
import type { World } from '../../support/world.js';

/** Two ways through DAILY_DEAL, as places on the menu. */
export const WASTED_ZAP = [0, 1, 0, 1, 1, 0, 0, 1, 3, 3, 0, 0, 4, 2, 0, 0, 0, 0, 4, 0, 0, 0, 0, 0];
export const EARLY_JOLT = [0, 0, 0, 2, 0, 0, 0, 3, 0, 2, 0, 0, 0, 2, 0, 1, 0, 0, 3, 0, 0, 1, 0, 0];

export async function reviewDaily(world: World, member: Member, places: readonly number[]): Promise<Message> {
  const { message } = await world.run(member, '/daily');
  await world.press(member, idFor(message, 'daily')!, message);
  for (const place of places) await world.choose(member, message, optionsOf(message)[place]!.value);
  return (await world.press(member, idFor(message, 'review')!, message)).message;
}

/** Turns to the last page, and returns the text of each on the way. */
export async function readThrough(world: World, member: Member, review: Message): Promise<string[]> {
  const pages = [textOf(review)];
  while (usableIdsOn(review).some((id) => id.endsWith(':next'))) {
    await world.press(member, '▶', review);
    pages.push(textOf(review));
  }
  return pages;
}

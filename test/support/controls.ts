import { buttonsOf, menusOf } from '../../src/local-discord/message-parts.js';
import type { Member, Message } from '../../src/local-discord/model.js';
import type { World } from './world.js';

export function idsOn(message: Message): string[] {
  return [...buttonsOf(message), ...menusOf(message)].flatMap((it) => it.custom_id ?? []);
}

/** The `custom_id`s of the controls that aren't disabled. */
export function usableIdsOn(message: Message): string[] {
  return [...buttonsOf(message), ...menusOf(message)].flatMap((it) =>
    it.disabled ? [] : (it.custom_id ?? []),
  );
}

/** Finds a control by its handler, whatever language its label is in. */
export function idFor(message: Message, handler: string): string | undefined {
  return usableIdsOn(message).find((id) => `${id}:`.startsWith(`${handler}:`));
}

/**
 * What a walk through the screens takes for one control: its id without the numbers, and without a leaderboard's
 * choices, whose many combinations test/language/boards.slow.test.ts renders.
 */
export function kindOf(id: string): string {
  return id.replace(/\d+/g, '#').replace(/^(board:\w+):.*/, '$1');
}

/** Runs `leave` or `stop`, and says yes if it asks. Returns the answer. */
export async function concede(
  world: World,
  member: Member,
  line: string,
  channel = world.channel,
): Promise<Message> {
  const { message } = await world.run(member, line, channel);
  const yes = buttonsOf(message).find(({ label }) => label?.startsWith('Yes, '));
  if (yes) await world.press(member, yes.label!, message);
  return message;
}

/** The member's Options of a lobby. */
export async function optionsPageOf(world: World, member: Member, lobby: Message): Promise<Message> {
  return (await world.press(member, 'Options', lobby)).message;
}

/** The page on which a lobby's host chooses who may play. */
export async function guestPageOf(world: World, host: Member, lobby: Message): Promise<Message> {
  return (await world.press(host, 'Choose players', await optionsPageOf(world, host, lobby))).message;
}

/** Presses Next until the page has a control of that handler. */
export async function turnTo(handler: string, world: World, member: Member, page: Message): Promise<Message> {
  while (!idFor(page, handler)) await world.press(member, 'Next', page);
  return page;
}

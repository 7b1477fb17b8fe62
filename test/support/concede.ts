import { buttonsOf } from '../../src/local-discord/message-parts.js';
import type { Member, Message } from '../../src/local-discord/model.js';
import type { World } from './world.js';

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

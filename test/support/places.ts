import { conversationId } from '../../src/lib/club-ids.js';
import type { LocalDiscord } from '../../src/local-discord/local-discord.js';
import type { Channel, Conversation, Guild, Member } from '../../src/local-discord/model.js';

/** A conversation, or a server that has nothing of the application. */
export type Place = Conversation | 'strange-server';

export const PLACES: Place[] = ['group', 'strange-server'];

export function clubIdOf({ id, conversation }: Guild): string {
  return conversation ? conversationId(id) : id;
}

/** A place without the bot. Only the first of its people has added the application to their account. */
export function gather<Names extends string[]>(discord: LocalDiscord, place: Place, ...names: Names) {
  const channel: Channel =
    place === 'strange-server'
      ? discord.addChannel(discord.addStrangeGuild())
      : discord.addConversation(place);
  const people = names.map((name) => discord.addMember(channel.guild, name));
  if (people[0]) discord.install(people[0]);
  return { channel, clubId: clubIdOf(channel.guild), people: people as { [Index in keyof Names]: Member } };
}

/** What the monkey and the crash benchmark report on. */
export const PLACE_KINDS = ['server', 'conversation', 'strange-server'] as const;
export type PlaceKind = (typeof PLACE_KINDS)[number];

// The real Discord is still there when a bot restarts. The playground's stops with it, so it is kept in a file.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { DAY } from '../lib/clock.js';
import type { Emoji } from '../local-discord/emoji.js';
import type { LocalDiscord } from '../local-discord/local-discord.js';
import type { Attachment, Channel, Member, Message } from '../local-discord/model.js';
import { Journal, type Entry } from './journal.js';
import type { Places } from './places.js';

type Encoded<File> = Omit<File, 'data'> & { readonly data: string };

interface KeptThread {
  readonly id: string;
  readonly name: string;
  readonly parentId: string;
  readonly type?: Channel['type'];
  readonly memberIds?: readonly string[];
}

interface KeptPersona extends Pick<Member, 'id' | 'name' | 'locale'> {
  /** In the first place: the others have no roles. */
  readonly roleIds: readonly string[];
  readonly hasInstall?: boolean;
}

type KeptMessage = Omit<Message, 'channel' | 'author' | 'command' | 'repliesTo' | 'attachments'> & {
  readonly channelId: string;
  readonly authorId?: string;
  readonly command: { readonly name: string; readonly userId: string } | null;
  readonly attachments: readonly Encoded<Attachment>[];
};

/** Each has one of these. */
interface Kept {
  readonly member?: KeptPersona;
  /** One that has the bot. */
  readonly server?: { readonly id: string; readonly joinedAt: number };
  readonly thread?: KeptThread;
  readonly emoji?: Encoded<Emoji>;
  readonly message?: KeptMessage;
}

const fileFor = (database: string): string => `${database}.discord.jsonl`;

/** For when the database is gone: the old messages' buttons would lead nowhere. */
export function forgetPlaces(database: string): void {
  rmSync(fileFor(database), { force: true });
}

/**
 * Brings back the personas, installs, threads, emoji and public messages that were kept beside a database, and keeps
 * them from now on. A thread comes back if it is `inUse`, or was in the last day.
 */
export function keepPlaces(
  discord: LocalDiscord,
  places: Places,
  database: string,
  inUse: readonly string[],
): void {
  const journal = new Journal<Kept>(fileFor(database));
  const kept = journal.read();
  const all = <Kind extends keyof Kept>(kind: Kind): NonNullable<Kept[Kind]>[] =>
    kept.flatMap((it) => it[kind] ?? []);

  for (const persona of all('member')) bringBack(discord, places, persona);
  for (const { id, joinedAt } of all('server')) {
    const guild = discord.guilds.get(id);
    if (guild && !guild.hasBot) discord.addBot(guild, joinedAt);
  }
  const recent = all('message').filter(({ changedAt }) => changedAt > discord.clock.now() - DAY);
  const threads = [...all('thread'), ...threadsOfRelease(database)];
  const [first] = places[0].channels.values();
  for (const id of [...inUse, ...recent.map(({ channelId }) => channelId)].sort()) {
    const {
      name = 'Earlier game',
      parentId = '',
      type,
      memberIds,
    } = threads.find((it) => it.id === id) ?? {};
    const parent = discord.channels.get(parentId) ?? first;
    if (!parent || discord.channels.has(id)) continue;
    const thread = discord.addThread(parent, name, id, type);
    for (const memberId of memberIds ?? []) discord.addToThread(thread, memberId);
  }
  const messages = all('message').flatMap((it) => messageOf(it, discord) ?? []);
  discord.reinstate(messages, all('emoji').map(decoded));

  journal.replace([...directoryEntries(discord, places), ...messages.map(messageEntry)]);
  discord.on('directory', () => directoryEntries(discord, places).forEach((it) => journal.set(it)));
  discord.on('message', (message) => {
    if (!message.onlyFor) journal.set(messageEntry(message));
  });
  discord.emit('directory');
}

function bringBack(discord: LocalDiscord, [home]: Places, persona: KeptPersona): void {
  const member = home.members.get(persona.id);
  if (!member) return;
  discord.renameMember(member, persona.name);
  discord.changeLocale(member, persona.locale);
  member.roles.clear();
  for (const role of persona.roleIds.flatMap((id) => home.roles.get(id) ?? [])) member.roles.add(role);
  if (persona.hasInstall) discord.install(member);
}

/** Release 1.1 kept only threads, in a file of their own. */
function threadsOfRelease(database: string): KeptThread[] {
  const file = `${database}.threads.json`;
  const byId = (existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {}) as Record<string, KeptThread>;
  return Object.entries(byId).map(([id, thread]) => ({ ...thread, id }));
}

function directoryEntries(discord: LocalDiscord, places: Places): Entry<Kept>[] {
  return [
    ...Array.from(places[0].members.values(), ({ id, name, locale, roles }): Entry<Kept> => {
      const roleIds = Array.from(roles, (role) => role.id);
      return [
        `member ${id}`,
        { member: { id, name, locale, roleIds, hasInstall: discord.installers.has(id) } },
      ];
    }),
    ...places
      .filter(({ hasBot }) => hasBot)
      .map(({ id, joinedAt }): Entry<Kept> => [`server ${id}`, { server: { id, joinedAt } }]),
    ...[...discord.channels.values()].flatMap(({ id, name, type, thread }): Entry<Kept>[] => {
      if (!thread) return [];
      const kept = { id, name, type, parentId: thread.parent.id, memberIds: [...thread.memberIds] };
      return [[`thread ${id}`, { thread: kept }]];
    }),
    ...Array.from(discord.emoji.values(), (it): Entry<Kept> => [`emoji ${it.id}`, { emoji: encoded(it) }]),
  ];
}

function messageEntry({ channel, author, command, attachments, ...rest }: Message): Entry<Kept> {
  const message = {
    ...rest,
    repliesTo: undefined,
    channelId: channel.id,
    authorId: author?.id,
    command: command && { name: command.name, userId: command.member.id },
    attachments: attachments.map(encoded),
  };
  return [`message ${rest.id}`, rest.deleted ? null : { message }];
}

function messageOf(kept: KeptMessage, { channels }: LocalDiscord): Message | undefined {
  const { channelId, authorId = '', command, attachments, ...rest } = kept;
  const channel = channels.get(channelId);
  if (!channel) return undefined;
  const { members } = channel.guild;
  const member = command && members.get(command.userId);
  return {
    ...rest,
    channel,
    author: members.get(authorId) ?? null,
    command: member ? { name: command.name, member } : null,
    repliesTo: null,
    attachments: attachments.map(decoded),
  };
}

function encoded<File extends { data: Buffer }>(file: File): Encoded<File> {
  return { ...file, data: file.data.toString('base64') };
}

function decoded<File extends { data: string }>(file: File): Omit<File, 'data'> & { data: Buffer } {
  return { ...file, data: Buffer.from(file.data, 'base64') };
}

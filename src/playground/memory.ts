// The real Discord is still there when a bot restarts. The playground's stops with it, so it is kept in a file.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { DAY } from '../lib/clock.js';
import type { Emoji } from '../local-discord/emoji.js';
import type { LocalDiscord } from '../local-discord/local-discord.js';
import type { Attachment, Guild, Member, Message } from '../local-discord/model.js';
import { Journal, type Entry } from './journal.js';

type Encoded<File> = Omit<File, 'data'> & { readonly data: string };

interface KeptThread {
  readonly id: string;
  readonly name: string;
  readonly parentId: string;
}

type KeptMessage = Omit<Message, 'channel' | 'author' | 'command' | 'repliesTo' | 'attachments'> & {
  readonly channelId: string;
  readonly authorId?: string;
  readonly command: { readonly name: string; readonly userId: string } | null;
  readonly attachments: readonly Encoded<Attachment>[];
};

/** Each has one of these. */
interface Kept {
  readonly member?: Pick<Member, 'id' | 'name' | 'locale'> & { readonly roleIds: readonly string[] };
  readonly thread?: KeptThread;
  readonly emoji?: Encoded<Emoji>;
  readonly message?: KeptMessage;
}

const fileFor = (database: string): string => `${database}.discord.jsonl`;

/** For when the database is gone: the old messages' buttons would lead nowhere. */
export function forgetClub(database: string): void {
  rmSync(fileFor(database), { force: true });
}

/**
 * Brings back the personas, threads, emoji and public messages that were kept beside a database, and keeps them from
 * now on. A thread comes back if it is `inUse`, or was in the last day.
 */
export function keepClub(
  discord: LocalDiscord,
  guild: Guild,
  database: string,
  inUse: readonly string[],
): void {
  const journal = new Journal<Kept>(fileFor(database));
  const kept = journal.read();
  const all = <Kind extends keyof Kept>(kind: Kind): NonNullable<Kept[Kind]>[] =>
    kept.flatMap((it) => it[kind] ?? []);

  for (const { id, roleIds, ...chosen } of all('member')) {
    const roles = new Set(roleIds.flatMap((roleId) => guild.roles.get(roleId) ?? []));
    const member = guild.members.get(id);
    if (member) Object.assign(member, chosen, { roles });
  }
  const recent = all('message').filter(({ changedAt }) => changedAt > discord.clock.now() - DAY);
  const threads = [...all('thread'), ...threadsOfRelease(database)];
  const [first] = guild.channels.values();
  for (const id of [...inUse, ...recent.map(({ channelId }) => channelId)].sort()) {
    const { name = 'Earlier game', parentId = '' } = threads.find((it) => it.id === id) ?? {};
    const parent = guild.channels.get(parentId) ?? first;
    if (parent && !guild.channels.has(id)) discord.addThread(parent, name, id);
  }
  const messages = all('message').flatMap((it) => messageOf(it, guild) ?? []);
  discord.reinstate(messages, all('emoji').map(decoded));

  journal.replace([...directoryEntries(discord, guild), ...messages.map(messageEntry)]);
  discord.on('directory', () => directoryEntries(discord, guild).forEach((it) => journal.set(it)));
  discord.on('message', (message) => {
    if (!message.onlyFor) journal.set(messageEntry(message));
  });
  discord.emit('directory');
}

/** Release 1.1 kept only threads, in a file of their own. */
function threadsOfRelease(database: string): KeptThread[] {
  const file = `${database}.threads.json`;
  const byId = (existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {}) as Record<string, KeptThread>;
  return Object.entries(byId).map(([id, thread]) => ({ ...thread, id }));
}

function directoryEntries(discord: LocalDiscord, { members, channels }: Guild): Entry<Kept>[] {
  return [
    ...Array.from(members.values(), ({ id, name, locale, roles }): Entry<Kept> => [
      `member ${id}`,
      { member: { id, name, locale, roleIds: Array.from(roles, (role) => role.id) } },
    ]),
    ...[...channels.values()].flatMap(({ id, name, thread }): Entry<Kept>[] =>
      thread ? [[`thread ${id}`, { thread: { id, name, parentId: thread.parent.id } }]] : [],
    ),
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

function messageOf(kept: KeptMessage, { channels, members }: Guild): Message | undefined {
  const { channelId, authorId = '', command, attachments, ...rest } = kept;
  const channel = channels.get(channelId);
  const member = command && members.get(command.userId);
  return (
    channel && {
      ...rest,
      channel,
      author: members.get(authorId) ?? null,
      command: member ? { name: command.name, member } : null,
      repliesTo: null,
      attachments: attachments.map(decoded),
    }
  );
}

function encoded<File extends { data: Buffer }>(file: File): Encoded<File> {
  return { ...file, data: file.data.toString('base64') };
}

function decoded<File extends { data: string }>(file: File): Omit<File, 'data'> & { data: Buffer } {
  return { ...file, data: Buffer.from(file.data, 'base64') };
}

// The local Discord forgets its threads when it stops, but games go on in them.
import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import type { LocalDiscord } from '../local-discord/local-discord.js';
import type { Guild } from '../local-discord/model.js';

type Threads = Readonly<Record<string, { readonly name: string; readonly parentId: string }>>;

/** Reopens those of the ids that aren't channels, where the file says that they were, and keeps the file current. */
export function keepThreads(
  discord: LocalDiscord,
  guild: Guild,
  file: string,
  channelIds: readonly string[],
): void {
  const known = existsSync(file) ? (JSON.parse(readFileSync(file, 'utf8')) as Threads) : {};
  const [first] = guild.channels.values();
  for (const id of channelIds) {
    const parent = guild.channels.get(known[id]?.parentId ?? '') ?? first;
    if (parent && !guild.channels.has(id)) discord.addThread(parent, known[id]?.name ?? 'Earlier game', id);
  }

  let stored = JSON.stringify(known);
  function store(): void {
    const threads = [...guild.channels.values()].flatMap(({ id, name, thread }) =>
      thread ? [[id, { name, parentId: thread.parent.id }]] : [],
    );
    const json = JSON.stringify(Object.fromEntries(threads));
    if (json === stored) return;
    writeFileSync(`${file}.partial`, json, { mode: 0o600 });
    renameSync(`${file}.partial`, file);
    stored = json;
  }
  store();
  discord.on('directory', store);
}

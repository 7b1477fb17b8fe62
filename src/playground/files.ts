// Everything that the page fetches: its own files, the personas, and the bot's emoji and pictures.
import { readFile } from 'node:fs/promises';
import { HostError } from '../lib/host-error.js';
import { packageFile } from '../lib/package-files.js';
import type { LocalDiscord } from '../local-discord/local-discord.js';
import type { Guild } from '../local-discord/model.js';
import { messagesOf, personasOf } from './shown.js';

export interface ServedFile {
  readonly contentType: string;
  readonly data: Buffer | string;
  /** Its address is never used for anything else. */
  readonly permanent?: boolean;
}

const PAGE = [
  ['/', 'index.html', 'text/html; charset=utf-8'],
  ['/main.js', 'main.js', 'text/javascript; charset=utf-8'],
  ['/style.css', 'style.css', 'text/css; charset=utf-8'],
  ['/icon.svg', 'icon.svg', 'image/svg+xml'],
] as const;
const BITMAP = /^image\/(png|jpeg|gif|webp|avif)$/;

export async function readPage(): Promise<Map<string, ServedFile>> {
  const page = new Map<string, ServedFile>();
  for (const [path, name, contentType] of PAGE) {
    const file = packageFile(`dist/page/${name}`);
    const data = await readFile(file).catch(() => {
      throw new HostError(`The playground's page is missing (${file}). Run: npm run build`);
    });
    page.set(path, { contentType, data });
  }
  return page;
}

export function discordFile(discord: LocalDiscord, guild: Guild, path: string): ServedFile | undefined {
  if (path === '/personas')
    return { contentType: 'application/json', data: JSON.stringify(personasOf(guild)) };
  const upload = uploadAt(discord, guild, path);
  if (!upload) return undefined;
  const contentType = BITMAP.test(upload.contentType) ? upload.contentType : 'application/octet-stream';
  return { contentType, data: upload.data, permanent: true };
}

function uploadAt(discord: LocalDiscord, guild: Guild, path: string): ServedFile | undefined {
  const [, folder, first = '', second] = path.split('/');
  if (folder === 'emoji') return discord.emoji.get(first);
  const member = folder === 'attachments' ? guild.members.get(first) : undefined;
  const messages = member ? messagesOf(discord, member) : [];
  return messages.flatMap(({ attachments }) => attachments).find(({ id }) => id === second);
}

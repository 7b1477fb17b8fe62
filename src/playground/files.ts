// Everything that the page fetches: its own files, the places, the personas, and the bot's emoji and pictures.
import { readFile } from 'node:fs/promises';
import { HostError } from '../lib/host-error.js';
import { packageFile } from '../lib/package-files.js';
import type { LocalDiscord } from '../local-discord/local-discord.js';
import { memberIn, type Places } from './places.js';
import { messagesOf, personasOf, showPlace } from './shown.js';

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

export function discordFile(discord: LocalDiscord, places: Places, path: string): ServedFile | undefined {
  if (path === '/places') return jsonFile(places.map(showPlace));
  if (path === '/personas') return jsonFile(personasOf(discord, places[0]));
  const upload = uploadAt(discord, places, path);
  if (!upload) return undefined;
  const contentType = BITMAP.test(upload.contentType) ? upload.contentType : 'application/octet-stream';
  return { contentType, data: upload.data, permanent: true };
}

function jsonFile(value: object): ServedFile {
  return { contentType: 'application/json', data: JSON.stringify(value) };
}

function uploadAt(discord: LocalDiscord, places: Places, path: string): ServedFile | undefined {
  const [, folder, ...ids] = path.split('/');
  if (folder === 'emoji') return discord.emoji.get(ids.join());
  const [placeId, personaId, fileId] = ids;
  const member = folder === 'attachments' ? memberIn(places, placeId, personaId) : undefined;
  const messages = member ? messagesOf(discord, member) : [];
  return messages.flatMap(({ attachments }) => attachments).find(({ id }) => id === fileId);
}

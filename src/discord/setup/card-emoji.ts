import { Routes, type REST, type RESTGetAPIApplicationEmojisResult } from 'discord.js';
import type { Logger } from 'pino';
import type { Supervisor } from '../../lib/supervisor.js';
import type { Face } from '../../views/game-views.js';

interface Emoji {
  readonly id: string;
  readonly name: string;
}

interface EmojiSync {
  readonly rest: REST;
  readonly applicationId: string;
  readonly painter: Pick<Supervisor, 'run'>;
  readonly faces: readonly Face[];
  /** False in the processes of a sharded bot that leave uploading to another. */
  readonly upload: boolean;
  /** Gets the whole deck or nothing, because a row of faces mixed with text is hard to read. */
  readonly into: Map<string, Emoji>;
  readonly log: Logger;
}

/** Finds the card faces among the application's emoji, uploading those that are missing. Never rejects. */
export async function syncCardEmoji(sync: EmojiSync): Promise<void> {
  const { rest, applicationId, faces, upload, into, log } = sync;
  try {
    const listed = await listEmoji(sync);
    const deck = listed.filter(({ name }) => faces.some((face) => face.name === name));
    const missing = faces.filter(({ name }) => !deck.some((emoji) => emoji.name === name));
    if (missing.length > 0 && !upload) return;
    for (const face of missing) deck.push(await uploadFace(face, sync));
    if (missing.length > 0) log.info({ count: missing.length }, 'Uploaded the card faces as emoji');
    for (const emoji of deck) into.set(emoji.name, emoji);

    for (const { id, name } of upload ? listed.filter((it) => isOutdated(it, faces)) : [])
      await rest
        .delete(Routes.applicationEmoji(applicationId, id))
        .catch((err: unknown) => log.warn({ err }, `The outdated card emoji ${name} could not be deleted`));
  } catch (err) {
    log.warn({ err }, 'The card emoji could not be set up; cards are written as text');
  }
}

async function listEmoji({ rest, applicationId }: EmojiSync): Promise<Emoji[]> {
  const list = await rest.get(Routes.applicationEmojis(applicationId));
  return (list as RESTGetAPIApplicationEmojisResult).items.map(({ id, name }) => ({ id, name }));
}

async function uploadFace({ name, drawing }: Face, sync: EmojiSync): Promise<Emoji> {
  const { rest, applicationId, painter } = sync;
  const png = await painter.run(drawing);
  if (!png) throw new Error('The faces could not be drawn');
  const image = `data:image/png;base64,${Buffer.from(png).toString('base64')}`;
  try {
    const made = await rest.post(Routes.applicationEmojis(applicationId), { body: { name, image } });
    return { id: (made as Emoji).id, name };
  } catch (error) {
    // It may be there all the same: when an answer is lost, discord.js's retry is refused for its name.
    const found = (await listEmoji(sync)).find((emoji) => emoji.name === name);
    if (!found) throw error;
    return found;
  }
}

/** Any other emoji is left alone: a newer release may be running beside this one. */
function isOutdated({ name }: Emoji, faces: readonly Face[]): boolean {
  return faces.some(({ formerNames }) => formerNames.includes(name));
}

import { Routes, type REST, type RESTGetAPIApplicationEmojisResult } from 'discord.js';
import type { Logger } from 'pino';
import type { Painter } from '../art/painter.js';
import { ART_VERSION } from '../art/version.js';
import { CARDS, type Card } from '../games/snarkas/cards.js';

interface Emoji {
  readonly id: string;
  readonly name: string;
}

interface EmojiSync {
  readonly rest: REST;
  readonly applicationId: string;
  readonly painter: Painter;
  /** False in the processes of a sharded bot that leave uploading to another. */
  readonly upload: boolean;
  /** Gets the whole deck or nothing, because a row of faces mixed with text is hard to read. */
  readonly into: Map<Card, Emoji>;
  readonly log: Logger;
}

// Screen readers and notifications say these, and a message may hold sixty of them.
const STEMS: Partial<Record<Card, string>> = {
  '2*': '2gems2',
  '10*': '10gems3',
  A: 'Aster',
  J: 'Jolt',
  Z: 'ZAP',
};

export function emojiName(card: Card, version = ART_VERSION): string {
  return `${STEMS[card] ?? card}_v${version}`;
}

/** Finds the card faces among the application's emoji, uploading those that are missing. Never rejects. */
export async function syncCardEmoji(sync: EmojiSync): Promise<void> {
  const { rest, applicationId, upload, into, log } = sync;
  try {
    const listed = await listEmoji(sync);
    const deck = new Map<Card, Emoji>();
    for (const card of CARDS) {
      const emoji = listed.find(({ name }) => name === emojiName(card));
      if (emoji) deck.set(card, emoji);
    }
    if (upload && deck.size < CARDS.length) await uploadMissing(deck, sync);
    if (deck.size < CARDS.length) return;
    for (const [card, emoji] of deck) into.set(card, emoji);

    for (const { id, name } of upload ? listed.filter(isOutdatedFace) : [])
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

async function uploadMissing(deck: Map<Card, Emoji>, sync: EmojiSync): Promise<void> {
  const { rest, applicationId, painter, log } = sync;
  const faces = await painter.cardFaces();
  if (!faces) throw new Error('The faces could not be drawn');
  const missing = faces.filter(({ card }) => !deck.has(card));
  for (const { card, png } of missing) {
    const name = emojiName(card);
    const image = `data:image/png;base64,${Buffer.from(png).toString('base64')}`;
    try {
      const made = await rest.post(Routes.applicationEmojis(applicationId), { body: { name, image } });
      deck.set(card, { id: (made as Emoji).id, name });
    } catch (error) {
      // It may be there all the same: when an answer is lost, discord.js's retry is refused for its name.
      const found = (await listEmoji(sync)).find((emoji) => emoji.name === name);
      if (!found) throw error;
      deck.set(card, found);
    }
  }
  log.info({ count: missing.length }, 'Uploaded the card faces as emoji');
}

/** A newer version's faces are left alone: a newer release may be running beside this one. */
function isOutdatedFace({ name }: Emoji): boolean {
  const version = Number(/_v(\d+)$/.exec(name)?.[1]);
  return version < ART_VERSION && CARDS.some((card) => emojiName(card, version) === name);
}

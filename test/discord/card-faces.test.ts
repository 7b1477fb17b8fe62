import { isDeepStrictEqual } from 'node:util';
import { REST, Routes } from 'discord.js';
import { describe, expect, it, onTestFinished } from 'vitest';
import { CardFaces } from '../../src/discord/setup/card-faces.js';
import { emojiName, faceSpec, facesOf } from '../../src/games/snarkas/art/drawings.js';
import facePicture from '../../src/games/snarkas/art/face-picture.js';
import { cardsOf, fullDeck, USUAL_BOX } from '../../src/games/snarkas/rules/box.js';
import { cardReader, cardRow } from '../../src/games/snarkas/views/cards.js';
import type { Supervisor } from '../../src/lib/supervisor.js';
import { Work } from '../../src/lib/work.js';
import { LocalDiscord } from '../../src/local-discord/local-discord.js';
import { FULLEST_BOX } from '../games/snarkas/rules/boxes.js';
import { READER } from '../support/english.js';
import { logInto } from '../support/logs.js';
import { ManualClock } from '../support/manual-clock.js';
import { waitUntil } from '../support/patience.js';

const CARDS = cardsOf(USUAL_BOX);

const FACES = CARDS.map((card) => ({ card, png: facePicture(faceSpec(card, USUAL_BOX)) }));
const DECK = facesOf(USUAL_BOX);
const CURRENT = CARDS.map((card) => emojiName(card, USUAL_BOX));
/** As release 1.0 uploaded them. */
const OUTDATED = '1 2 2gems2 3 4 5 6 7 8 9 10 10gems3 Aster Jolt ZAP'.split(' ').map((it) => `${it}_v1`);

async function setUp(existing: string[] = []) {
  const discord = await LocalDiscord.start({ clock: new ManualClock() });
  const { applicationId } = discord;
  const options = { api: discord.apiUrl, globalRequestsPerSecond: Infinity };
  const rest = new REST({ ...options, hashSweepInterval: 0, handlerSweepInterval: 0 }).setToken(
    discord.token,
  );
  onTestFinished(async () => {
    await discord.close();
    expect(discord.traffic.malformed).toEqual([]);
  });
  const image = `data:image/png;base64,${Buffer.from(FACES[0]!.png).toString('base64')}`;
  for (const name of existing)
    await rest.post(Routes.applicationEmojis(applicationId), { body: { name, image } });

  /** What one start of the bot does. */
  async function start({ upload = true, faces = FACES as typeof FACES | null, deck = DECK } = {}) {
    const seen = { requests: [] as string[], warnings: [] as string[], drew: false };
    const painter = {
      run: async ({ input }: { input: object }) => {
        seen.drew = true;
        return (
          faces &&
          (faces.find(({ card }) => isDeepStrictEqual(faceSpec(card, USUAL_BOX), input)) ?? faces[0]!).png
        );
      },
    };
    const log = logInto(seen.warnings);
    discord.on('request', ({ method }) => seen.requests.push(method));
    const cardFaces = new CardFaces({
      gateway: { rest, applicationId },
      painter: painter as Supervisor,
      usual: DECK,
      leads: upload,
      clock: discord.clock,
      work: new Work(),
      log,
    });
    await cardFaces.load();
    await waitUntil(() => deck === DECK || cardFaces.get(deck));
    cardFaces.close();
    discord.removeAllListeners('request');
    return { emoji: cardFaces.get(deck), ...seen };
  }
  return { discord, start, names: () => [...discord.emoji.values()].map(({ name }) => name) };
}

describe('card emoji', () => {
  it('are uploaded at the first start, and only read at the second', async () => {
    const { discord, start } = await setUp();
    const first = await start();
    for (const { card, png } of FACES)
      expect(discord.emoji.get(first.emoji!.get(emojiName(card, USUAL_BOX))!.id)!.data).toEqual(png);

    expect(await start()).toEqual({ emoji: first.emoji, requests: ['GET'], warnings: [], drew: false });
  });

  it('have names that a screen reader can say', () => {
    const spoken = CURRENT.map((name) => name.replaceAll('_', ' ').trim());
    expect(spoken.slice(-5)).toEqual(['ten', 'ten with 3 gems', 'Aster', 'Jolt', 'Zap']);
    const others = facesOf({ '7': [1, 1], Z: [3, 5] }).map(({ name }) => name);
    expect(others.filter((name) => name.includes('_'))).toEqual([
      'one_with_no_gems',
      'seven_with_1_gem',
      'Zap_with_no_gems',
      'Zap_with_5_gems',
    ]);
  });

  it('leave other emoji alone, and the faces that old messages show', async () => {
    const others = ['party', `${emojiName('7', USUAL_BOX)}_`, ...OUTDATED];
    const { start, names } = await setUp(others);
    const { emoji } = await start();
    expect(CURRENT.map((name) => emoji?.get(name)?.name)).toEqual(CURRENT);
    expect(names()).toEqual([...others, ...CURRENT]);
  });

  it('leave text when an upload fails, and the next start finishes the deck', async () => {
    const { discord, start, names } = await setUp(OUTDATED);
    discord.fault = ({ method }) =>
      method === 'POST' && discord.emoji.size === OUTDATED.length + 5
        ? { kind: 'error', status: 403 }
        : undefined;
    const failed = await start();
    expect(failed.emoji).toBeUndefined();
    expect(failed.warnings).toEqual([expect.stringContaining('written as text')]);
    expect(names()).toEqual([...OUTDATED, ...CURRENT.slice(0, 5)]);

    discord.fault = undefined;
    const next = await start();
    expect(next.requests.filter((method) => method === 'POST')).toHaveLength(10);
    expect(names()).toEqual([...OUTDATED, ...CURRENT]);
  });

  it('finish the deck when the answer to an upload is lost', async () => {
    const { discord, start, names } = await setUp();
    discord.fault = ({ method }) =>
      method === 'POST' && discord.emoji.size === 5
        ? { kind: 'error', status: 502, when: 'after' }
        : undefined;
    expect((await start()).emoji?.size).toBe(CARDS.length);
    expect(names()).toEqual(CURRENT);
    // The repeated upload is refused for its name.
    discord.traffic.malformed.length = 0;
  });

  it('leave text when the faces cannot be drawn or listed', async () => {
    const { discord, start } = await setUp();
    const withoutFaces = { emoji: undefined, requests: ['GET'], warnings: [expect.any(String)] };
    expect(await start({ faces: null })).toMatchObject(withoutFaces);
    discord.fault = () => ({ kind: 'error', status: 403 });
    expect(await start()).toMatchObject(withoutFaces);
  });

  it('are only read by a process that leaves uploading to another', async () => {
    const { start } = await setUp(OUTDATED);
    expect(await start({ upload: false })).toEqual({
      emoji: undefined,
      requests: ['GET'],
      warnings: [],
      drew: false,
    });
    const { emoji } = await start();
    expect((await start({ upload: false })).emoji).toEqual(emoji);
  });

  it('of another box are uploaded by whichever processes need them, once', async () => {
    const { discord, start, names } = await setUp(CURRENT);
    const deck = facesOf({ ...USUAL_BOX, '7': [2, 4], '8': [4, 1] });
    const [one, other] = await Promise.all([start({ upload: false, deck }), start({ upload: false, deck })]);
    expect(names()).toEqual([...CURRENT, 'seven_with_4_gems', 'eight_with_1_gem']);
    expect(one.emoji).toEqual(other.emoji);
    expect([...one.warnings, ...other.warnings]).toEqual([]);
    expect((await start({ deck })).requests).toEqual(['GET']);
    // The later of two uploads is refused for its name.
    discord.traffic.malformed.length = 0;
  });

  it.each([USUAL_BOX, FULLEST_BOX])('fit the whole deck into half a message', (gems) => {
    const faces = new Map(facesOf(gems).map(({ name }) => [name, { id: '9'.repeat(20), name }]));
    const reader = cardReader({ ...READER, emoji: { get: () => faces } }, { gems });
    expect(cardRow(fullDeck(gems), reader).length).toBeLessThan(2000);
  });
});

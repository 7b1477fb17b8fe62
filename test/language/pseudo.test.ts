import { Locale } from 'discord.js';
import { describe, expect, test } from 'vitest';
import { VARIANTS } from '../../src/games/snap/rules/options.js';
import { buttonsOf, flatten, menusOf, optionsOf, textOf } from '../../src/local-discord/message-parts.js';
import type { Message } from '../../src/local-discord/model.js';
import { Monkey } from '../support/monkey.js';
import { openWorld } from '../support/open-world.js';
import { scratch } from '../support/scratch.js';
import type { World, WorldOptions } from '../support/world.js';
import { catalogue, keysIn, pseudoCatalogue } from './catalogues.js';
import { Tour } from './tour.js';

/** Areas of the catalogue: the words inside pictures, the mark of a provisional rating, and the bot's own faults. */
const OUT_OF_REACH = ['picture', 'rating', 'trouble'];

function wordsOn(message: Message): string {
  const altTexts = flatten(message.components).flatMap((it) =>
    'items' in it ? it.items.map(({ description }) => description) : [],
  );
  return [
    textOf(message),
    ...buttonsOf(message).map(({ label }) => label),
    ...menusOf(message).map(({ placeholder }) => placeholder),
    ...optionsOf(message).flatMap(({ label, description }) => [label, description]),
    ...altTexts,
  ].join('\n');
}

/** A bot that has the pseudo-language as its Greek. All that it shows is added to `shown`. */
async function openInGreek(shown: Set<string>, options: WorldOptions = {}): Promise<World> {
  const locales = scratch({ 'el.json': JSON.stringify(pseudoCatalogue()) });
  const world = await openWorld({ locales, ...options });
  world.discord.on('message', (message) => {
    if (!message.author) shown.add(wordsOn(message));
  });
  return world;
}

function expectNoEnglish(shown: Set<string>, { guild }: World): void {
  const names = [...guild.members.values(), ...guild.roles.values()].map(({ name }) => name).join();
  // Commands, links and Discord's own markup are nobody's words, and English is its own name in a menu.
  const words = [...shown].flatMap(
    (text) => text.replace(/\\.|`[^`]+`|https?:\S+|<[^>]+>|English/g, ' ').match(/[a-z]{3,}/gi) ?? [],
  );
  expect([...new Set(words)].filter((word) => !names.includes(word))).toEqual([]);
  expect(new Set([...shown].join().match(/\p{Script=Greek}+/gu)).size).toBeGreaterThan(400);
}

describe('in a pseudo-language, no word that is written in the code shows', () => {
  test('on a tour of every feature', async () => {
    const shown = new Set<string>();
    const world = await openInGreek(shown, { rateLimits: false });
    const tour = new Tour(world);
    let gameId = '';
    for (const stage of [
      () => tour.runCommands(),
      () => tour.exploreLobby('/snarkas start turn_hours:1 must_capture:true'),
      () => tour.exploreLobby('/snap start flip:manual'),
      async () => (gameId = (await tour.finishSnarkas()).record.id),
      ...VARIANTS.map((variant) => () => tour.playSnap(variant).then(() => tour.replay())),
      () => tour.playSlowly(),
      () => tour.playTournament(),
      () => tour.playDaily(),
      () => tour.playSnarkas(),
      () => tour.exploreCommands(),
      () => tour.moderate(gameId),
    ]) {
      await tour.speak(Locale.Greek);
      await stage();
    }
    expectNoEnglish(shown, world);

    const reached = keysIn([...shown, JSON.stringify(world.discord.globalCommands)].join());
    const keys = Object.keys(catalogue('en'));
    const areaOf = (key: string) => key.split('.')[0]!;
    const areas = new Set([...reached].map(areaOf));
    expect(
      [...new Set(keys.map(areaOf))].filter((it) => !areas.has(it) && !OUT_OF_REACH.includes(it)),
    ).toEqual([]);
    // Most of the rest are refusals, faults and the coach's rarer reasons.
    expect(reached.size / keys.length).toBeGreaterThan(0.6);
  });

  test('wherever a monkey strays', async () => {
    const shown = new Set<string>();
    const world = await openInGreek(shown);
    const monkey = new Monkey(world, 2);
    for (const it of [world.guild, ...world.guild.members.values()]) it.locale = Locale.Greek;
    await monkey.rampage(400);
    expectNoEnglish(shown, world);
  });
});

import { expect } from 'vitest';
import { buttonsOf, flatten, menusOf, optionsOf, textOf } from '../../src/local-discord/message-parts.js';
import type { MessageContent } from '../../src/local-discord/model.js';
import { DAILY_DEAL } from '../support/defaults.js';
import { openWorld } from '../support/open-world.js';
import { scratch } from '../support/scratch.js';
import type { World, WorldOptions } from '../support/world.js';
import { pseudoCatalogue } from './catalogues.js';

export function wordsOn(message: MessageContent): string {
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
export async function openInGreek(shown: Set<string>, options: WorldOptions = {}): Promise<World> {
  const locales = scratch({ 'el.json': JSON.stringify(pseudoCatalogue()) });
  const world = await openWorld({ locales, dailyDeal: DAILY_DEAL, ...options });
  world.discord.on('message', (message) => {
    if (!message.author) shown.add(wordsOn(message));
  });
  return world;
}

export function latinWordsIn(texts: readonly string[]): string[] {
  // Commands, links and Discord's own markup are nobody's words, and English is its own name in a menu.
  const words = texts.flatMap(
    (text) => text.replace(/\\.|`[^`]+`|https?:\S+|<[^>]+>|English/g, ' ').match(/[a-z]{3,}/gi) ?? [],
  );
  return [...new Set(words)];
}

export function expectNoEnglish(shown: Set<string>, { guild }: World): void {
  const names = [...guild.members.values(), ...guild.roles.values()].map(({ name }) => name).join();
  expect(latinWordsIn([...shown]).filter((word) => !names.includes(word))).toEqual([]);
  expect(new Set([...shown].join().match(/\p{Script=Greek}+/gu)).size).toBeGreaterThan(400);
}

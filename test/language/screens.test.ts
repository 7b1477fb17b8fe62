import { Locale } from 'discord.js';
import { describe, expect, test } from 'vitest';
import type { SnarkasRecord } from '../../src/games/snarkas/table/snarkas-table.js';
import { Languages } from '../../src/language/languages.js';
import { packageFile } from '../../src/lib/package-files.js';
import { buttonsOf, flatten, menusOf, optionsOf, textOf } from '../../src/local-discord/message-parts.js';
import type { Message } from '../../src/local-discord/model.js';
import { layingRound } from '../games/snarkas/rules/positions.js';
import { Monkey } from '../support/monkey.js';
import { openWorld } from '../support/open-world.js';
import { scratch } from '../support/scratch.js';
import { SnarkasGame } from '../support/snarkas.js';
import type { World } from '../support/world.js';
import { pseudoCatalogue } from './catalogues.js';

function speak(world: World, locale: Locale): void {
  for (const it of [world.guild, ...world.guild.members.values()]) it.locale = locale;
}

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

test('in a pseudo-language, no screen shows a word that is written in the code', async () => {
  const world = await openWorld({ locales: scratch({ 'el.json': JSON.stringify(pseudoCatalogue()) }) });
  const monkey = new Monkey(world, 2);
  speak(world, Locale.Greek);
  const names = [...world.guild.members.values(), ...world.guild.roles.values()]
    .map(({ name }) => name)
    .join();
  const [seen, strays] = [new Set<string>(), new Set<string>()];
  world.discord.on('message', (message) => {
    if (message.author && message.author !== world.guild.bot) return;
    // Commands, links and Discord's own markup are nobody's words, and English is its own name in a menu.
    const words = wordsOn(message).replace(/`[^`]+`|https?:\S+|<[^>]+>|English/g, '');
    for (const [word] of words.matchAll(/\p{Script=Greek}+/gu)) seen.add(word);
    for (const [word] of words.matchAll(/[a-z]{3,}/gi)) if (!names.includes(word)) strays.add(word);
  });
  await monkey.rampage(700);
  expect([...strays]).toEqual([]);
  expect(seen.size).toBeGreaterThan(400);
});

const languages = new Languages();

describe.each(languages.codes)('in %s', (code) => {
  const locale = Object.values(Locale).find((it) => languages.codeFor(it) === code)!;

  test('every command, both games and the 48-card Flop fit Discord uncut, with the longest names', async () => {
    const world = await openWorld({ locales: packageFile('locales'), cardFaces: code === 'en' });
    const people = world.people('*'.repeat(32), '_'.repeat(32));
    people[0].permissions = 8n;
    const game = await SnarkasGame.start(world, people);
    speak(world, locale);
    const cut = new Set<string>();
    world.discord.on('message', (message) => {
      for (const { label } of buttonsOf(message)) if (label?.length === 80) cut.add(label);
    });
    // The longest menu comes a few cards before the longest Flop.
    const states = layingRound(2).filter(({ flop }) => [43, 48].includes(flop.length));
    expect(states).toHaveLength(2);
    for (const state of states) {
      world.store.games.save({ ...(game.record as SnarkasRecord), state }, [], []);
      await world.restart();
      for (const member of people) await world.run(member, '/snarkas hand');
      expect(await game.play()).not.toBeNull();
    }

    const channel = world.discord.addChannel(world.guild, 'snap');
    const snap = await world.run(people[0], '/snap start computer:hard', channel);
    await world.advance(15_000);
    expect(world.game(snap).kind).toBe('snap');

    for (const { name, options } of world.discord.commandsFor(people[0])) {
      if (options.some(({ required }) => required)) continue;
      const { message } = await world.run(people[0], `/${name}`, channel);
      expect(message, name).toBeDefined();
    }
    expect([[...cut], world.discord.traffic.malformed, world.errors]).toEqual([[], [], []]);
  });
});

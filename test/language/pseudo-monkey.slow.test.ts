import { Locale } from 'discord.js';
import { test } from 'vitest';
import { Monkey } from '../support/monkey/monkey.js';
import { expectNoEnglish, openInGreek } from './pseudo.js';

test('in a pseudo-language, no word that is written in the code shows wherever a monkey strays', async () => {
  const shown = new Set<string>();
  const world = await openInGreek(shown);
  const monkey = new Monkey(world, 2);
  for (const it of [world.guild, ...world.guild.members.values()]) it.locale = Locale.Greek;
  await monkey.rampage(400);
  expectNoEnglish(shown, world);
});

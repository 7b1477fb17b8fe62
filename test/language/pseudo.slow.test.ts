import { Locale } from 'discord.js';
import { expect, test } from 'vitest';
import { VARIANTS } from '../../src/games/snap/rules/options.js';
import { catalogue, keysIn } from './catalogues.js';
import { expectNoEnglish, openInGreek } from './pseudo.js';
import { Tour } from './tour.js';

/** Areas of the catalogue: the words inside pictures, the mark of a provisional rating, and the bot's own faults. */
const OUT_OF_REACH = ['picture', 'rating', 'trouble'];

test('in a pseudo-language, no word that is written in the code shows on a tour of every feature', async () => {
  const shown = new Set<string>();
  const world = await openInGreek(shown, { rateLimits: false });
  const tour = new Tour(world);
  await tour.seeEverything(Locale.Greek, VARIANTS);
  expectNoEnglish(shown, world);

  const reached = keysIn([...shown, JSON.stringify(world.discord.globalCommands)].join());
  const keys = Object.keys(catalogue('en'));
  const areaOf = (key: string) => key.split('.')[0]!;
  const areas = new Set([...reached].map(areaOf));
  expect([...new Set(keys.map(areaOf))].filter((it) => !areas.has(it) && !OUT_OF_REACH.includes(it))).toEqual(
    [],
  );
  // Most of the rest are refusals, faults and the coach's rarer reasons.
  expect(reached.size / keys.length).toBeGreaterThan(0.6);
});

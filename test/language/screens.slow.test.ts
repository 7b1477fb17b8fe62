import { Locale } from 'discord.js';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { VARIANTS } from '../../src/games/snap/rules/options.js';
import { Languages } from '../../src/language/languages.js';
import { packageFile } from '../../src/lib/package-files.js';
import { buttonsOf, textOf } from '../../src/local-discord/message-parts.js';
import { DAILY_DEAL } from '../support/defaults.js';
import { expectNoFault } from '../support/open-world.js';
import { World } from '../support/world.js';
import { catalogue } from './catalogues.js';
import { LONGEST_LABEL, Tour } from './tour.js';

const languages = new Languages();
const LANGUAGES = languages.codes.map((code, index) => ({
  code,
  locale: Object.values(Locale).find((it) => languages.codeFor(it) === code)!,
  variant: VARIANTS[index % VARIANTS.length]!,
}));

// The local Discord refuses whatever is over a limit, and any refusal fails the test.
let world: World;
let tour: Tour;
let texts: string[] = [];
let labels = new Set<string>();

beforeAll(async () => {
  world = await World.start({
    locales: packageFile('locales'),
    cardFaces: true,
    rateLimits: false,
    dailyDeal: DAILY_DEAL,
  });
  tour = new Tour(world);
  world.discord.on('message', (message) => {
    texts.push(textOf(message));
    for (const { label } of buttonsOf(message)) labels.add(label ?? '');
  });
});
afterAll(() => world.close());
afterEach(() => {
  const cut = [...labels].filter(({ length }) => length === LONGEST_LABEL);
  [texts, labels] = [[], new Set()];
  expect(cut).toEqual([]);
  expectNoFault(world);
});

describe.each(LANGUAGES)('in $code, with the longest names', ({ code, locale, variant }) => {
  const words = catalogue(code);
  beforeAll(() => tour.speak(locale));

  test('Snarkas is played through a Flop of 48 card faces to its ending', async () => {
    const { record, largestFlop } = await tour.finishSnarkas();
    expect([record.ending?.reason, largestFlop]).toEqual(['played-out', 48]);
    const faces = texts.flatMap((it) => it.split('\n')).map((it) => it.match(/<:\w+:\d{19}>/g)?.length);
    expect(faces).toContain(48);
    expect(buttonsOf(tour.showing('rematch')!)[0]).toMatchObject({
      label: words['ending.rematch'],
      custom_id: `rematch:${record.id}`,
    });
  });

  test(`Snap (${variant}) is played by six to its ending`, async () => {
    const { id, status } = await tour.playSnap(variant);
    expect(status).toBe('finished');
    await tour.replay();
    expect(world.store.games.log(id).map(({ type }) => type)).toEqual(
      expect.arrayContaining(['race', 'false-call']),
    );
    expect(buttonsOf(tour.showing('rematch')!)[0]).toMatchObject({
      label: words['ending.rematch'],
      custom_id: `rematch:${id}`,
    });
  });

  test('a slow game and a tournament run to their ends', async () => {
    expect((await tour.playSlowly()).ending?.reason).toBe('stopped');
    expect((await tour.playTournament()).record).toMatchObject({
      closed: true,
      ending: { champion: expect.any(Number) },
    });
    expect([...labels]).toEqual(expect.arrayContaining([words['challenge.accept'], words['cup.ready']]));
  });
});

describe('every command, and all that it leads to', () => {
  // A restart would lose the review, which is worked out once for all languages.
  beforeAll(async () => {
    await tour.speak(Locale.EnglishUS);
    await tour.playDaily();
  });

  test.each(LANGUAGES)('fits in $code', async ({ code, locale }) => {
    await tour.speak(locale);
    expect([...(await tour.exploreCommands())]).toEqual(
      expect.arrayContaining(['board', 'help', 'replay-step', 'retry-play', 'moderate-void', 'honours-role']),
    );
    expect([...labels]).toContain(catalogue(code)['coach.try-again']);
  });
});

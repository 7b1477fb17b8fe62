import { Locale } from 'discord.js';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { VARIANTS } from '../../src/games/snap/rules/options.js';
import { packageFile } from '../../src/lib/package-files.js';
import { Tour } from '../language/tour.js';
import { lacksChromium, launchBrowser } from '../support/browser.js';
import { DAILY_DEAL } from '../support/defaults.js';
import { openWorld } from '../support/open-world.js';
import { Phone, screensOf } from '../support/phone.js';

const NAMES = {
  ordinary: ['Ana', 'Ben', 'Charlotte', 'Dee', 'Eli', 'Fay'],
  long: [
    'Maximiliane von Hohenzollern-Sig',
    'Maximiliane von Hohenzollern-Hec',
    'WOLFGANG AMADEUS MOZART THE 2ND!',
    'Bartholomew Montgomery-Wodehouse',
    'Bartholomew Montgomery-Wodehouse',
    'xXx_Shadow_Dragon_Master_2009_xX',
  ],
};

const ROLES = { ordinary: 'Champion', long: 'Grand Champion of the Card Club' };

/** A crowd takes long, so each language has one with long names, and either kind of card has one. */
const CASES = [Locale.EnglishUS, Locale.German]
  .flatMap((locale) =>
    (['faces', 'words'] as const).flatMap((cards) =>
      (['ordinary', 'long'] as const).map((names) => ({ locale, cards, names })),
    ),
  )
  .map((it, index) => ({
    ...it,
    variant: VARIANTS[(index + Math.floor(index / 4)) % VARIANTS.length]!,
    isCrowded: it.names === 'long' && (it.cards === 'words') === (it.locale === Locale.German),
  }));

describe.skipIf(lacksChromium())('on a phone of 375 × 667', () => {
  let browser: Browser;
  beforeAll(async () => void (browser = await launchBrowser()));
  afterAll(() => browser.close());

  test.each(CASES)('every screen fits in $locale, with cards as $cards and $names names', async (it) => {
    const world = await openWorld({
      locales: packageFile('locales'),
      cardFaces: it.cards === 'faces',
      rateLimits: false,
      dailyDeal: DAILY_DEAL,
    });
    const tour = new Tour(world, NAMES[it.names], ROLES[it.names]);
    const phone = await Phone.open(browser, world);
    onTestFinished(() => phone.close());
    const screens = screensOf(world);
    const inCrowd = async () => {
      await tour.crowd();
      // Each private page now has a button under it that leads back to the game.
      await tour.run('/snarkas start computer:easy');
      await tour.exploreCommands();
    };
    await tour.seeEverything(it.locale, [it.variant], ...(it.isCrowded ? [inCrowd] : []));
    expect(await phone.misfits(screens)).toEqual([]);
  });
});

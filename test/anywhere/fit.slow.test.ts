import { Locale } from 'discord.js';
import { expect, onTestFinished, test } from 'vitest';
import { packageFile } from '../../src/lib/package-files.js';
import { lacksChromium, launchBrowser } from '../support/browser.js';
import { DAILY_DEAL } from '../support/defaults.js';
import { openWorld } from '../support/open-world.js';
import { Phone, screensOf } from '../support/phone.js';
import { Friend } from './friend.js';

test.skipIf(lacksChromium()).each([Locale.EnglishUS, Locale.German])(
  'in %s, what a friend reaches in a conversation fits a phone, with Main menu under it',
  async (locale) => {
    const world = await openWorld({
      locales: packageFile('locales'),
      cardFaces: true,
      dailyDeal: DAILY_DEAL,
    });
    const friend = new Friend(world, 'group');
    for (const it of [friend.ana, friend.ben, friend.cy, ...world.people('Viewer')]) it.locale = locale;
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const phone = await Phone.open(browser, world);
    onTestFinished(() => phone.close());
    const screens = screensOf(world);
    const seen = new Set<string>();
    await friend.visit((_, message) => friend.explore(message, friend.cy, seen));
    await friend.explore(await friend.follow(world.sees(null, friend.channel).at(-1)!, ['play-menu']));
    expect(await phone.misfits(screens)).toEqual([]);
  },
  120_000,
);

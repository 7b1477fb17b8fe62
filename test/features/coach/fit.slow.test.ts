import { Locale } from 'discord.js';
import { expect, onTestFinished, test } from 'vitest';
import { DAY, MINUTE } from '../../../src/lib/clock.js';
import { packageFile } from '../../../src/lib/package-files.js';
import { optionsOf } from '../../../src/local-discord/message-parts.js';
import type { Message } from '../../../src/local-discord/model.js';
import { lacksChromium, launchBrowser } from '../../support/browser.js';
import { idFor } from '../../support/controls.js';
import { DAILY_DEAL } from '../../support/defaults.js';
import { openWorld } from '../../support/open-world.js';
import { Phone, screensOf } from '../../support/phone.js';
import { SnarkasGame } from '../../support/snarkas.js';
import { EARLY_JOLT, readThrough, reviewDaily, WASTED_ZAP } from './reviews.js';

test.skipIf(lacksChromium()).each([Locale.EnglishUS, Locale.German])(
  'in %s each page of a review fits a phone, as do Try again, a hand with a hint, and /gems',
  async (locale) => {
    const world = await openWorld({
      locales: packageFile('locales'),
      dailyDeal: DAILY_DEAL,
      rateLimits: false,
      cardFaces: true,
    });
    const [ana] = world.people('Maximiliane von Hohenberg');
    ana.locale = locale;
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const phone = await Phone.open(browser, world);
    onTestFinished(() => phone.close());
    const screens = screensOf(world);
    const press = async (handler: string, message: Message) =>
      (await world.press(ana, idFor(message, handler)!, message)).message;

    for (const places of [WASTED_ZAP, EARLY_JOLT]) {
      const review = await reviewDaily(world, ana, places);
      const retry = await press('retry', review);
      for (const { value } of optionsOf(retry)) await world.choose(ana, retry, value);
      await readThrough(world, ana, review);
      await world.restart(DAY);
    }
    const four = [ana, ...world.people('W'.repeat(32), 'Bartholomew', '長谷川さくらこさくらこ')];
    for (const people of [four.slice(0, 3), four]) {
      await (await SnarkasGame.start(world, people, 'goal:0')).skip(undefined, (plays) => plays.at(-1)!);
      await world.advance(MINUTE);
      const ending = world.sees(null).findLast((it) => idFor(it, 'review'))!;
      const review = await press('review', ending);
      await readThrough(world, ana, review);
      expect(JSON.stringify(review.components)).toContain('chances.png');
    }
    const { message: profile } = await world.run(ana, '/gems');

    const game = new SnarkasGame(world, (await world.run(ana, '/snarkas start computer:normal goal:0')).id, [
      ana,
    ]);
    for (let turn = 0; turn < 22; turn++) {
      await world.advance(MINUTE, () => game.turn);
      await press('hint', game.turn!.hand);
      await game.play();
    }
    const isOurs = (it: Message) => /review-page|retry-play|💡/.test(JSON.stringify(it.components));
    expect(await phone.misfits([profile, ...screens.filter(isOurs)])).toEqual([]);
  },
  120_000,
);

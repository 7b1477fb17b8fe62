import { Locale } from 'discord.js';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { MINUTE, SECOND } from '../../src/lib/clock.js';
import { packageFile } from '../../src/lib/package-files.js';
import { buttonsOf } from '../../src/local-discord/message-parts.js';
import type { Member } from '../../src/local-discord/model.js';
import { lacksChromium, launchBrowser } from '../support/browser.js';
import { Phone, screensOf } from '../support/phone.js';
import { gather } from '../support/places.js';
import { openWorldOnTokens } from './on-tokens.js';

const NAMES = [1, 2, 3, 4].map((it) => `WOLFGANG AMADEUS MOZART THE ${it}TH!`);

describe.skipIf(lacksChromium())('on a phone of 375 × 667', () => {
  let browser: Browser;
  beforeAll(async () => void (browser = await launchBrowser()));
  afterAll(() => browser.close());

  test.each([Locale.EnglishUS, Locale.German])(
    'a game that waits for its people fits in %s',
    async (locale) => {
      const { world } = await openWorldOnTokens({ locales: packageFile('locales') });
      world.people('Viewer');
      const phone = await Phone.open(browser, world);
      onTestFinished(() => phone.close());
      const screens = screensOf(world);

      for (const [kind, goOn] of [
        ['snarkas', 'hand'],
        ['snap', 'pause'],
      ]) {
        const { channel, people } = gather(world.discord, 'group', ...NAMES);
        for (const member of people) member.locale = locale;
        const { id } = await world.run(people[0]!, `/${kind} start`, channel);
        const press = async (member: Member, name = ''): Promise<void> => {
          const customId = `${name}:${id}`;
          const message = world
            .sees(member, channel)
            .findLast((it) => buttonsOf(it).some((button) => button.custom_id === customId));
          await world.press(member, customId, message);
          await world.advance(2 * SECOND);
        };
        for (const member of people.slice(1)) await press(member, 'join');
        await press(people[0]!, 'start');
        await world.advance(20 * MINUTE);
        const { turn = 0 } = world.game({ id }).state as { turn?: number };
        await press(people[(turn + 1) % people.length]!, goOn);
        await world.advance(20 * MINUTE);
        expect(world.game({ id }).awaitedSince).toBeDefined();
      }
      expect(await phone.misfits(screens)).toEqual([]);
    },
  );
});

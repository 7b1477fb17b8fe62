import { Locale } from 'discord.js';
import { expect, onTestFinished, test } from 'vitest';
import { FEATURES } from '../../src/features/index.js';
import { SECOND } from '../../src/lib/clock.js';
import { range } from '../../src/lib/lists.js';
import { packageFile } from '../../src/lib/package-files.js';
import type { Message } from '../../src/local-discord/model.js';
import { TABLE_LIMITS } from '../../src/tables/registry/admission.js';
import { lacksChromium, launchBrowser } from '../support/browser.js';
import { openWorld } from '../support/open-world.js';
import { Phone } from '../support/phone.js';
import { meet } from './one-person.js';

const { EnglishUS, German, SpanishES, French, PortugueseBR, Polish, Russian, Japanese } = Locale;

test.skipIf(lacksChromium()).each([true, false])(
  'the screens of erasing and of the limit fit a phone, and no second tap lands on a yes (one process: %s)',
  async (servesAll) => {
    const features = [
      ...FEATURES,
      { start: (services: object) => (Object.assign(services, { servesAll }), {}) },
    ];
    const world = await openWorld({ features, locales: packageFile('locales') });
    const [ana, ben] = world.people('Ana', 'W'.repeat(32));
    for (const it of range(TABLE_LIMITS.perPerson)) {
      const { people, channel } = meet(world, it % 2 ? 'direct' : 'strange-server', ana, ben);
      await world.press(people[1], 'Join', (await world.run(people[0], '/snarkas start', channel)).message);
    }
    const chat = meet(world, 'group', ana);
    const browser = await launchBrowser();
    const phone = await Phone.open(browser, world);
    onTestFinished(() => phone.close().then(() => browser.close()));

    const screens: Message[] = [];
    for (const locale of [EnglishUS, German, SpanishES, French, PortugueseBR, Polish, Russian, Japanese])
      for (const [member, channel] of [
        [ana, world.channel],
        [chat.people[0], chat.channel],
      ] as const) {
        member.locale = locale;
        for (const [line, id] of [
          ['/snap start', 'seats'],
          ['/forget-me', 'forget-everywhere'],
        ] as const) {
          const { message } = await world.run(member, line, channel);
          const spots = await phone.spotsOf(message, id);
          screens.push({ ...message });
          await world.advance(SECOND);
          await world.press(member, id, message);
          screens.push({ ...message });
          const hit = await phone.buttonsAt(spots, [message]);
          expect(hit.filter(({ customId }) => customId.endsWith(':yes'))).toEqual([]);
        }
      }
    expect(await phone.misfits(screens)).toEqual([]);
  },
);

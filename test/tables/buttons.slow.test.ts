import { Locale } from 'discord.js';
import { expect, onTestFinished, test } from 'vitest';
import { packageFile } from '../../src/lib/package-files.js';
import { buttonsOf } from '../../src/local-discord/message-parts.js';
import type { Message } from '../../src/local-discord/model.js';
import { lacksChromium, launchBrowser, PHONE, Tab } from '../support/browser.js';
import { idFor } from '../support/controls.js';
import { openWorld } from '../support/open-world.js';

test.skipIf(lacksChromium()).each([Locale.EnglishUS, Locale.German])(
  'on a phone in %s a lobby has two rows of buttons, and so has a paused game of Snap',
  async (locale) => {
    const world = await openWorld({ locales: packageFile('locales'), rateLimits: false });
    const [ana] = world.people('Ana');
    world.guild.locale = ana.locale = locale;
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const tab = await Tab.open(browser, world, { viewport: PHONE });
    const rowsOf = async (message: Message) => {
      const tops = new Set<number | undefined>();
      const buttons = buttonsOf(message).map(({ label }) =>
        tab.pane(ana).getByRole('button', { name: label, exact: true }).last(),
      );
      for (const button of buttons) await button.waitFor();
      for (const button of buttons) tops.add((await button.boundingBox())?.y);
      return tops.size;
    };
    const { message: lobby } = await world.run(ana, '/snap start');
    const press = (handler: string) => world.settled(world.discord.forge(ana, lobby, idFor(lobby, handler)!));
    await expect.poll(() => rowsOf(lobby)).toBe(2);
    while (idFor(lobby, 'add-computer')) await press('add-computer');
    await expect.poll(() => rowsOf(lobby)).toBe(2);

    await press('start');
    await world.restart();
    const paused = () => world.sees(null).find((it) => idFor(it, 'pause'));
    await world.advance(5000, paused);
    await expect.poll(() => rowsOf(paused()!)).toBe(2);
  },
);

import { PermissionFlagsBits as Permission } from 'discord.js';
import { expect, onTestFinished, test } from 'vitest';
import { range } from '../../src/lib/lists.js';
import { withWholeAmounts } from '../../src/views/fit/amounts.js';
import { lacksChromium, launchBrowser, Tab } from '../support/browser.js';
import { openWorld } from '../support/open-world.js';
import { Phone, SMALL_PHONE } from '../support/phone.js';

test.skipIf(lacksChromium())(
  'a message is measured as the playground shows it, and one line too many is found',
  async () => {
    const world = await openWorld({ cardFaces: true });
    const [ana] = world.people('Ana');
    ana.permissions |= Permission.ManageGuild;
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const phone = await Phone.open(browser, world);
    const tab = await Tab.open(browser, world, { viewport: SMALL_PHONE });
    onTestFinished(async () => void (await Promise.all([phone.close(), tab.close()])));

    for (const line of ['/settings', '/snarkas rules', '/snap start']) {
      const { message } = await world.run(ana, line);
      const [height] = await phone.heightsOf([message]);
      const article = tab.page.locator(`[data-id="${message.id}"]`);
      await expect.poll(async () => Math.ceil((await article.boundingBox())!.height)).toBe(height);
    }

    const chat = (lines: number) => world.discord.chat(ana, world.channel, `${lines}\n`.repeat(lines));
    expect(await phone.misfits([chat(23), chat(24)])).toEqual([
      expect.stringMatching(/^\d+ px of \d+: \[\] 24 24/),
    ]);
  },
);

test.skipIf(lacksChromium())('a browser parts a number from its 💎, unless the two are tied', async () => {
  const world = await openWorld();
  const [ana] = world.people('Ana');
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const phone = await Phone.open(browser, world);
  onTestFinished(() => phone.close());
  for (const [mark, amount] of [
    ['', '42💎'],
    ['', '**42**💎'],
    ['', '42 💎'],
    ['-# ', '42💎'],
    ['# ', '42💎'],
  ]) {
    const lines = range(60).map((length) => `${mark}${'i '.repeat(length)}${amount}`);
    const misfits = (texts: string[]) =>
      phone.misfits(texts.map((it) => world.discord.chat(ana, world.channel, it)));
    expect(await misfits(lines)).not.toEqual([]);
    expect(await misfits(lines.map((it) => withWholeAmounts(it)))).toEqual([]);
  }
});

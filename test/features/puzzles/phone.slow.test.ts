import { Locale } from 'discord.js';
import { expect, onTestFinished, test } from 'vitest';
import { allShipped } from '../../../src/features/puzzles/shipped.js';
import { DAY, MINUTE } from '../../../src/lib/clock.js';
import { packageFile } from '../../../src/lib/package-files.js';
import { lacksChromium, launchBrowser } from '../../support/browser.js';
import { idFor } from '../../support/controls.js';
import { openWorld } from '../../support/open-world.js';
import { Phone, screensOf } from '../../support/phone.js';
import { Solver } from '../../support/puzzles.js';
import { SnarkasGame } from '../../support/snarkas.js';

test.skipIf(lacksChromium()).each([true, false])(
  'the lessons, the longest puzzles and missed wins fit a phone in English and German (faces: %s)',
  async (cardFaces) => {
    const world = await openWorld({ cardFaces, rateLimits: false, locales: packageFile('locales') });
    const people = world.people('Ana', 'Ben');
    await (
      await SnarkasGame.start(world, people, 'must_capture:true')
    ).skip(undefined, (plays) => plays.at(-1)!);
    await world.advance(MINUTE);
    await world.restart(DAY);
    world.store.settings.change(world.guild.id, { snarkas: { gems: { '7': [1, 5] } } });
    people[1].locale = Locale.German;
    const longest = allShipped()
      .toSorted((a, b) => b.text.length - a.text.length)
      .slice(0, 4);

    const screens = screensOf(world);
    for (const member of people) {
      // From /play, they also have its way back.
      const { message } = await world.run(member, '/play');
      await world.press(member, idFor(message, 'puzzle')!, message);
      const solver = new Solver(world, member, message);
      await solver.solveSome(5);
      const tryAll = async () => {
        await solver.miss();
        for (const handler of ['puzzle-answer', 'puzzle-again'] as const) await solver.press(handler);
        await solver.solve();
      };
      while (solver.attempt!.key.includes('-')) await tryAll().then(() => solver.press('puzzle'));
      for (const { index } of longest) {
        await world.settled(world.discord.forge(member, message, `puzzle-again:all:${index}:0:0:`));
        await tryAll();
      }
    }

    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const phone = await Phone.open(browser, world);
    onTestFinished(() => phone.close());
    expect(screens.length).toBeGreaterThan(100);
    expect(await phone.misfits(screens)).toEqual([]);
  },
);

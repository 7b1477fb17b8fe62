import { Locale, PermissionFlagsBits as Permission } from 'discord.js';
import { expect, onTestFinished, test } from 'vitest';
import { MINUTE } from '../../src/lib/clock.js';
import { packageFile } from '../../src/lib/package-files.js';
import type { Member, Message } from '../../src/local-discord/model.js';
import { play } from '../features/daily/players.js';
import { lacksChromium, launchBrowser } from '../support/browser.js';
import { idFor } from '../support/controls.js';
import { DAILY_DEAL } from '../support/defaults.js';
import { openWorld } from '../support/open-world.js';
import { Phone, screensOf } from '../support/phone.js';
import { gather } from '../support/places.js';

const LOCALES = [
  Locale.EnglishUS,
  Locale.German,
  Locale.SpanishES,
  Locale.French,
  Locale.PortugueseBR,
  Locale.Polish,
  Locale.Russian,
  Locale.Japanese,
];

test.skipIf(lacksChromium())(
  'duels, the daily deal and /settings fit a phone without the bot, in every language',
  async () => {
    const world = await openWorld({
      locales: packageFile('locales'),
      cardFaces: true,
      rateLimits: false,
      dailyDeal: DAILY_DEAL,
    });
    const { discord } = world;
    world.people('Viewer');
    const screens = screensOf(world);
    for (const locale of LOCALES) {
      const { channel, people } = gather(discord, 'strange-server', 'W'.repeat(32), 'M'.repeat(32));
      const [ana, ben] = people;
      channel.guild.locale = ana.locale = ben.locale = locale;
      ana.permissions |= Permission.ManageGuild | Permission.ModerateMembers;
      const run = async (line: string) => (await world.run(ana, line, channel)).message;
      const press = async (member: Member, on: Message, name: string, id = idFor(on, name)!) => {
        await world.advance(MINUTE / 10);
        await world.settled(discord.forge(member, on, id));
        return world.sees(member, channel).at(-1)!;
      };
      const card = await run(`/snarkas duel opponent:${ben.id}`);
      await play(world, [{ member: ben, screen: await press(ben, card, 'duel'), habit: 0 }]);
      const screen = await press(ana, await run('/daily'), 'daily');
      await play(world, [{ member: ana, screen, habit: 0 }]);
      await press(ben, await press(ana, screen, 'daily-share'), 'daily-board');
      await run('/settings');
      await run('/settings time_zone:Tokyo');
      await press(ana, await run(`/moderate member:${ben.id}`), 'moderate-erase');
    }
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const phone = await Phone.open(browser, world);
    onTestFinished(() => phone.close());
    const lasting = new Set(screens.filter((it) => !idFor(it, 'duel-play') && !idFor(it, 'daily-play')));
    expect(await phone.misfits([...lasting])).toEqual([]);
    expect(discord.traffic.refused).toEqual([]);
  },
);

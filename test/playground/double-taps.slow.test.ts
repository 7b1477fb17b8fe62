import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { Locale } from 'discord.js';
import { expect, onTestFinished, test } from 'vitest';
import { range } from '../../src/lib/lists.js';
import { packageFile } from '../../src/lib/package-files.js';
import { lacksChromium, launchBrowser } from '../support/browser.js';
import { DAILY_DEAL } from '../support/defaults.js';
import { DoubleTaps } from '../support/monkey/double-taps.js';
import { Monkey } from '../support/monkey/monkey.js';
import { openWorld } from '../support/open-world.js';
import { Phone } from '../support/phone.js';
import { scratch } from '../support/scratch.js';

const DEEDS = 40;
/** Some of the handlers whose buttons it must have met. */
const MET = (
  'join start leave options teams rules hand rematch accept play-game open practice notify board achievements-share ' +
  'daily daily-share duel cup-join forget moderate moderate-void settings-season welcome-post'
).split(' ');

test.skipIf(lacksChromium()).each([Locale.EnglishUS, Locale.German])(
  'on a phone in %s, no second tap on a button that the monkey meets costs anything',
  async (locale) => {
    // The monkey would choose any language that there is.
    const locales = scratch();
    if (locale === Locale.German) copyFileSync(packageFile('locales/de.json'), join(locales, 'de.json'));
    const world = await openWorld({ locales, dailyDeal: DAILY_DEAL, rateLimits: false, cardFaces: true });
    const monkey = new Monkey(world, 1, 20);
    const { crowd, walks } = monkey;
    crowd.takesTurns = true;
    for (const it of [world.guild, ...crowd.everybody]) it.locale = locale;
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const phone = await Phone.open(browser, world);
    onTestFinished(() => phone.close());

    const taps = new DoubleTaps(crowd, phone);
    const { owner, people } = crowd;
    const run = (line: string, member = owner, channel = world.channel) =>
      world.settled(crowd.run(member, channel, line));
    const askToVoid = async () => {
      const ended = 'SELECT id FROM games WHERE guild_id = ? AND ended_at NOT NULL';
      const customId = `moderate-void:${people[1]!.id}:${world.store.sql.column(ended, world.guild.id)[0]}`;
      const { message } = await run(`/moderate member:${people[1]!.id}`);
      await world.settled(await crowd.press({ member: owner, message, customId, stale: true }));
    };
    const lobbyOfFour = async () => {
      await run('/snarkas start', people[0]);
      await walks.pressNewest('join', world.channel, people.slice(1, 4));
    };
    // By chance alone it would take long to meet all these.
    for (const deed of [
      // Only somebody with a medal can share it, and later their games may have been erased.
      async () => {
        for (const member of people) await walks.follow(member, '/gems', [/^achievements(:|$)/]);
      },
      ...world.discord.commandsFor(owner).map(
        ({ name }) =>
          () =>
            run(`/${name}`),
      ),
      () => run(`/moderate member:${people[0]!.id}`),
      askToVoid,
      lobbyOfFour,
      () => run(`/snap start opponent:${people[1]!.id}`, people[2], world.discord.addChannel(world.guild)),
      () => run(`/snarkas duel opponent:${people[3]!.id}`, people[4]),
      () => walks.playDaily(people[5]!, Infinity),
      () => walks.startRound(),
      ...range(DEEDS).map(() => () => monkey.doSomething()),
    ]) {
      await deed();
      await taps.catchUp();
    }
    expect(taps.faults).toEqual([]);
    expect([...taps.handlers]).toEqual(expect.arrayContaining(MET));
  },
  300_000,
);

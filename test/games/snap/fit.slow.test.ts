import { Locale } from 'discord.js';
import { expect, onTestFinished, test } from 'vitest';
import { DECKS, VARIANTS } from '../../../src/games/snap/rules/options.js';
import { SECOND } from '../../../src/lib/clock.js';
import { range } from '../../../src/lib/lists.js';
import { packageFile } from '../../../src/lib/package-files.js';
import type { Member, Message } from '../../../src/local-discord/model.js';
import { LONGEST_QUEUE } from '../../../src/tables/waiting/queue.js';
import { lacksChromium, launchBrowser } from '../../support/browser.js';
import { idFor, usableIdsOn } from '../../support/controls.js';
import { openWorld } from '../../support/open-world.js';
import { Phone, screensOf } from '../../support/phone.js';
import { SnapGame } from '../../support/snap.js';

const NAMES = [
  'W'.repeat(32),
  'Maximiliane von Hohenberg',
  'Maximiliane von Hohenburg',
  '🎉'.repeat(16),
  '長谷川さくらこさくらこ',
  'Bartholomew',
];

test.skipIf(lacksChromium()).each([Locale.EnglishUS, Locale.German])(
  'in %s a table keeps one height through a game and fits a phone, as do its rules and its replay',
  async (locale) => {
    const world = await openWorld({ locales: packageFile('locales'), rateLimits: false });
    const everybody = world.people(...NAMES) as Member[];
    for (const it of [world.guild, ...everybody]) it.locale = locale;
    const host = everybody[0]!;
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const phone = await Phone.open(browser, world);
    onTestFinished(() => phone.close());
    const screens = screensOf(world);
    const press = (member: Member, message: Message, id: string) =>
      world.settled(world.discord.forge(member, message, id));
    const readThrough = async (message: Message, isNext: (id: string, page: number) => boolean) => {
      for (let page = 1, id; (id = usableIdsOn(message).find((it) => isNext(it, page))); page++)
        await press(host, message, id);
    };
    const misfits: string[] = [];

    for (const [index, variant] of VARIANTS.entries())
      for (const players of [variant === 'classic' ? 4 : 3, 6]) {
        const people = everybody.slice(0, players);
        const deck = DECKS[(index + players) % DECKS.length]!;
        const { id, message } = await world.run(
          host,
          `/snap start variant:${variant} deck:${deck} flip:manual minutes:2`,
        );
        for (const guest of people.slice(1)) await press(guest, message, idFor(message, 'join')!);
        screens.length = 0;
        await press(host, message, idFor(message, 'start')!);
        const game = new SnapGame(world, id, people);
        game.onFlip = ({ number }) => {
          const call = game.state.match?.calls[0];
          const times = call ? [412, 450, 1900, 700, 1400, 1100] : number % 9 === 1 ? [1100] : [];
          times
            .slice(0, players)
            .forEach((ms, seat) => game.pressAfter(ms, (seat + number) % players, `${call ?? 'snap'}:${id}`));
        };
        await game.playUntil(() => game.flips.length === 4);
        await world.settled(game.press(1, `pause:${id}`));
        await game.playUntil(() => game.state.paused);
        const rules = await press(host, game.table, `rules:${id}`);
        await readThrough(
          rules.message,
          (it, page) => it.startsWith('help:') && it.split(':')[3] === String(page),
        );
        await world.advance(SECOND);
        await world.settled(game.press(1, `pause:${id}`));
        await game.playUntil();
        const tables = screens
          .filter((it) => idFor(it, 'snap'))
          .map((it) => ({ ...it, command: message.command, repliesTo: null }));
        expect([...new Set(await phone.heightsOf(tables))], `${variant} for ${players}`).toHaveLength(1);

        const replay = await press(host, rules.message, `replay-step:${id}:first:0`);
        await readThrough(replay.message, (it) => it.includes(':next:'));
        misfits.push(...(await phone.misfits([...tables, ...screens.filter((it) => it.onlyFor)])));
      }

    // With the menu of variants, and the way back to another game.
    await world.run(host, '/snarkas start computer:easy');
    const { message: rules } = await world.run(host, '/snap rules');
    screens.length = 0;
    for (const variant of VARIANTS) await world.choose(host, rules, variant);
    misfits.push(...(await phone.misfits(screens.filter((it) => idFor(it, 'help')))));

    const lesson = await world.run(world.people('Newcomer')[0], '/snap start computer:easy flip:manual');
    expect([...misfits, ...(await phone.misfits([lesson.message]))]).toEqual([]);
  },
);

test.skipIf(lacksChromium()).each([
  [Locale.EnglishUS, 4],
  [Locale.PortugueseBR, 1],
  [Locale.Russian, 2],
])('in %s a full table with %i computers keeps one height', async (locale, computers) => {
  const world = await openWorld({ locales: packageFile('locales'), rateLimits: false });
  const people = world.people(...NAMES.slice(computers)) as Member[];
  world.guild.locale = locale;
  const [host, ...guests] = people as [Member, ...Member[]];
  const { id, message } = await world.run(host, '/snap start');
  const press = (member: Member, handler: string) =>
    world.settled(world.discord.forge(member, message, idFor(message, handler)!));
  for (const guest of guests) await press(guest, 'join');
  for (let added = 0; added < computers; added++) await press(host, 'add-computer');
  const screens = screensOf(world);
  await press(host, 'start');
  const game = new SnapGame(world, id, people);
  await game.playUntil(() => game.entries('race').length >= 4);

  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const phone = await Phone.open(browser, world);
  onTestFinished(() => phone.close());
  const tables = screens.filter((it) => it.id === message.id && idFor(it, 'snap'));
  expect(game.record.seats).toHaveLength(6);
  expect([...new Set(await phone.heightsOf(tables))]).toHaveLength(1);
  expect(await phone.misfits(tables)).toEqual([]);
});

test.skipIf(lacksChromium())(
  'a full lobby, its table and its ending fit with the longest queue',
  async () => {
    const world = await openWorld({ locales: packageFile('locales'), rateLimits: false });
    const people = world.people(...NAMES) as Member[];
    const queue = world.people(...range(LONGEST_QUEUE).map((it) => NAMES[it % NAMES.length]!));
    world.guild.locale = Locale.German;
    const [host, ...guests] = people as [Member, ...Member[]];
    const screens = screensOf(world);
    const { id, message } = await world.run(host, '/snap start minutes:2');
    const press = (member: Member, handler: string) =>
      world.settled(world.discord.forge(member, message, `${handler}:${id}`));
    for (const guest of guests) await press(guest, 'join');
    for (const member of queue) await press(member, 'next');
    await press(host, 'start');
    const game = new SnapGame(world, id, people);
    game.onFlip = ({ number }) => {
      const call = game.state.match?.calls[0];
      if (call) game.pressAfter(400, number % people.length, `${call}:${id}`);
    };
    await game.playUntil();

    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const phone = await Phone.open(browser, world);
    onTestFinished(() => phone.close());
    expect(game.record.queue).toHaveLength(LONGEST_QUEUE);
    expect(await phone.misfits(screens)).toEqual([]);
  },
);

import { Locale } from 'discord.js';
import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { MINUTE } from '../../../src/lib/clock.js';
import { range } from '../../../src/lib/lists.js';
import { packageFile } from '../../../src/lib/package-files.js';
import { textOf } from '../../../src/local-discord/message-parts.js';
import type { Member } from '../../../src/local-discord/model.js';
import { LONGEST_QUEUE } from '../../../src/tables/waiting/queue.js';
import { lacksChromium, launchBrowser } from '../../support/browser.js';
import { idFor } from '../../support/controls.js';
import { openWorld } from '../../support/open-world.js';
import { Phone, screensOf } from '../../support/phone.js';
import { SnarkasGame } from '../../support/snarkas.js';
import type { World } from '../../support/world.js';

const NAMES = [
  'Maximiliane von Hohenzollern-Sig',
  'WOLFGANG AMADEUS MOZART THE 2ND!',
  'Bartholomew Montgomery-Wodehouse',
  'xXx_Shadow_Dragon_Master_2009_xX',
];

/** A press in any language. */
function send(world: World, member: Member, customId: string) {
  return world.settled(world.discord.forge(member, world.sees(null).at(-1)!, customId));
}

async function startWith(world: World, [host, ...guests]: Member[], line: string) {
  const { id } = await world.run(host!, line);
  for (const guest of guests) await send(world, guest, `join:${id}`);
  await send(world, host!, `start:${id}`);
  return { id };
}

async function playSlowGame(world: World, id: string, people: Member[]) {
  const game = new SnarkasGame(world, id, people);
  while ((await world.advance(MINUTE), !game.record.ending)) {
    await send(world, people[game.state.turn]!, `hand:${id}`);
    await game.play();
  }
}

describe.skipIf(lacksChromium())('on a phone of 375 × 667', () => {
  let browser: Browser;
  beforeAll(async () => void (browser = await launchBrowser()));
  afterAll(() => browser.close());

  async function longNames(count: number, locale: Locale, cardFaces = false, seed = 1) {
    const world = await openWorld({ locales: packageFile('locales'), cardFaces, rateLimits: false, seed });
    const people = world.people(...NAMES.slice(0, count));
    for (const it of [world.guild, ...people]) it.locale = locale;
    const phone = await Phone.open(browser, world);
    onTestFinished(() => phone.close());
    return { world, people, phone, screens: screensOf(world) };
  }

  test.each([
    [4, Locale.German, false],
    [4, Locale.EnglishUS, true],
    [3, Locale.German, true],
    [1, Locale.German, false],
  ])(
    'a whole game for %i with long names fits, and its replay: %s, faces %s',
    async (count, locale, cardFaces) => {
      const { world, people, phone, screens } = await longNames(count, locale, cardFaces);
      const [host = people[0]!, ...guests] = people;
      const press = (handler: string, member = host) => {
        const message = world.sees(member).findLast((it) => idFor(it, handler))!;
        return world.settled(world.discord.forge(member, message, idFor(message, handler)!));
      };

      const { id } = await world.run(host, `/snarkas start${count === 1 ? ' computer:normal' : ''}`);
      for (const guest of guests) await press('join', guest);
      if (count > 1) await press('start');
      const game = new SnarkasGame(world, id, people);
      while ((await world.advance(MINUTE, () => game.turn ?? game.record.ending)) && game.turn) {
        if (count === 1 && game.state.turnNumber % 12 < 2) await press('unseen');
        if (count === 1 && game.state.turnNumber % 10 < 2) await press('hint');
        await game.play();
      }
      await world.advance(MINUTE);
      const { message: replay } = await press('replay');
      for (let step = 1; step <= game.state.turnNumber + game.state.rounds.length; step++)
        await world.settled(world.discord.forge(host, replay, `replay-step:${id}:next:${step}`));

      expect(game.record.status).toBe('finished');
      expect(await phone.misfits(screens)).toEqual([]);
    },
  );

  test.each([
    [3, 0, Locale.German],
    [4, 0, Locale.German],
    [3, 0, Locale.EnglishUS],
    [4, 2, Locale.German],
  ])(
    'a slow game for %i fits with the plays made for them, when %i have left: %s',
    async (count, left, locale) => {
      const { world, people, phone, screens } = await longNames(count, locale);
      const { id } = await startWith(world, people, '/snarkas start turn_hours:12');
      for (const member of people.slice(count - left)) await send(world, member, `quit:${id}:yes`);
      await playSlowGame(world, id, people);
      expect(await phone.misfits(screens)).toEqual([]);
    },
  );

  test.each([
    [Locale.German, true, 'capture'],
    [Locale.German, false, 'trail'],
    [Locale.German, true, 'trail'],
  ] as const)(
    'a lobby, table and ending fit with the longest queue: %s, faces %s, when all four %s',
    async (locale, cardFaces, habit) => {
      const { world, people, phone, screens } = await longNames(4, locale, cardFaces);
      const [host = people[0]!, ...guests] = people;
      const queue = world.people(...range(LONGEST_QUEUE).map((it) => NAMES[it % NAMES.length]!));
      const { id } = await world.run(host, '/snarkas start');
      for (const guest of guests) await send(world, guest, `join:${id}`);
      for (const member of queue) await send(world, member, `next:${id}`);
      await send(world, host, `start:${id}`);
      const game = new SnarkasGame(world, id, people);
      await game.playUntil(undefined, (plays) => plays.at(habit === 'trail' ? -1 : 0)!);
      await world.advance(MINUTE);

      expect(screens.map(textOf).join('\n')).toMatch(/^-# Nächste Partie: [^,]+, [^,]+ \+8$/m);
      expect(await phone.misfits(screens)).toEqual([]);
    },
  );

  test.each([
    { leavers: [], seed: 1 },
    { leavers: [0, 2, 3], seed: 2 },
  ])('a slow game fits when its last four plays were made at once, without seats $leavers', async (it) => {
    const { world, people, phone, screens } = await longNames(4, Locale.German, false, it.seed);
    const { id } = await startWith(world, people, '/snarkas start turn_hours:12 must_capture:true');
    const table = world.sees(null).findLast((message) => idFor(message, 'next'))!;
    for (const member of world.people('Gustavo', 'Henrietta'))
      await world.settled(world.discord.forge(member, table, `next:${id}`));
    for (const seat of it.leavers) await send(world, people[seat]!, `quit:${id}:yes`);
    await playSlowGame(world, id, people);
    expect(await phone.misfits(screens)).toEqual([]);
  });

  test('a game of four that everybody left before a play fits, and its replay', async () => {
    const { world, people, phone, screens } = await longNames(4, Locale.German);
    const { id } = await startWith(world, people, '/snarkas start');
    for (const member of people) await send(world, member, `quit:${id}:yes`);
    await world.advance(MINUTE);
    // The way back to another game takes a row.
    await world.run(people[0]!, '/snarkas start computer:easy');
    expect(textOf((await send(world, people[0]!, `replay:${id}`)).message)).toContain('Runde 1');
    expect(await phone.misfits(screens)).toEqual([]);
  });
});

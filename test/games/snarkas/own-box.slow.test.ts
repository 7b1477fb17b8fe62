import { describe, expect, onTestFinished, test } from 'vitest';
import playOn from '../../../src/features/daily/trial.js';
import { entryOf, USUAL_BOX, type Box } from '../../../src/games/snarkas/rules/box.js';
import type { SnarkasOptions } from '../../../src/games/snarkas/rules/types.js';
import { finalLead } from '../../../src/games/snarkas/seeded-round/leads.js';
import { dealFrom, roundOptions } from '../../../src/games/snarkas/seeded-round/round.js';
import type { SnarkasRecord } from '../../../src/games/snarkas/table/snarkas-table.js';
import { DAY, MINUTE } from '../../../src/lib/clock.js';
import { range } from '../../../src/lib/lists.js';
import { packageFile } from '../../../src/lib/package-files.js';
import { optionsOf, textOf } from '../../../src/local-discord/message-parts.js';
import { PermissionFlagsBits as Permission } from 'discord.js';
import { findGames } from '../../../src/store/games/game-rows.js';
import { attemptOf, play, sitDown } from '../../features/daily/players.js';
import { Match } from '../../features/duels/duellists.js';
import { boxPageOf, setBox } from '../../support/box.js';
import { lacksChromium, launchBrowser } from '../../support/browser.js';
import { idFor } from '../../support/controls.js';
import { checkStore } from '../../support/invariants.js';
import { openWorld } from '../../support/open-world.js';
import { Phone, screensOf } from '../../support/phone.js';
import { exportOf, importText, newStore } from '../../support/sample-games.js';
import { SnarkasGame } from '../../support/snarkas.js';
import { Cup } from '../../support/tournament.js';
import type { World } from '../../support/world.js';
import { FULLEST_BOX, MOTLEY_BOX } from './rules/boxes.js';
import { layingRound } from './rules/positions.js';

const OURS: Box = { '7': [2, 4], '10': [4, 1], Z: [3, 5] };

/** Of every game so far, in order. It also checks them, and that they survive an export. */
function boxesIn({ store }: World): (Box | undefined)[] {
  checkStore(store);
  const copy = newStore();
  importText(copy, exportOf(store));
  expect(JSON.parse(exportOf(copy))).toEqual(JSON.parse(exportOf(store)));
  return findGames(copy.sql, 'true ORDER BY CAST(id AS INTEGER)').map(
    (it) => (it.options as SnarkasOptions).gems,
  );
}

describe('after a change of the box', () => {
  test('a slow game plays on with its own, is replayed with it, and hands it to its rematch', async () => {
    const world = await openWorld();
    const [ana, ben] = world.people('Ana', 'Ben');
    setBox(world, OURS);
    const game = await SnarkasGame.start(world, [ana, ben], 'goal:0 turn_hours:24');
    setBox(world, FULLEST_BOX);
    await game.playUntil(() => game.plays.length > 4);
    await world.restart();
    await game.playUntil();
    const { message } = await world.press(ana, 'Replay');
    expect(textOf(message)).toContain('Ana');
    await world.press(ana, 'Rematch');
    await world.run(ben, '/snarkas start', world.discord.addChannel(world.guild));
    expect(boxesIn(world)).toEqual([OURS, OURS, FULLEST_BOX]);
  });

  test('a challenge that is opened again has its own', async () => {
    const world = await openWorld();
    const [ana, ben] = world.people('Ana', 'Ben');
    setBox(world, OURS);
    const { message } = await world.run(ana, `/snarkas start opponent:${ben.id}`);
    expect(textOf(message)).toContain('This server’s own box');
    setBox(world, undefined);
    await world.advance(60 * MINUTE, () => world.withButton(ben, "I'm here now"));
    await world.press(ben, "I'm here now");
    expect(boxesIn(world)).toEqual([OURS, OURS]);
  });

  test('a tournament deals the one of its sign-up', async () => {
    const world = await openWorld();
    setBox(world, OURS);
    const cup = await Cup.signUp(world, 4);
    setBox(world, undefined);
    await world.press(cup.people[0]!, 'Start');
    await cup.breathe();
    expect(cup.text).toContain('This server’s own box');
    for (const pair of cup.called) await cup.ready(pair);
    expect(boxesIn(world)).toEqual([OURS, OURS]);
  });

  test.each([
    [OURS, undefined],
    [undefined, OURS],
  ])('both sides of a duel, and its rules, have the one that it was opened with', async (first, later) => {
    const world = await openWorld();
    const [ana, ben] = world.people('Ana', 'Ben');
    setBox(world, first);
    const duel = await Match.open(world, ana, ben);
    setBox(world, later);
    await duel.play(ana);
    await world.restart();
    const { message: rules } = await world.press(ben, 'Rules', duel.card);
    for (const page of ['Collecting', 'Special cards', 'Gems'])
      await world.press(ben, `Next: ${page}`, rules);
    expect(textOf(rules)).toContain(first ? 'has 27💎' : 'has 13💎');
    await duel.play(ben);
    const [one, other] = duel.record.sides;
    expect(one.result!.score).toBe(other.result!.score);
    expect(boxesIn(world)).toEqual([first, first]);
  });

  test('the daily deal keeps its cards and their par until the day turns, and gives no second attempt', async () => {
    const world = await openWorld();
    const [ana, ben] = world.people('Ana', 'Ben');
    setBox(world, OURS);
    await play(world, await sitDown(world, [ana]));
    setBox(world, undefined);
    await play(world, await sitDown(world, [ben]));
    expect(attemptOf(world, ben).state).toEqual(attemptOf(world, ana).state);
    expect(idFor((await world.run(ana, '/daily')).message, 'daily')).toBeUndefined();

    let trial = {
      state: dealFrom(attemptOf(world, ana).seed!, 0, roundOptions({ gems: OURS })).state,
      whim: 0,
    };
    while (!trial.state.winners) trial = playOn(trial);
    expect(attemptOf(world, ben).origin).toMatchObject({ par: finalLead(trial.state) });

    await world.skip(DAY);
    await sitDown(world, [ana]);
    expect(boxesIn(world)).toEqual([OURS, OURS, undefined]);
  }, 120_000);
});

test.each([
  { gems: FULLEST_BOX, cardFaces: true, locale: 'ja' },
  { gems: MOTLEY_BOX, cardFaces: true, locale: 'en-US' },
  { gems: FULLEST_BOX, cardFaces: false, locale: 'ru' },
])(
  'every Flop up to 48 cards of a box full of stars fits Discord whole ($locale)',
  async ({ gems, cardFaces, locale }) => {
    const world = await openWorld({ cardFaces, locales: packageFile('locales') });
    const people = world.people('*'.repeat(32), '_'.repeat(32));
    setBox(world, gems);
    const game = await SnarkasGame.start(world, people);
    const states = layingRound(2, gems);
    world.store.games.save({ ...(game.record as SnarkasRecord), state: states[0]! }, [], []);
    await world.restart();
    for (const member of people) await world.run(Object.assign(member, { locale }), '/snarkas hand');

    for (const state of states) {
      expect(game.state.flop).toEqual(state.flop);
      const { member, hand } = game.turn!;
      const cards = state.flop.length + state.hands[state.turn]!.length;
      if (cardFaces) expect(textOf(hand).split('<:').length).toBeGreaterThan(cards);
      expect(textOf(hand)).not.toMatch(/^…$/m);
      const [last] = states.slice(-1);
      const value = state === last ? optionsOf(hand)[0]!.value : state.hands[state.turn]![0]!;
      await world.advance(2000);
      await world.settled(world.discord.forge(member, hand, idFor(hand, 'play')!, { values: [value] }));
    }
    expect(game.state.sides[0]!.collected).toHaveLength(49);
  },
);

test.skipIf(lacksChromium())(
  'the rules and the box’s page fit a small phone in each language, on the usual box and the fullest',
  async () => {
    const world = await openWorld({ cardFaces: true, locales: packageFile('locales') });
    const { discord, guild } = world;
    const readers = ['en-US', 'de', 'es-ES', 'fr', 'ja', 'pl', 'pt-BR', 'ru'].flatMap((locale) =>
      [false, true].map((cardsAsWords) => {
        const member = discord.addMember(guild, 'Mo', { permissions: Permission.ManageGuild });
        world.store.preferences.change(guild.id, member.id, { cardsAsWords });
        return Object.assign(member, { locale });
      }),
    );
    // A button back to their game makes each page taller.
    for (const member of readers) await world.run(member, '/snarkas start computer:easy');
    const screens = screensOf(world);
    for (const gems of [undefined, FULLEST_BOX])
      for (const turn_hours of [0, 24])
        for (const member of readers) {
          setBox(world, gems);
          world.store.settings.change(guild.id, {
            snarkas: { turn_hours, must_capture: turn_hours > 0 },
          });
          const message = await boxPageOf(world, member);
          // A choice that is refused and one that is saved each bring their notice.
          for (const value of ['many', String(entryOf('7', gems ?? USUAL_BOX)[1])])
            await world.settled(
              discord.forge(member, message, 'equipment-set:snarkas:7:gems', { values: [value] }),
            );
          const ids = range(10).flatMap((page) => [`help::snarkas:${page}`, `daily-rules:${page}`]);
          for (const id of ['equipment-usual:snarkas', ...ids])
            await world.settled(discord.forge(member, message, id));
        }

    const browser = await launchBrowser();
    const phone = await Phone.open(browser, world);
    onTestFinished(async () => {
      await phone.close();
      await browser.close();
    });
    const own = screens.filter((it) =>
      ['help', 'daily-rules', 'equipment'].some((handler) => idFor(it, handler)),
    );
    expect(own.length).toBeGreaterThan(4 * readers.length * 20);
    expect(await phone.misfits(own)).toEqual([]);
  },
);

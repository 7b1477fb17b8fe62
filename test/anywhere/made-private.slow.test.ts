import { PermissionFlagsBits as Permission } from 'discord.js';
import { describe, expect, onTestFinished, test } from 'vitest';
import { HOUR, MINUTE, SECOND } from '../../src/lib/clock.js';
import { textOf } from '../../src/local-discord/message-parts.js';
import type { Member, Message } from '../../src/local-discord/model.js';
import { lacksChromium, launchBrowser } from '../support/browser.js';
import { t } from '../support/english.js';
import { openWorld, privateAnswer } from '../support/open-world.js';
import { Phone, screensOf } from '../support/phone.js';
import { gather } from '../support/places.js';
import { SnarkasGame } from '../support/snarkas.js';

const LINE = t('table.made-private.external-apps');
const WHY = t('trouble.unseen.external-apps');

/** How the bot can learn that a member's messages are private. */
type Sign = 'permissions' | 'answers';

async function setUp(sign: Sign = 'permissions') {
  const world = await openWorld();
  const { discord } = world;
  onTestFinished(() => expect(discord.traffic.refused).toEqual([]));
  const { channel, people } = gather(discord, 'strange-server', 'Ana', 'Ben');
  const [ana, ben] = people;
  discord.install(ben);
  const mute = (member: Member): void => {
    if (sign === 'answers') member.answersPrivately = true;
    else member.permissions &= ~Permission.UseExternalApps;
  };
  const tablesOf = (member: Member | null): Message[] =>
    world
      .sees(member, channel)
      .filter((it) => JSON.stringify(it.components).includes('"rules:') && !textOf(it).includes('YOUR HAND'));
  return { world, discord, channel, ana, ben, mute, tablesOf };
}

describe.each<Sign>(['permissions', 'answers'])(
  'where Discord’s %s say that messages are private',
  (sign) => {
    test('a game against the computer is played to its end and again, through a restart', async () => {
      const { world, channel, ana, mute, tablesOf } = await setUp(sign);
      mute(ana);
      const game = await SnarkasGame.start(world, [ana], 'computer:easy', channel);
      const [first] = tablesOf(ana);
      expect(textOf(first!)).toContain(LINE);
      for (const label of ['Rules', 'My hand']) {
        await world.advance(2 * SECOND);
        expect((await world.press(ana, label, first)).message).not.toBe(first);
      }

      const began = world.clock.now();
      await world.restart();
      while (await game.play()) {
        await world.advance(40 * SECOND);
        if (!game.record.ending) expect(tablesOf(ana).map(textOf)).toEqual([expect.stringContaining(LINE)]);
      }
      expect(world.clock.now() - began).toBeGreaterThan(16 * MINUTE);
      expect(game.record.status).toBe('finished');
      const ending = world
        .sees(ana, channel)
        .find(
          (it) => JSON.stringify(it.components).includes('"replay:') && !textOf(it).includes('YOUR HAND'),
        )!;
      expect((await world.press(ana, 'Replay', ending)).message).not.toBe(ending);
      await world.advance(2 * SECOND);
      expect(textOf((await world.press(ana, 'Rematch', ending)).message)).toContain(LINE);
      expect(world.sees(null, channel)).toEqual([]);
    });

    test('Snap against the computer runs there, and keeps nobody from the channel', async () => {
      const { world, channel, ana, ben, mute, tablesOf } = await setUp(sign);
      mute(ana);
      const solo = await world.run(ana, '/snap start computer:hard', channel);
      expect(privateAnswer(await world.run(ben, '/snap table', channel))).toBe(
        t('table.none-here', { game: 'Snap' }),
      );
      const other = await world.run(ben, '/snap start computer:easy', channel);
      expect([other.message.onlyFor, world.game(solo).status]).toEqual([null, 'playing']);

      for (let presses = 0; presses < 200 && !world.game(solo).ending; presses++) {
        await world.advance(4 * SECOND);
        const [table, ...more] = tablesOf(ana).filter((it) => it.onlyFor);
        if (world.game(solo).ending) break;
        expect(more).toEqual([]);
        await world.press(ana, 'SNAP!', table);
      }
      expect(world.game(solo).status).toBe('finished');
      expect(world.withButton(ana, 'Rematch', channel)?.onlyFor).toBe(ana.id);
    });

    test.each(['/snap start', '/snap start opponent:Ben', '/snap start thread:True'])(
      '%s leaves no table in the way',
      async (line) => {
        const { world, channel, ana, ben, mute } = await setUp(sign);
        mute(ana);
        await world.run(ana, line, channel);

        expect(textOf(world.sees(ana, channel).at(-1)!)).toContain(WHY);
        expect(world.store.sql.column('SELECT id FROM games WHERE ended_at IS NULL')).toEqual([]);
        await world.advance(2 * SECOND);
        expect(world.game(await world.press(ana, 'easy', channel)).status).toBe('playing');
        expect((await world.run(ben, '/snap start', channel)).message.onlyFor).toBeNull();
      },
    );

    test('a table, its scores and its ending stay public when only the second player’s are', async () => {
      const { world, channel, ana, ben, mute, tablesOf } = await setUp(sign);
      mute(ben);
      const game = await SnarkasGame.start(world, [ana, ben], '', channel);
      while (await game.play()) {
        await world.advance(20 * SECOND);
        if (!game.record.ending) game.expectShown();
      }

      const rounds = world.store.games.log(game.id).filter(({ type }) => type === 'round').length;
      const isNotice = (it: Message): boolean => it.attachments.length > 0;
      expect(world.sees(null, channel).filter(isNotice).length).toBeGreaterThanOrEqual(rounds);
      expect(world.sees(ben, channel).filter((it) => it.onlyFor && isNotice(it))).toEqual([]);
      expect(world.withButton(null, 'Rematch', channel)).toBeDefined();
      expect(tablesOf(ben).filter((it) => it.onlyFor)).toEqual([]);
    });

    test('such a member can’t take a public table away by bringing it down', async () => {
      const { world, channel, ana, ben, mute, tablesOf } = await setUp(sign);
      mute(ben);
      const { message } = await world.run(ana, '/snap start', channel);
      expect(privateAnswer(await world.run(ben, '/snap table', channel))).toBe(t('table.stays'));
      expect(tablesOf(ben)).toEqual([message]);
    });
  },
);

test('a member who can’t post is told that', async () => {
  const { world, channel, ana } = await setUp();
  ana.permissions &= ~Permission.SendMessages;
  expect(privateAnswer(await world.run(ana, '/snap start', channel))).toContain(
    t('trouble.unseen.cannot-post'),
  );
  expect(privateAnswer(await world.run(ana, '/snap start computer:easy', channel))).toContain(
    t('table.made-private.cannot-post'),
  );
});

test('a private table goes on by tokens when the server adds the bot', async () => {
  const { world, discord, channel, ana, mute } = await setUp();
  mute(ana);
  const game = await SnarkasGame.start(world, [ana], 'computer:easy', channel);
  discord.addBot(channel.guild);
  await game.playUntil();
  expect([game.record.status, world.sees(null, channel).filter((it) => textOf(it).includes('Ana'))]).toEqual([
    'finished',
    [],
  ]);
});

test('a player who is left alone plays on in private, and the table is public again for one who returns', async () => {
  const { world, channel, ana, ben, mute, tablesOf } = await setUp();
  mute(ben);
  const game = await SnarkasGame.start(world, [ana, ben], 'turn_seconds:300', channel);
  await world.run(ana, '/snarkas leave', channel);
  await world.advance(2 * SECOND);
  await world.press(ana, t('concede.yes-leave'), channel);
  for (let plays = 0; plays < 12; plays++) {
    await game.play();
    await world.advance(2 * MINUTE);
  }
  expect(textOf(tablesOf(ben).at(-1)!)).toContain(LINE);

  await world.press(ana, 'My hand', world.table(channel));
  await world.advance(10 * SECOND);
  expect(tablesOf(ben).at(-1)?.onlyFor).toBeNull();
  game.expectShown();
});

test('a table whose last player is muted stays public while presses can change it', async () => {
  const { world, channel, ana, mute, tablesOf } = await setUp();
  const opened = await world.run(ana, '/snap start computer:hard', channel);
  await world.advance(20 * SECOND);
  mute(ana);
  for (let presses = 0; presses < 200 && !world.game(opened).ending; presses++) {
    expect(tablesOf(null).map(textOf)).toEqual([expect.not.stringContaining(LINE)]);
    await world.press(ana, 'SNAP!', channel);
    await world.advance(4 * SECOND);
  }
  expect(world.game(opened).status).toBe('finished');
  expect(world.withButton(ana, 'Rematch', channel)?.onlyFor).toBe(ana.id);
});

test('a game goes on when all its players are muted, and anybody else’s press makes it public again', async () => {
  const { world, discord, channel, ana, ben, mute, tablesOf } = await setUp();
  const game = await SnarkasGame.start(world, [ana, ben], 'turn_seconds:300', channel);
  [ana, ben].forEach(mute);
  for (let plays = 0; plays < 12; plays++) {
    await game.play();
    await world.advance(2 * MINUTE);
    expect(game.record.shelvedAt).toBeNull();
  }
  expect(textOf(tablesOf(ana).at(-1)!)).toContain(LINE);

  await world.press(discord.addMember(channel.guild, 'Cy'), 'Rules', world.table(channel));
  await world.advance(10 * SECOND);
  expect(tablesOf(ana).filter((it) => it.onlyFor)).toEqual([]);
  game.expectShown();
});

test('a muted player who comes back first plays on, and the other finds the table public', async () => {
  const { world, channel, ana, ben, mute, tablesOf } = await setUp();
  mute(ben);
  const game = await SnarkasGame.start(world, [ana, ben], '', channel);
  await game.playUntil(() => game.plays.length > 0 && game.state.turn === 1);
  await world.advance(25 * MINUTE);
  const before = game.plays.length;

  await world.press(ben, 'My hand', channel);
  await game.play();
  expect(game.plays.length).toBeGreaterThan(before);
  await world.advance(25 * MINUTE);
  await world.press(ana, 'My hand', channel);
  await world.advance(10 * SECOND);
  expect(tablesOf(ben).filter((it) => it.onlyFor)).toEqual([]);
  game.expectShown();
});

test('an expired challenge doesn’t begin behind its maker’s back', async () => {
  const { world, channel, ana, ben, mute } = await setUp();
  mute(ben);
  await world.run(ana, '/snarkas start opponent:Ben', channel);
  await world.advance(HOUR);
  expect(privateAnswer(await world.press(ben, "I'm here now", channel))).toContain(WHY);
  expect(world.store.sql.column('SELECT id FROM games WHERE ended_at IS NULL')).toEqual([]);
});

test('sharing says why nobody would see it', async () => {
  const { world, channel, ana, ben, mute } = await setUp();
  await (await SnarkasGame.start(world, [ana, ben], 'goal:0', channel)).playUntil();
  mute(ana);
  await world.run(ana, '/leaderboard', channel);
  expect(privateAnswer(await world.press(ana, t('board.share'), channel))).toBe(WHY);
  await world.run(ana, '/gems', channel);
  await world.press(ana, t('achievements.medals'), channel);
  await world.advance(5 * SECOND);
  expect(privateAnswer(await world.press(ana, t('board.share'), channel))).toBe(WHY);
});

test.skipIf(lacksChromium())('a private table fits a phone', async () => {
  const { world, channel, ana, mute } = await setUp();
  world.people('Viewer');
  mute(ana);
  const screens = screensOf(world);
  await world.run(ana, '/snarkas start', channel);
  const game = await SnarkasGame.start(world, [ana], 'computer:easy', channel);
  await game.playUntil(() => game.plays.length > 10);
  await world.run(ana, '/snap start computer:easy', world.discord.addChannel(channel.guild));
  await world.advance(20 * SECOND);
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const phone = await Phone.open(browser, world);
  onTestFinished(() => phone.close());
  expect(await phone.misfits(screens)).toEqual([]);
});

import { PermissionFlagsBits } from 'discord.js';
import type { Browser, Locator } from 'playwright-core';
import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { MINUTE, SECOND } from '../../src/lib/clock.js';
import { menusOf, optionsOf } from '../../src/local-discord/message-parts.js';
import type { Member } from '../../src/local-discord/model.js';
import { late } from '../games/snarkas/computer/tables.js';
import { lacksChromium, launchBrowser, PHONE, Tab, type TabOptions } from '../support/browser.js';
import { expectNoFault } from '../support/open-world.js';
import { SnapGame } from '../support/snap.js';
import { SnarkasGame } from '../support/snarkas.js';
import { World } from '../support/world.js';

const FOUR = ['Ana', 'Ben', 'Cy', 'Dee'] as const;
const LAPTOP = { width: 1280, height: 720 };

describe.skipIf(lacksChromium())('the playground in Chromium', () => {
  let browser: Browser;
  let world: World;
  let tab: Tab;

  beforeAll(async () => void (browser = await launchBrowser()));
  afterAll(() => browser.close());
  afterEach(async () => {
    await tab.close();
    await world.close();
    expect(tab.errors).toEqual([]);
    // One test presses while the bot is down.
    expectNoFault(world, { unanswered: true });
  });

  async function open<Names extends string[]>(viewport: TabOptions['viewport'], ...names: Names) {
    world = await World.start({ cardFaces: true });
    const people = world.people(...names);
    tab = await Tab.open(browser, world, { viewport });
    return people;
  }

  const button = (within: Locator, name: string) => within.getByRole('button', { name, exact: true }).last();
  const privateMessages = (member: Member) =>
    tab.pane(member).locator('article', { hasText: 'Only you can' });

  async function type(member: Member, line: string): Promise<void> {
    await tab.pane(member).getByRole('textbox', { name: 'Message' }).fill(line);
    await tab.page.keyboard.press('Enter');
  }

  test('on a phone, two taps on the welcome deal a hand, and a choice plays it', async () => {
    const [ana, ben] = await open(PHONE, 'Ana', 'Ben');
    world.discord.addBot(world.guild);
    await tab.press(ana, 'Snarkas');
    const opened = await tab.press(ana, 'Against the computer');
    const game = new SnarkasGame(world, opened.id, [ana]);
    expect(game.record).toMatchObject({ status: 'playing', seats: [{ name: 'Ana' }, { level: 'easy' }] });
    await world.advance(MINUTE, () => game.turn);

    await tab.page.getByRole('combobox', { name: 'Play a card' }).click();
    const offered = optionsOf(game.turn!.hand);
    const options = tab.page.getByRole('listbox').getByRole('option');
    expect(await options.allTextContents()).toEqual(
      offered.map((it) => `${it.label} ${it.description ?? ''}`),
    );
    await expect.poll(() => options.locator('img').last().evaluate(widthOf)).toBeGreaterThan(0);
    await tab.answered(() => options.last().click());
    expect(world.store.games.log(game.id).at(-1)).toMatchObject({ play: offered.at(-1)!.value, by: ana.id });

    await button(await tab.show(ben), 'My hand').waitFor();
    expect(await tab.page.getByRole('region').count()).toBe(1);
    expect(await privateMessages(ben).count()).toBe(0);

    await world.advance(MINUTE, () => game.turn);
    await tab.page.getByRole('button', { name: 'Ana' }).getByTitle('1 new for you').waitFor();
    await tab.show(ana);
    for (const left of [1, 0]) {
      await button(tab.pane(ana), 'Dismiss message').first().click();
      await expect.poll(() => privateMessages(ana).count()).toBe(left);
    }
  });

  test('four personas play Snarkas in teams to the end', async () => {
    const people = await open(LAPTOP, ...FOUR);
    const [ana, ...guests] = people;
    const opened = await tab.answered(() => type(ana, '/snarkas start'));
    for (const guest of guests) await tab.press(guest, 'Join');
    await tab.press(ana, 'Start');
    for (const member of people) await expect.poll(() => privateMessages(member).count()).toBe(1);

    // Every play costs the browser a fifth of a second, so the first of two rounds is nearly over.
    const game = new SnarkasGame(world, opened.id, people);
    const state = late({ flop: '9', hands: ['3', '4', '5', '6'], totals: [30, 30], lastCollector: 0 });
    world.store.games.save({ ...game.record, state }, [], []);
    await world.restart();
    while ((await world.advance(MINUTE, () => game.turn ?? game.record.ending)) && !game.record.ending) {
      const { member, hand } = game.turn!;
      const { placeholder } = menusOf(hand)[0]!;
      // By keyboard, which costs a fraction of two clicks.
      const menu = `[aria-label="${member.name}"] [data-id="${hand.id}"] [aria-label="${placeholder}"]:enabled`;
      await tab.answered(() => tab.page.locator(menu).press('ArrowDown+ArrowDown+Enter'));
    }

    expect(game.record).toMatchObject({ status: 'finished', ending: { reason: 'played-out' } });
    expect(game.state.rounds).toHaveLength(2);
    const plays = world.store.games.log(game.id).filter(({ type }) => type === 'play');
    expect(new Set(plays.map((play) => 'by' in play && play.by))).toEqual(
      new Set(people.map(({ id }) => id)),
    );
    const ending = tab.pane(ana).locator('article', { hasText: 'Rematch' });
    expect(await ending.getByRole('heading').first().innerText()).toMatch(/(Ana and Cy|Ben and Dee) win/);
    // Four people's first ratings and medals leave the ending no room for its chart.
    await expectPicture(tab.pane(ana).locator('article', { hasText: 'Round 1 score' }).first(), 'Ana');
  });

  test('an ending that has room shows its chart', async () => {
    const people = await open(PHONE, 'Ana', 'Ben');
    const game = await SnarkasGame.start(world, people, 'goal:0');
    await game.playUntil();
    await expectPicture(tab.pane(people[0]).locator('article', { hasText: 'Rematch' }), 'Ana');
  });

  test('four personas play Snap to the end, and SNAP! never moves', async () => {
    const people = await open(LAPTOP, ...FOUR);
    const [ana, ben, ...others] = people;
    const opened = await tab.answered(() => type(ana, '/snap start deck:short minutes:1'));
    for (const guest of [ben, ...others]) await tab.press(guest, 'Join');
    await tab.press(ana, 'Start');
    const game = new SnapGame(world, opened.id, people);

    const snap = (await button(tab.pane(ben), 'SNAP!').elementHandle())!;
    const place = await snap.boundingBox();
    let calls = 0;
    for (let seen = 0; ; seen = game.flips.length) {
      await game.playUntil(() => game.flips.length > seen);
      if (game.isOver) break;
      expect(await snap.boundingBox()).toEqual(place);
      const { call } = game.flips.at(-1)!;
      if (!call) continue;
      await world.advance(0.4 * SECOND);
      if (!game.isOver) await tab.press(people[calls++ % people.length]!, call);
    }

    await world.advance(5 * SECOND);
    expect(game.record.status).toBe('finished');
    expect(new Set(game.entries('race').map(({ winner }) => winner))).toEqual(new Set([0, 1, 2, 3]));
    for (const member of people) await button(tab.pane(member), 'Rematch').waitFor();
  });

  test('an open menu stays where it is while the channel changes', async () => {
    const [ana, ben] = await open(LAPTOP, 'Ana', 'Ben');
    const game = await SnarkasGame.start(world, [ana], 'computer:easy');
    await world.advance(MINUTE, () => game.turn);
    await tab.pane(ana).getByRole('combobox', { name: 'Play a card' }).click();
    const list = tab.pane(ana).getByRole('listbox');
    const place = await list.boundingBox();

    await SnapGame.start(world, [ben], 'computer:easy');
    await world.advance(6 * SECOND);
    world.discord.chat(ben, world.channel, 'Your turn, Ana');
    await tab.pane(ana).getByText('Your turn, Ana').waitFor({ state: 'attached' });
    expect(await list.boundingBox()).toEqual(place);

    await tab.page.keyboard.press('Escape');
    const chat = tab.pane(ana).getByText('Your turn, Ana');
    await expect.poll(async () => (await chat.boundingBox())!.y).toBeLessThan(LAPTOP.height);
    await tab.pane(ana).getByRole('combobox', { name: 'Play a card' }).click();
    expect((await tab.answered(() => list.getByRole('option').first().click())).outcome).toMatchObject({
      type: 7,
    });
  });

  test('hostile names and chat stay text', async () => {
    const html = '<img src=x onload=a>';
    const [host, ...guests] = await open(LAPTOP, 'Ana', '**b** ||c|| [d](e)', '@everyone <@1>', '# _x_ `y`');
    await button(tab.pane(host), 'Rename').click();
    await tab.page.getByRole('textbox', { name: 'Display name' }).fill(html);
    await tab.page.keyboard.press('Enter');
    await world.eventually(() => host.name === html);

    await tab.answered(() => type(host, '/snarkas start'));
    for (const guest of guests) await tab.press(guest, 'Join');
    await type(host, '<script>alert(1)</script> [a](javascript:alert(1))');
    const log = tab.pane(host).getByRole('log');
    await log.getByText('<script>alert(1)</script> [a](javascript:alert(1))', { exact: true }).waitFor();

    const lobby = log.locator('.container');
    const text = (await lobby.innerText()).replaceAll('\u200b', '');
    for (const { name } of [host, ...guests]) expect(text).toContain(name);
    expect(await lobby.locator('em, code, .spoiler, .mention').count()).toBe(0);
    expect(await tab.page.locator('body :is(script, a, img[src=x])').count()).toBe(0);
  });

  test('the picker builds a command, and a refusal or a failure is shown', async () => {
    const [ana] = await open(PHONE, 'Ana');
    const pane = tab.pane(ana);
    const box = pane.getByRole('textbox', { name: 'Message #general' });
    await button(pane, 'Commands').click();
    expect(await pane.getByRole('option', { name: '/settings' }).count()).toBe(0);
    for (const name of ['/snarkas start', /^goal/, '75']) await pane.getByRole('option', { name }).click();
    const opened = await tab.answered(() => button(pane, 'Send').click());
    expect(world.game(opened).options).toMatchObject({ goal: 75 });

    await type(ana, '/snap start minutes:soon');
    expect(await pane.getByRole('alert').innerText()).toBe('minutes must be a whole number.');
    expect(await box.inputValue()).toBe('/snap start minutes:soon');
    await box.clear();

    await world.stopBot();
    const timers = world.clock.pendingTimers;
    await button(pane, 'Rules').click();
    const place = await button(pane, 'Rules').boundingBox();
    await expect.poll(() => world.clock.pendingTimers).toBe(timers + 1);
    world.clock.advance(3 * SECOND);
    const failure = pane.getByRole('alert').getByText('This interaction failed', { exact: true });
    await failure.waitFor();
    expect(await button(pane, 'Rules').boundingBox()).toEqual(place);
    const [words, feed] = [(await failure.boundingBox())!, (await pane.locator('.feed').boundingBox())!];
    expect(words.y + words.height).toBeLessThanOrEqual(feed.y + feed.height);
  });

  test('a manager picks channels, and a link leads into a thread', async () => {
    const [ana] = await open(PHONE, 'Ana');
    ana.permissions |= PermissionFlagsBits.ManageGuild;
    const cards = world.discord.addChannel(world.guild, 'cards');
    const pane = tab.pane(ana);
    await tab.answered(() => type(ana, '/settings'));
    await tab.press(ana, 'Channels');
    await pane.locator('button[role=combobox]').first().click();
    for (const name of ['#general', '#cards']) await pane.getByRole('option', { name }).click();
    await tab.press(ana, 'Select');
    expect(world.store.settings.get(world.guild.id).channelIds).toEqual([world.channel.id, cards.id]);
    await button(pane.getByRole('log'), '#cards').waitFor();

    await tab.answered(() => type(ana, '/snap start thread:True'));
    await button(pane, 'Go to the table').click();
    await button(pane, 'Join').waitFor();
    expect(await pane.getByRole('textbox').getAttribute('placeholder')).toMatch(/^Message Classic Snap/);
  });

  test('a reload keeps the persona and the channel', async () => {
    const [, ben] = await open(PHONE, 'Ana', 'Ben');
    world.discord.addChannel(world.guild, 'cards');
    await button(await tab.show(ben), 'cards').click();
    await tab.page.reload();
    await tab.pane(ben).locator('nav [aria-current=true]', { hasText: 'cards' }).waitFor();
  });

  test('the focus outlasts an edit, and a press brings its answer into view', async () => {
    const [ana, ben] = await open(PHONE, 'Ana', 'Ben');
    await world.run(ana, '/snap start');
    for (let line = 0; line < 30; line++) world.discord.chat(ben, world.channel, 'chat');
    await tab.pane(ana).getByText('chat', { exact: true }).nth(29).waitFor();
    await tab.press(ana, 'Rules');
    const { y, height } = (await tab.pane(ana).locator('.private').boundingBox())!;
    expect(y + height).toBeLessThan(PHONE.height);

    await button(tab.pane(ana), 'Next: The cards').focus();
    await tab.answered(() => tab.page.keyboard.press('Enter'));
    await tab.pane(ana).locator('button:focus', { hasText: 'Next: Races' }).waitFor();
  });

  test('a press that ends late leaves the reader in the channel that they went to', async () => {
    const [ana] = await open(PHONE, 'Ana');
    world.discord.addChannel(world.guild, 'cards');
    await world.run(ana, '/snap start');
    await world.stopBot();
    const pane = tab.pane(ana);
    await tab.caughtUp();
    await button(pane, 'Rules').click();
    await button(pane, 'cards').click();
    await tab.caughtUp();

    await world.startBot();
    await world.run(ana, '/help');
    await world.advance(3 * SECOND);
    await tab.caughtUp();
    expect(await pane.locator('nav [aria-current=true]').innerText()).toContain('cards');
  });

  test("a countdown follows Discord's clock, and the theme is remembered", async () => {
    const [ana] = await open(PHONE, 'Ana');
    world.discord.chat(ana, world.channel, `<t:${world.clock.now() / SECOND + 50}:R>`);
    const countdown = tab.page.locator('.markdown time');
    const first = await countdown.innerText();
    expect(first).toMatch(/^in (50|[34]\d) seconds$/);
    await countdown.filter({ hasNotText: first }).waitFor();

    await tab.toggleTheme();
    await tab.page.reload();
    const ground = await tab.pane(ana).evaluate((pane) => getComputedStyle(pane).backgroundColor);
    expect(ground).toBe('rgb(255, 255, 255)');
  });
});

async function expectPicture(message: Locator, described: string): Promise<void> {
  const picture = message.locator('.gallery img');
  await expect.poll(() => picture.evaluate(widthOf)).toBeGreaterThan(0);
  expect(await picture.getAttribute('alt')).toContain(described);
}

function widthOf(image: HTMLImageElement): number {
  return image.naturalWidth;
}

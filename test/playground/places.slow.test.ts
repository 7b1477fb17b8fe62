import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { lacksChromium, launchBrowser, Tab } from '../support/browser.js';
import { openWorld } from '../support/open-world.js';
import { SMALL_PHONE } from '../support/phone.js';

const [ana, ben] = [{ name: 'Ana' }, { name: 'Ben' }];

describe.skipIf(lacksChromium())("the playground's places on a small phone", () => {
  let browser: Browser;
  beforeAll(async () => void (browser = await launchBrowser()));
  afterAll(() => browser.close());

  async function open() {
    const world = await openWorld({ cardFaces: true });
    const tab = await Tab.open(browser, world, { viewport: SMALL_PHONE, place: 'playground' });
    onTestFinished(async () => {
      await tab.close();
      expect([tab.errors, world.discord.traffic.refused]).toEqual([[], []]);
    });
    await world.settle();
    const { page } = tab;
    return {
      world,
      tab,
      page,
      button: (name: string) => page.getByRole('button', { name }).last(),
      isIn: (words: string) => page.locator('.place small', { hasText: words }).waitFor(),
      async run(line: string) {
        await page.getByRole('textbox').fill(line);
        return tab.answered(() => page.keyboard.press('Enter'));
      },
    };
  }

  test('the keyboard leads to the group chat, where a friend joins with only buttons, and a reload stays there', async () => {
    const { world, tab, page, isIn, run } = await open();
    const room = () => page.locator('.feed').boundingBox();
    const inServer = await room();
    await page.keyboard.press('Tab');
    await page.keyboard.press('ArrowDown');
    await isIn('group chat');
    await tab.pane(ana).getByText('COMMANDS', { exact: true }).waitFor();
    expect(await room()).toEqual(inServer);
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(SMALL_PHONE.width);

    const opened = await run('/snarkas start');
    await (await tab.show(ben)).getByText('BUTTONS ONLY').waitFor();
    await tab.press(ben, 'Join');
    expect(world.game(opened)).toMatchObject({ guildId: expect.stringMatching(/^dm-/), seats: [ana, ben] });
    await page.reload();
    await tab.pane(ben).getByRole('textbox', { name: 'Message Friends' }).waitFor();
  });

  test('a persona is given the install where the commands would be', async () => {
    const { tab, page, button } = await open();
    await tab.goTo('Friends');
    await tab.show(ben);
    expect(await page.getByTitle('Has the commands here').count()).toBe(1);
    await button('Commands').click();
    await button("Add to Ben's account").click();
    await page.getByRole('option', { name: '/help' }).waitFor();
    expect(await page.getByTitle('Has the commands here').count()).toBe(2);
  });

  test("the link in /help adds the application to the persona's account", async () => {
    const { tab, page, button, run } = await open();
    await tab.show(ben);
    await run('/help');
    await tab.press(ben, 'Next: Commands');
    await button('Add to my account').dblclick();
    await page.getByRole('status').getByText('Ben has the commands everywhere').waitFor();
    await tab.goTo('Book Circle');
    expect((await run('/gems')).state).toBe('answered');
  });

  test('a channel makes answers private until a manager adds the bot', async () => {
    const { world, tab, page, button, isIn, run } = await open();
    await tab.goTo('Book Circle');
    await button('quiet').click();
    await page.getByText('Discord makes every answer private').waitFor();
    expect((await run('/snap start')).message.onlyFor).not.toBeNull();
    expect(await (await tab.show(ben)).getByText('Add the bot to this server').count()).toBe(0);

    await tab.show(ana);
    await button('Add the bot to this server').click();
    await isIn('server with bot');
    await world.settle();
    await tab.show(ben);
    await button('quiet').click();
    expect((await run('/snarkas start')).message.onlyFor).toBeNull();
  });

  test('a link leads to a message in another place', async () => {
    const { world, tab, page, button } = await open();
    const [club, chat] = tab.playground.places.map(({ channels, members }) => ({
      channel: [...channels.values()].at(-1)!,
      member: [...members.values()][0]!,
    }));
    const say = ({ member, channel }: typeof club & {}, text: string) =>
      world.discord.chat(member, channel, text);
    const back = `[Back](https://discord.com/channels/${club!.member.guild.id}/${club!.channel.id})`;
    const { id } = say(chat!, back);
    for (let line = 0; line < 40; line++) say(chat!, 'Later');
    say(club!, `[There](https://discord.com/channels/@me/${chat!.channel.id}/${id})`);

    await button('cards').click();
    await button('There').click();
    await expect.poll(async () => (await button('Back').boundingBox())!.y).toBeGreaterThan(0);
    await button('Back').click();
    await page.getByRole('textbox', { name: 'Message #cards' }).waitFor();
  });
});

import type { Browser, Page, WebSocketRoute } from 'playwright-core';
import { HOUR } from '../../src/lib/clock.js';
import { buttonsOf, textOf } from '../../src/local-discord/message-parts.js';
import type { Member, Message } from '../../src/local-discord/model.js';
import type { Envelope, ShownMessage } from '../../src/playground/protocol.js';
import { startPlayground, type Playground } from '../../src/playground/server.js';
import { directoryFor, showMessage } from '../../src/playground/shown.js';
import { usableIdsOn } from './controls.js';
import type { World } from './world.js';

/** The smallest phone that the screens are made for. */
export const SMALL_PHONE = { width: 375, height: 667 };

interface Spot {
  readonly x: number;
  readonly y: number;
}

/** So many messages are drawn at once. */
const BATCH = 150;

/** From now on, gathers every version of every message of the bot's. Empty it with `splice(0)`. */
export function screensOf({ discord }: World): Message[] {
  const screens: Message[] = [];
  discord.on('message', (message, change) => {
    if (!message.author && (change === 'created' || change === 'edited')) screens.push({ ...message });
  });
  return screens;
}

/**
 * The playground's page on a small phone, which draws whatever messages it is given, past versions and private ones
 * too, and nothing else. Add the people first.
 *
 *     const screens = screensOf(world);
 *     // … play …
 *     expect(await phone.misfits(screens)).toEqual([]);
 */
export class Phone {
  /** How tall a message may be, with its author's line above and "Only you can see this" below. */
  room = 0;
  private socket!: WebSocketRoute;
  private drawn = 0;

  /** Times are written in the language of `viewer`'s Discord. */
  static async open(browser: Browser, world: World, viewer?: Member): Promise<Phone> {
    const [first] = world.guild.members.values();
    const playground = await startPlayground({ discord: world.discord, port: 0, guild: world.guild });
    // A past version's picture is no longer served, so pictures come as data.
    const page = await browser.newPage({ viewport: SMALL_PHONE, bypassCSP: true });
    const phone = new Phone(page, playground, world, viewer ?? first!);
    await page.routeWebSocket(/\/socket\//, (socket) => {
      if (!socket.url().endsWith(first!.id)) return;
      phone.socket = socket;
      phone.send([]);
    });
    await page.goto(playground.url);
    phone.room = await page.getByRole('log').evaluate((log) => {
      return log.parentElement!.clientHeight - parseFloat(getComputedStyle(log).paddingBottom);
    });
    return phone;
  }

  private constructor(
    readonly page: Page,
    private readonly playground: Playground,
    private readonly world: World,
    private readonly viewer: Member,
  ) {}

  /** In CSS pixels, in the order given. */
  async heightsOf(messages: readonly Message[]): Promise<number[]> {
    return (await this.measure(messages)).map(({ height }) => height);
  }

  /** A line for each of them that is taller than the room, or parts a number from its 💎. The tallest come first. */
  async misfits(messages: readonly Message[]): Promise<string[]> {
    const distinct = [...new Map(messages.map((it) => [looksOf(it), it])).values()];
    return (await this.measure(distinct))
      .map((measured, index) => ({ name: nameOf(distinct[index]!), ...measured }))
      .sort((one, other) => other.height - one.height)
      .flatMap(({ name, height, partsGem }) => [
        ...(height > this.room ? [`${height} px of ${this.room}: ${name}`] : []),
        ...(partsGem ? [`A line begins with the 💎 of a number: ${name}`] : []),
      ]);
  }

  /** The left, middle and right of a button, when its message is the newest. */
  async spotsOf(message: Message, customId: string): Promise<Spot[]> {
    await this.draw([message]);
    const index = buttonsOf(message).findIndex((it) => it.custom_id === customId);
    const { x, y, width, height } = (await this.page.locator('article .button').nth(index).boundingBox())!;
    return [0.5, 0.2, 0.8].map((share) => ({ x: x + share * width, y: y + height / 2 }));
  }

  /** The buttons that taps on those spots would press, when these are the newest messages. */
  async buttonsAt(
    spots: Spot[],
    messages: readonly Message[],
  ): Promise<{ message: Message; customId: string }[]> {
    if (messages.length === 0) return [];
    await this.draw(messages, { grouped: true });
    const hits = await this.page.evaluate((spots) => {
      const all = [...document.querySelectorAll('article .button')];
      return spots.map(({ x, y }) =>
        all.indexOf(document.elementFromPoint(x, y)!.closest('button:enabled')!),
      );
    }, spots);
    const all = messages.flatMap((message) =>
      buttonsOf(message).map((it) => ({ message, customId: it.custom_id! })),
    );
    return [...new Set(hits)].flatMap((index) => (all[index]?.customId ? all[index] : []));
  }

  /** Saves a PNG of the phone with that message as the newest. */
  async screenshot(message: Message, path: string): Promise<void> {
    await this.draw([message]);
    await this.page.screenshot({ path });
  }

  async close(): Promise<void> {
    await this.page.close();
    await this.playground.close();
  }

  private async measure(messages: readonly Message[]): Promise<ReturnType<typeof measureAll>> {
    const measured = [];
    for (let from = 0; from < messages.length; from += BATCH) {
      await this.draw(messages.slice(from, from + BATCH));
      measured.push(...(await this.page.$$eval('article', measureAll)));
    }
    return measured;
  }

  /** Unless `grouped`, they are far enough apart that each has its author's line. */
  private async draw(messages: readonly Message[], { grouped = false } = {}): Promise<void> {
    this.send(messages.map((it, index) => ({ ...this.shown(it), createdAt: grouped ? 0 : index * HOUR })));
    await this.page.evaluate(async (last) => {
      while (!document.querySelector(`[data-id="${last}"]`)) await new Promise((go) => setTimeout(go));
      await Promise.allSettled([...document.images].map((image) => image.decode()));
      document.querySelector('.feed')!.scrollTop = 1e9;
    }, this.drawn);
  }

  private shown(message: Message): ShownMessage {
    const { id: channelId } = directoryFor(this.world.discord, this.viewer).channels[0]!;
    const files = message.attachments.map(({ filename, contentType, data }) => [
      `attachment://${filename}`,
      `data:${contentType};base64,${data.toString('base64')}`,
    ]);
    return {
      ...showMessage(message, this.viewer),
      id: String(++this.drawn),
      channelId,
      files: Object.fromEntries(files) as Record<string, string>,
    };
  }

  private send(messages: ShownMessage[]): void {
    const { discord, clock } = this.world;
    const { personas, channels, ...rest } = directoryFor(discord, this.viewer);
    const directory = {
      ...rest,
      personas: personas.map((it) => ({ ...it, locale: this.viewer.locale })),
      // A thread would add a notice between the messages.
      channels: channels.map((it) => ({ ...it, parentId: null })),
    };
    this.socket.send(
      JSON.stringify({ kind: 'hello', directory, messages, now: clock.now() } satisfies Envelope),
    );
  }
}

/** Runs in the page. */
function measureAll(articles: Element[]): { height: number; partsGem: boolean }[] {
  return articles.map((article) => {
    let partsGem = false;
    for (const line of article.querySelectorAll('.markdown :is(p, h1, h2, h3)')) {
      const texts = document.createTreeWalker(line, NodeFilter.SHOW_TEXT);
      let digit: Range | null = null;
      for (let text; line.textContent!.includes('💎') && (text = texts.nextNode());)
        for (const { 0: sign, index } of text.textContent!.matchAll(/[^ \u00a0\u2060]/gu)) {
          const range = new Range();
          range.setStart(text, index);
          range.setEnd(text, index + sign.length);
          if (digit && sign === '💎')
            partsGem ||= range.getBoundingClientRect().left < digit.getBoundingClientRect().left;
          digit = /\d/.test(sign) ? range : null;
        }
    }
    return { height: Math.ceil(article.getBoundingClientRect().height), partsGem };
  });
}

/** All that its height depends on. */
function looksOf({ content, components, command, repliesTo, onlyFor }: Message): string {
  const parts = [content, components, Boolean(command), Boolean(repliesTo), Boolean(onlyFor)];
  return JSON.stringify(parts, (key, value: unknown) => (key === 'custom_id' ? undefined : value));
}

/** Its handlers and its first words. */
export function nameOf(message: Message): string {
  const handlers = new Set(usableIdsOn(message).map((id) => id.split(':')[0]));
  const words = textOf(message).replace(/<:(\w+):\d+>/g, ':$1:');
  return `[${[...handlers].join(' ')}] ${words.replace(/\s+/g, ' ').slice(0, 100)}`;
}

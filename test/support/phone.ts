import type { Browser, Page, WebSocketRoute } from 'playwright-core';
import { HOUR } from '../../src/lib/clock.js';
import { textOf } from '../../src/local-discord/message-parts.js';
import type { Member, Message } from '../../src/local-discord/model.js';
import type { Envelope, ShownMessage } from '../../src/playground/protocol.js';
import { startPlayground, type Playground } from '../../src/playground/server.js';
import { directoryFor, showMessage } from '../../src/playground/shown.js';
import { usableIdsOn } from './controls.js';
import type { World } from './world.js';

/** The smallest phone that the screens are made for. */
export const SMALL_PHONE = { width: 375, height: 667 };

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
    const heights: number[] = [];
    for (let from = 0; from < messages.length; from += BATCH) {
      await this.draw(messages.slice(from, from + BATCH));
      heights.push(
        ...(await this.page.$$eval('article', (all) =>
          all.map((it) => Math.ceil(it.getBoundingClientRect().height)),
        )),
      );
    }
    return heights;
  }

  /** A line for each of them that is taller than the room, the tallest first. */
  async misfits(messages: readonly Message[]): Promise<string[]> {
    const distinct = [...new Map(messages.map((it) => [looksOf(it), it])).values()];
    const heights = await this.heightsOf(distinct);
    return distinct
      .map((message, index) => ({ message, height: heights[index]! }))
      .filter(({ height }) => height > this.room)
      .sort((one, other) => other.height - one.height)
      .map(({ message, height }) => `${height} px of ${this.room}: ${nameOf(message)}`);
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

  private async draw(messages: readonly Message[]): Promise<void> {
    this.send(messages.map((it) => this.shown(it)));
    await this.page.waitForSelector(`[data-id="${this.drawn}"]`, { state: 'attached' });
    await this.page.evaluate('Promise.allSettled([...document.images].map((image) => image.decode()))');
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
      // Far enough apart that each has its author's line.
      createdAt: this.drawn * HOUR,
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

/** All that its height depends on. */
function looksOf({ content, components, command, repliesTo, onlyFor }: Message): string {
  const parts = [content, components, Boolean(command), Boolean(repliesTo), Boolean(onlyFor)];
  return JSON.stringify(parts, (key, value: unknown) => (key === 'custom_id' ? undefined : value));
}

/** Its handlers and its first words. */
function nameOf(message: Message): string {
  const handlers = new Set(usableIdsOn(message).map((id) => id.split(':')[0]));
  const words = textOf(message).replace(/<:(\w+):\d+>/g, ':$1:');
  return `[${[...handlers].join(' ')}] ${words.replace(/\s+/g, ' ').slice(0, 100)}`;
}

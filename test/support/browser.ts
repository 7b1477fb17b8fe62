import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, type Browser, type Locator, type Page } from 'playwright-core';
import type { Interaction } from '../../src/local-discord/interaction.js';
import type { Guild, Member } from '../../src/local-discord/model.js';
import { startPlayground, type Playground } from '../../src/playground/server.js';
import { PATIENCE } from './patience.js';
import type { World } from './world.js';

const PROGRAMS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome.exe'];
const QUIET = [
  '--disable-gpu',
  '--disable-quic',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost',
  // Even headless, Chromium gives each window's address bar a process, which costs more than the page does.
  // This list replaces Playwright's, so its second half repeats what matters here from that.
  '--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,' +
    'InitialWebUI,WebUIReloadButton,SpareRendererForSitePerProcess,' +
    'PaintHolding,HttpsUpgrades,LensOverlay,MediaRouter,OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch',
];
const NOT_FOUND = 'There is no Chromium on PATH. Install it, or set CHROMIUM_PATH.';

/**
 * Gives the page `caughtUp()`. Each socket asks for something that does nothing, and the answer comes after all the
 * news so far. It is text because tsx adds calls of its own to a function.
 */
const CATCHING_UP = `{
  const sockets = new Set();
  let serial = 0;
  window.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      sockets.add(this);
      this.addEventListener('close', () => sockets.delete(this));
    }
  };
  const hear = (socket, serial) => new Promise((heard) => {
    const ask = () => socket.send(JSON.stringify({ serial, act: { kind: 'dismiss', messageId: '' } }));
    socket.addEventListener('message', ({ data }) => JSON.parse(data).serial === serial && heard());
    if (socket.readyState === socket.OPEN) ask();
    else socket.addEventListener('open', ask);
  });
  window.caughtUp = async () => {
    await Promise.all([...sockets].map((socket) => hear(socket, --serial)));
    await new Promise(requestAnimationFrame);
  };
}`;

export const PHONE = { width: 375, height: 812 };
const DESKTOP = { width: 1520, height: 900 };

function findChromium(): string | undefined {
  const folders = (process.env.PATH ?? '').split(delimiter);
  const candidates = PROGRAMS.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env.CHROMIUM_PATH || candidates.find((path) => existsSync(path));
}

/** For `describe.skipIf`. With CI set nothing is skipped, and `launchBrowser` fails instead. */
export function lacksChromium(): boolean {
  if (findChromium() || process.env.CI) return false;
  process.stderr.write(`The browser tests are skipped. ${NOT_FOUND}\n`);
  return true;
}

export function launchBrowser(): Promise<Browser> {
  const executablePath = findChromium();
  if (!executablePath) throw new Error(NOT_FOUND);
  return chromium.launch({ executablePath, args: QUIET });
}

type Named = Pick<Member, 'name'>;

export interface TabOptions {
  /** Default: DESKTOP, which shows the first four members side by side. PHONE shows one. */
  viewport?: { width: number; height: number };
  /** Screen pixels for each CSS pixel. */
  scale?: number;
  /** Default: the World's server. With `playground`, the playground's own three places and six personas. */
  place?: Guild | 'playground';
}

/** The playground's page, open on a World's default server. Add the people first: they are its personas. */
export class Tab {
  /** Uncaught exceptions, and whatever the browser logged as an error. */
  readonly errors: string[] = [];

  static async open(browser: Browser, world: World, options: TabOptions = {}): Promise<Tab> {
    const { place = world.guild } = options;
    const guild = place === 'playground' ? undefined : place;
    const playground = await startPlayground({ discord: world.discord, port: 0, guild });
    const page = await browser.newPage({
      viewport: options.viewport ?? DESKTOP,
      deviceScaleFactor: options.scale,
    });
    const tab = new Tab(page, playground, world);
    await page.addInitScript(CATCHING_UP);
    await page.goto(playground.url);
    await page.getByRole('textbox').first().waitFor();
    await tab.caughtUp();
    return tab;
  }

  private constructor(
    readonly page: Page,
    readonly playground: Playground,
    private readonly world: World,
  ) {
    page.setDefaultTimeout(PATIENCE);
    page.on('pageerror', (error) => this.errors.push(error.message));
    page.on('console', (line) => line.type() === 'error' && this.errors.push(line.text()));
  }

  /** A member's pane, which must be showing. */
  pane({ name }: Named): Locator {
    return this.page.getByRole('region', { name, exact: true });
  }

  /** Brings a member's pane on to the screen. */
  async show(member: Named): Promise<Locator> {
    const personas = this.page.getByRole('group', { name: 'Personas' });
    const button = personas.getByRole('button', { name: member.name, exact: true });
    if ((await button.getAttribute('aria-pressed')) === 'false') await button.click();
    return this.pane(member);
  }

  /** Takes all personas to the place of that name. */
  async goTo(name: string): Promise<void> {
    const { id } = this.playground.places.find((it) => it.name === name)!;
    await this.page.getByRole('combobox', { name: 'Place', exact: true }).selectOption(id);
    await this.caughtUp();
  }

  /** Waits until the page shows all that has happened on Discord. Until then a test would act on an older screen. */
  async caughtUp(): Promise<void> {
    await this.page.evaluate('caughtUp()');
  }

  /** Does something in the page, and waits until it shows the bot's answer. */
  async answered(act: () => Promise<unknown>): Promise<Interaction> {
    await this.caughtUp();
    const settled = new Promise<Interaction>((resolve) => this.world.discord.once('settled', resolve));
    await act();
    const interaction = await this.world.settled(await settled);
    await this.caughtUp();
    return interaction;
  }

  /** Presses the last button of that name in a member's pane. */
  press(member: Named, name: string): Promise<Interaction> {
    return this.answered(() => this.pane(member).getByRole('button', { name, exact: true }).last().click());
  }

  async toggleTheme(): Promise<void> {
    await this.page.getByRole('button', { name: 'Light theme' }).click();
  }

  /** Saves a PNG of the page, once its images have loaded. */
  async screenshot(path: string): Promise<void> {
    await this.page.waitForLoadState('networkidle');
    await this.page.evaluate('Promise.allSettled([...document.images].map((image) => image.decode()))');
    await this.page.mouse.move(0, 0);
    await this.page.screenshot({ path });
  }

  async close(): Promise<void> {
    await this.page.close();
    await this.playground.close();
  }
}

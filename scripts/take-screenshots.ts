// Takes the README's screenshots in Chromium. Run `npm run build` first.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createCanvas, loadImage, type Image } from '@napi-rs/canvas';
import { packageFile } from '../src/lib/package-files.js';
import { launchBrowser, PHONE, Tab } from '../test/support/browser.js';
import { SnapGame } from '../test/support/snap.js';
import { SnarkasGame } from '../test/support/snarkas.js';
import { World } from '../test/support/world.js';

const VIEWPORT = { width: PHONE.width, height: 700 };
const SCALE = 1.5;
const GAP = 18;

const world = await World.start({ cardFaces: true, seed: 8, now: Date.now() });
const [ana, ben, cy, di] = world.people('Ana', 'Ben', 'Cy', 'Di');
const browser = await launchBrowser();
const tab = await Tab.open(browser, world, { viewport: VIEWPORT, scale: SCALE });
const folder = mkdtempSync(join(tmpdir(), 'snarkas-'));
const shots: Image[] = [];

async function shoot(): Promise<void> {
  await sleep(1000);
  await tab.screenshot(join(folder, 'shot.png'));
  shots.push(await loadImage(readFileSync(join(folder, 'shot.png'))));
}

const game = await SnarkasGame.start(world, [ana, ben]);
await game.rig(['3', '7', '1', 'A'], ['A', '10*', 'Z', '7', '1', '2*'], ['6', '10', '4', 'J', '3', '9']);
for (const play of ['1x1', '4', 'AxA', '6', '10*x3 4 6 7', '3']) await game.play(() => play);
await shoot();
await tab.pane(ana).getByText('Play a card', { exact: true }).click();
await shoot();
await tab.page.keyboard.press('Escape');
await game.playUntil();
await shoot();

const snap = await SnapGame.start(world, [ana, ben, cy, di]);
snap.callMatches((seat) => [455, 412, 530, 618][seat] ?? null);
await snap.playUntil(() => snap.entries('race').length > 0);
await snap.toMatch();
await shoot();

const width = Math.ceil(VIEWPORT.width * SCALE);
const sheet = createCanvas(shots.length * (width + GAP) - GAP, VIEWPORT.height * SCALE);
shots.forEach((shot, index) => sheet.getContext('2d').drawImage(shot, index * (width + GAP), 0));
writeFileSync(packageFile('docs/images/playground.png'), sheet.encodeSync('png'));

await tab.close();
await browser.close();
await world.close();
rmSync(folder, { recursive: true });

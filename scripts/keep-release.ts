// Writes test/fixtures/VERSION.db, with games in every condition, and its export. Later releases must open both.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { MINUTE } from '../src/lib/clock.js';
import { packageFile } from '../src/lib/package-files.js';
import type { Channel } from '../src/local-discord/model.js';
import { exportText } from '../src/store/transfer/export.js';
import { play, sitDown } from '../test/features/daily/players.js';
import { Match } from '../test/features/duels/duellists.js';
import { forgetMe } from '../test/support/host.js';
import { gather } from '../test/support/places.js';
import { Solver } from '../test/support/puzzles.js';
import { SnapGame } from '../test/support/snap.js';
import { SnarkasGame } from '../test/support/snarkas.js';
import { Cup } from '../test/support/tournament.js';
import { World } from '../test/support/world.js';

const { version } = JSON.parse(readFileSync(packageFile('package.json'), 'utf8')) as { version: string };
const name = packageFile(`test/fixtures/${version}`);
if (existsSync(`${name}.db`)) throw new Error(`${name}.db exists. A release's fixture is never changed.`);

const world = await World.start({ now: Date.UTC(2026, 0, 5) });
const [ana, ben, cy, di, eve] = world.people('Ana', 'Ben', 'Cy', 'Di', 'Eve');
const room = (): Channel => world.discord.addChannel(world.guild);

world.store.settings.change(world.guild.id, { practiceCounts: true, snap: { deck: 'short' } });
await (await SnarkasGame.start(world, [ana, ben], '', room())).playUntil();
const finishedSnap = await SnapGame.start(world, [ana, ben, cy], 'minutes:1', room());
finishedSnap.callMatches();
await finishedSnap.playUntil();

world.store.preferences.change(world.guild.id, ben.id, { pingAtOnce: true, language: 'en' });
const cup = await Cup.start(world, 4, 'rounds:1');
await cup.hurry();

await play(world, await sitDown(world, [ana, eve], 2));
const finishedDuel = await Match.open(world, ana, eve, room());
await finishedDuel.play(ana);
await finishedDuel.play(eve, { habit: 1 });
await (await Solver.open(world, ana)).solveSome(2);
await world.press(di, 'Notify me', (await world.run(di, '/play')).message);
await forgetMe(world, eve);

const chat = gather(world.discord, 'group', 'Fay', 'Gus');
await (await SnarkasGame.start(world, chat.people, 'goal:0', chat.channel)).playUntil();
const inChat = await SnarkasGame.start(world, chat.people, '', chat.channel);
const solo = await SnarkasGame.start(world, [di], 'computer:normal', room());
for (const putAway of [inChat, solo]) await putAway.playUntil(() => putAway.state.turnNumber > 4);
await world.advance(20 * MINUTE);

const [hal, ivy] = world.people('Hal', 'Ivy');
await play(world, await sitDown(world, [hal]), 5);
await (await Match.open(world, ivy, di, room())).play(ivy, { plays: 5 });
const slow = await SnarkasGame.start(world, [ben, cy], 'turn_hours:24', room());
await slow.playUntil(() => slow.state.turnNumber > 4);

const teams = await SnarkasGame.start(world, [ana, ben, cy, di], 'goal:75 must_capture:true', room());
await teams.playUntil(() => teams.state.turnNumber === 55);
for (const variant of ['classic', 'irish']) {
  const game = await SnapGame.start(world, [ana, ben], `variant:${variant} minutes:3`, room());
  game.callMatches();
  await game.playUntil(() => game.entries('race').length > 0);
}
await world.run(cy, '/snarkas start', room());

world.store.backup(`${name}.db`);
writeFileSync(`${name}.json`, [...exportText(world.store)].join(''));
await world.close();

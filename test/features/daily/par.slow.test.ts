import { rmSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import type { Trial } from '../../../src/features/daily/trial.js';
import { computerStep, dealFrom, withReply } from '../../../src/games/snarkas/seeded-round/round.js';
import { MINUTE } from '../../../src/lib/clock.js';
import { JobProcess } from '../../../src/lib/job-process.js';
import { seededRandom } from '../../../src/lib/random.js';
import { optionsOf, textOf } from '../../../src/local-discord/message-parts.js';
import type { Member } from '../../../src/local-discord/model.js';
import { DAILY_DEAL } from '../../support/defaults.js';
import { forgetMe, Host } from '../../support/host.js';
import { openWorld, privateAnswer } from '../../support/open-world.js';
import type { World } from '../../support/world.js';
import { attemptOf, newDeals, play, sitDown, type Player } from './players.js';

function dealsWithoutPar(): () => { seed: string } {
  const next = newDeals();
  return () => ({ seed: next().seed });
}

/** Lets `normal` take `hard`'s turns at par, which is quick, and fails those that the test says. */
function rigPar() {
  const { run } = JobProcess.prototype;
  const rig = {
    fails: (() => false) as (trial: Trial) => boolean,
    wait: Promise.resolve(),
    turns: [] as Trial[],
  };
  const spy = vi.spyOn(JobProcess.prototype, 'run').mockImplementation(async function (
    this: JobProcess,
    job,
    signal,
  ) {
    if (!job.file.endsWith('daily/trial.js')) return run.call(this, job, signal);
    const trial = job.input as Trial;
    rig.turns.push(trial);
    await rig.wait;
    if (rig.fails(trial)) throw new Error('The process died');
    return { ...trial, state: withReply(computerStep(trial.state, 'normal', seededRandom(0), 0), 0).state };
  });
  onTestFinished(() => spy.mockRestore());
  return rig;
}

function parOf(world: World, member: Member): unknown {
  return (attemptOf(world, member).origin as { par?: number }).par;
}

test('whoever finishes before par is known has all but par, and gets that once a failed job is repeated', async () => {
  const rig = rigPar();
  rig.fails = () => true;
  const world = await openWorld({ dailyDeal: dealsWithoutPar() });
  const [ana, ben, cy] = world.people('Ana', 'Ben', 'Cy');
  const [first, second, third] = (await sitDown(world, [ana, ben, cy], 2)) as [Player, Player, Player];
  expect(textOf(first.screen)).not.toMatch(/\bpar\b/);
  await play(world, [first, second]);
  expect(textOf(first.screen)).toMatch(/still being worked out[^]*Place \*\*#\d\*\* of \d · 🔥 1 day/);
  expect(privateAnswer(await world.run(ana, '/gems'))).toMatch(
    /\*\*1 day\*\* · par beaten in \*\*0\*\* of 0/,
  );
  expect(textOf((await world.press(ana, 'Share', first.screen)).message)).not.toMatch(/\bpar\b/i);
  const boardOf = async () => textOf((await world.run(ben, '/daily')).message).match(/🥇.*\n.*/)?.[0];
  const board = await boardOf();
  expect([rig.turns.length, board]).toEqual([1, expect.stringContaining('Ana')]);

  rig.fails = () => false;
  await world.advance(5 * MINUTE);
  expect([ana, ben, cy].map((it) => parOf(world, it))).toEqual(Array(3).fill(parOf(world, ana) ?? 'known'));
  expect(privateAnswer(await world.press(ana, 'Show par', first.screen))).toMatch(/par \([+−]?\d+\)/);
  expect(privateAnswer(await world.run(ana, '/gems'))).toMatch(/par beaten in \*\*[01]\*\* of 1/);
  expect(await boardOf()).toBe(board);
  await play(world, [third], 1);
  expect(textOf(third.screen)).toContain('Daily deal, par ');
  expect(rig.turns).toHaveLength(1 + 24);
});

test('the cards don’t wait for par, deals get theirs in the order of asking, and a stop loses none', async () => {
  const rig = rigPar();
  let release = (): void => {};
  rig.wait = new Promise((resolve) => (release = resolve));
  const world = await openWorld({ dailyDeal: dealsWithoutPar() });
  const { discord } = world;
  const seeds: string[] = [];
  for (const guild of [world.guild, discord.addGuild(), discord.addGuild()]) {
    const [member, channel] = [discord.addMember(guild, 'Ana'), discord.addChannel(guild)];
    const asked = discord.run(member, channel, '/daily');
    await asked.done;
    const pressed = discord.press(member, asked.message, 'Play');
    await pressed.done;
    expect(optionsOf(asked.message)).not.toEqual([]);
    seeds.push(world.game(pressed).seed!);
  }
  const stopped = world.stopBot();
  release();
  await stopped;
  expect(rig.turns.splice(0)).toHaveLength(1);

  const stocks = seeds.map((seed) => dealFrom(seed, 0).state.stock.join());
  rig.fails = ({ state }) => state.stock.join() === stocks[1];
  await world.startBot();
  const begun = rig.turns.flatMap(({ state }, index) =>
    state.turnNumber < 2 ? [[state.stock.join(), index]] : [],
  );
  expect(begun).toEqual([0, 24, 25].map((index, deal) => [stocks[deal], index]));
  expect(world.store.sql.column('SELECT seed FROM pars_owed')).toEqual([seeds[1]]);
});

test('attempts without par are exported and imported, and each of a day’s two deals gets its own', async () => {
  const rig = rigPar();
  rig.fails = () => true;
  const world = await openWorld({ dailyDeal: dealsWithoutPar() });
  const host = new Host(world);
  const [ana, ben, cy, di] = world.people('Ana', 'Ben', 'Cy', 'Di');
  const backup = host.backup();
  await play(world, await sitDown(world, [di, ana]));
  await forgetMe(world, di);
  const first = host.export();
  expect(first).not.toContain('"par"');
  await host.restore(backup);
  await play(world, await sitDown(world, [ben]));
  await host.import(first);
  const board = async () => textOf((await world.run(cy, '/daily')).message);
  expect((await board()).match(/(Ana|Ben) · \S+$/gm)).toHaveLength(2);

  rig.fails = () => false;
  await world.restart();
  expect(parOf(world, ana)).not.toBe(parOf(world, ben));
  expect((await board()).match(/(Ana|Ben) · \S+ · par \S+$/gm)).toHaveLength(2);
});

test('an imported attempt takes the par that its deal has here', async () => {
  const rig = rigPar();
  const world = await openWorld({ dailyDeal: DAILY_DEAL });
  const host = new Host(world);
  const [ana, ben] = world.people('Ana', 'Ben');
  await sitDown(world, [ana, ben]);
  const file = JSON.parse(host.export());
  delete file.games[0].origin.par;
  await host.whileStopped(() => rmSync(world.databasePath));
  await host.import(JSON.stringify(file));
  expect([parOf(world, ana), parOf(world, ben), rig.turns]).toEqual([DAILY_DEAL.par, DAILY_DEAL.par, []]);
});

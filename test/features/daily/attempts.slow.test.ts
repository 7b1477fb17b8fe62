import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { DailyDeals } from '../../../src/features/daily/sql.js';
import { Moderation } from '../../../src/features/moderation/sql.js';
import { erase } from '../../../src/host/erase.js';
import { DAY, MINUTE, SECOND } from '../../../src/lib/clock.js';
import { buttonsOf, menusOf, textOf } from '../../../src/local-discord/message-parts.js';
import type { Member } from '../../../src/local-discord/model.js';
import { markOf } from '../../../src/store/lists/people.js';
import { idFor } from '../../support/controls.js';
import { DAILY_DEAL } from '../../support/defaults.js';
import { forgetMe, Host } from '../../support/host.js';
import { checkStore } from '../../support/invariants.js';
import { openWorld, privateAnswer } from '../../support/open-world.js';
import { waitUntil } from '../../support/patience.js';
import { dump, exportOf, importText, newStore } from '../../support/sample-games.js';
import { SnarkasGame } from '../../support/snarkas.js';
import type { World } from '../../support/world.js';
import { attemptOf, dayOf, endOf, newDeals, play, sitDown, type Player } from './players.js';

const boardOf = (world: World): string[] =>
  new DailyDeals(world.store).board(world.guild.id, dayOf(world.clock.now())).rows.map(({ name }) => name);

// Here alone the bot chooses the deal itself.
test('a daily deal is private, takes no seat, is picked up again, and pays server gems once', async () => {
  const world = await openWorld();
  const [ana] = world.people('Ana');
  const [player] = (await sitDown(world, [ana])) as [Player];
  expect(buttonsOf(player.screen)).toEqual([]);
  await play(world, [player], 5);
  await world.restart(DAY / 4);
  expect(world.sees(null)).toEqual([]);
  expect(world.bot.liveTables()).toBe(0);

  const again = { ...player, screen: (await world.run(ana, '/daily')).message };
  expect(textOf(again.screen)).toBe(textOf(player.screen));
  await play(world, [again], 1);
  await play(world, [player], 1);
  const warning = /⚠️ That was an older copy of your hand, so nothing was played.*\n/;
  expect(textOf(player.screen)).toMatch(warning);
  expect(menusOf(player.screen)).toEqual(menusOf(again.screen));
  const table = await SnarkasGame.start(world, [ana], 'computer:easy');
  expect(table.record.status).toBe('playing');
  await world.run(ana, '/snarkas hand');
  await play(world, [again], 18);

  const { state, origin } = attemptOf(world, ana);
  const [own, theirs] = state!.sides.map(({ total }) => total);
  expect(origin).toMatchObject({ type: 'daily', par: expect.any(Number) });
  expect(textOf(again.screen)).toContain(`**You**: **${own}💎**\n-# `);
  expect(textOf(again.screen)).toContain(`**Computer**: **${theirs}💎**\n-# `);
  expect(textOf(again.screen)).toContain('Place **#1** of 1 · 🔥 1 day in a row');
  await play(world, [player], 1);
  expect(privateAnswer(await world.run(ana, '/daily'))).toBe(textOf(player.screen));
  const profile = privateAnswer(await world.run(ana, '/gems'));
  expect(profile).toContain(`# ${own}💎`);
  expect(profile).toMatch(/a streak of \*\*1 day\*\* · par beaten in \*\*[01]\*\* of 1/);
  expect(profile).toContain(`**Snarkas** · no rating yet\n${own}💎\n`);
  expect(profile).not.toContain('Against normal');
  expect(privateAnswer(await world.press(ana, 'Review', again.screen))).toContain('accuracy');
  checkStore(world.store);
});

test('Share gives no card away, and nobody else sees the cards until the day turns', async () => {
  const world = await openWorld({ dailyDeal: newDeals() });
  const [ana, ben] = world.people('Ana', 'Ben');
  const [first, second] = (await sitDown(world, [ana, ben])) as [Player, Player];
  await play(world, [first]);
  const shared = (await world.press(ana, 'Share', first.screen)).message;
  expect(textOf(shared)).toMatch(
    /^-# Daily deal · .*\n\*\*Ana\*\* scored \*\*[+−]?\d+\*\*\.\n([🟩⬜]{6}⭐*\n){4}-# A row.*\n.*par.*\nPlace .* in a row$/u,
  );
  expect(privateAnswer(await world.press(ana, 'Share', first.screen))).toContain('already shared');
  expect(world.sees(null)).toEqual([shared]);
  expect(privateAnswer(await world.press(ben, 'Play', shared))).toBe(textOf(second.screen));
  expect(privateAnswer(await world.run(ben, '/replay'))).toContain('No game has been finished');

  const forge = async (id: string): Promise<string> =>
    privateAnswer(await world.settled(world.discord.forge(ben, shared, id)));
  const [done, open] = [attemptOf(world, ana).id, attemptOf(world, ben).id];
  for (const id of [`replay:${done}`, `replay-step:${done}:next:3`, `review:${done}`, `retry:${done}:1`])
    expect(await forge(id)).toContain('stay secret');
  for (const id of [`daily-page:${done}:0:0`, `daily-share:${done}`])
    expect(await forge(id)).toContain('isn’t your');
  for (const id of [`replay:${open}`, `review:${open}`, `hand:${open}`, `hint:${open}:0`, `rematch:${done}`])
    expect(await forge(id)).not.toMatch(/FLOP|Flop/);
  expect(world.sees(null)).toEqual([shared]);
  expect(privateAnswer(await world.press(ana, 'Replay', first.screen))).toContain('THE FLOP');
  await world.skip(DAY);
  expect(await forge(`replay:${done}`)).toContain('THE FLOP');
});

test('a result is shared once, through a restart and an import, unless Discord never took it', async () => {
  const world = await openWorld({ dailyDeal: DAILY_DEAL }, { unanswered: true });
  const [ana] = world.people('Ana');
  const players = await sitDown(world, [ana]);
  await play(world, players);
  const { screen } = players[0]!;
  world.discord.fault = ({ route }) =>
    route.endsWith('/callback') ? { kind: 'error', status: 400 } : undefined;
  world.discord.press(ana, screen, 'Share');
  await waitUntil(() => world.logs.some(({ msg }) => msg === 'Discord did not take an answer'));
  world.clock.advance(MINUTE);
  world.discord.fault = undefined;
  await world.restart();
  expect(world.sees(null)).toEqual([]);

  world.discord.press(ana, screen, 'Share');
  expect(privateAnswer(await world.press(ana, 'Share', screen))).toContain('already shared');
  const host = new Host(world);
  const text = host.export();
  await world.restart();
  expect(privateAnswer(await world.press(ana, 'Share', screen))).toContain('already shared');
  await host.whileStopped(() => rmSync(world.databasePath));
  await host.import(text);
  expect(idFor((await world.run(ana, '/daily')).message, 'daily-share')).toBeUndefined();
  expect(world.sees(null)).toHaveLength(1);
});

test('/games, /play and /snarkas hand lead back to an attempt, from any channel, while it can go on', async () => {
  const world = await openWorld({ dailyDeal: DAILY_DEAL });
  const [ana] = world.people('Ana');
  const players = await sitDown(world, [ana]);
  await play(world, players, 2);
  const hand = textOf(players[0]!.screen);
  const other = world.discord.addChannel(world.guild);
  const follow = async (line: string, channel = other): Promise<string> => {
    const { message } = await world.run(ana, line, channel);
    expect(textOf(message)).toContain('**Daily deal · ');
    return privateAnswer(
      await world.settled(world.discord.press(ana, message, idFor(message, 'daily-page')!)),
    );
  };
  expect([await follow('/games'), await follow('/play')]).toEqual([hand, hand]);
  expect(privateAnswer(await world.run(ana, '/snarkas hand', other))).toBe(hand);

  await SnarkasGame.start(world, [ana], 'computer:easy');
  expect([await follow('/snarkas hand'), await follow('/snarkas hand', world.channel)]).toEqual([hand, hand]);
  await world.skip(DAY);
  for (const line of ['/games', '/snarkas hand'])
    expect(textOf((await world.run(ana, line, other)).message)).not.toContain('Daily deal');
});

test('the invitation’s Rules are those of one round, and lead back to it', async () => {
  const world = await openWorld({ dailyDeal: DAILY_DEAL });
  const [ana] = world.people('Ana');
  const { message } = await world.run(ana, '/daily');
  const invitation = textOf(message);
  expect(privateAnswer(await world.press(ana, 'Rules', message))).toContain('**most gems** 💎 in one round');
  for (let page = 1; page < 5; page++) {
    await world.settled(world.discord.press(ana, message, `daily-rules:${page}`));
    expect(textOf(message)).not.toContain('another round');
  }
  expect(privateAnswer(await world.press(ana, 'Daily deal', message))).toBe(invitation);
});

test('export, import, Void, Hide, Bar and /forget-me cover daily results', async () => {
  const world = await openWorld({ dailyDeal: newDeals() });
  const [ana, ben, cy, di, ed] = world.people('Ana', 'Ben', 'Cyrano', 'Di', 'Ed');
  const players = await sitDown(world, [cy, ana, ben, di]);
  await play(world, players.slice(0, 3));
  await play(world, players.slice(3), 2);
  const [guildId, day] = [world.guild.id, dayOf(world.clock.now())];
  const { seed } = attemptOf(world, cy);
  expect(new DailyDeals(world.store).board(guildId, day).rows.map(({ rank }) => rank)).toEqual([1, 1, 1]);

  const moved = newStore();
  importText(moved, exportOf(world.store));
  expect(dump(moved)).toEqual(dump(world.store));
  expect(new DailyDeals(moved).board(guildId, day)).toEqual(new DailyDeals(world.store).board(guildId, day));

  let acts = 0;
  const act = (measure: 'void' | 'hide' | 'bar', targetId: string, undone = false): void =>
    new Moderation(world.store).act({
      guildId,
      id: String(++acts),
      moderatorId: ed.id,
      measure,
      targetId,
      undone,
    });
  const before = privateAnswer(await world.run(ana, '/gems'));
  act('void', attemptOf(world, ana).id);
  act('hide', ben.id);
  act('bar', di.id);
  expect(boardOf(world)).toEqual(['Cyrano']);
  expect(privateAnswer(await world.run(ana, '/daily'))).toContain('voided this result');
  expect(privateAnswer(await world.run(ana, '/gems'))).toMatch(/# 0💎[^]*none played yet/);
  await play(world, players.slice(3), 1);
  expect(textOf(players[3]!.screen)).toContain('barred');
  act('void', attemptOf(world, ana).id, true);
  act('hide', ben.id, true);
  await world.advance(SECOND);
  expect(privateAnswer(await world.run(ana, '/gems'))).toBe(before);

  for (const member of [cy, di])
    await world.press(member, 'Yes, erase my data', (await world.run(member, '/forget-me')).message);
  expect(boardOf(world)).toEqual(['Ana', 'Ben']);
  expect(JSON.stringify(dump(world.store))).not.toMatch(new RegExp(`Cyrano|${cy.id}`));
  await sitDown(world, [ed]);
  expect(attemptOf(world, ed).seed).toBe(seed);
  expect(world.sees(null)).toEqual([]);
});

test('an erasure buys no second attempt, through a restart, a restore and an import, and its mark goes with the day', async () => {
  const world = await openWorld({ dailyDeal: newDeals() });
  const host = new Host(world);
  const [ana, ben] = world.people('Ana', 'Ben');
  const backup = host.backup();
  const offered = (await world.run(ana, '/daily')).message;
  await play(world, await sitDown(world, [ana]), 2);
  await play(world, await sitDown(world, [ben]));
  await forgetMe(world, ana);
  await host.whileStopped((config) => erase(config, { guild: world.guild.id, user: ben.id, yes: true }));
  async function expectRefused() {
    for (const member of [ana, ben]) {
      expect(privateAnswer(await world.run(member, '/daily'))).toContain('already had your attempt');
      expect(host.export()).not.toContain(member.id);
    }
  }
  await expectRefused();
  await world.press(ana, 'Play', offered);
  expect(textOf(offered)).toContain('already had your attempt');
  const text = host.export();
  await host.restore(backup);
  await expectRefused();
  await host.whileStopped(() => rmSync(world.databasePath));
  await host.import(text);
  await expectRefused();

  expect(host.export()).toContain(markOf(world.guild.id, ana.id));
  await world.advance(endOf(dayOf(world.clock.now())) - world.clock.now());
  expect(host.export()).not.toContain(markOf(world.guild.id, ana.id));
  await sitDown(world, [ana]);
  expect(attemptOf(world, ana).status).toBe('playing');
});

test('of two attempts and two deals on one day the first counts, whatever the order of imports', async () => {
  const world = await openWorld({ dailyDeal: newDeals() });
  const host = new Host(world);
  const [ana, ben, cy] = world.people('Ana', 'Ben', 'Cy');
  const figures = async () => {
    const screens = [];
    for (const line of ['/daily', '/gems', '/leaderboard'])
      screens.push(textOf((await world.run(ana, line)).message));
    return screens;
  };
  const backup = host.backup();
  await play(world, await sitDown(world, [ana, ben]));
  const [first, expected, { seed }] = [host.export(), await figures(), attemptOf(world, ana)];
  await host.restore(backup);
  const [done, halfway] = (await sitDown(world, [ana, ben])) as [Player, Player];
  await play(world, [{ ...done, habit: 1 }]);
  const second = host.export();
  expect(await figures()).not.toEqual(expected);

  await host.import(first);
  expect(await figures()).toEqual(expected);
  await play(world, [halfway], 1);
  await world.press(ana, 'Share', done.screen);
  for (const { screen } of [done, halfway]) expect(textOf(screen)).toContain('Only the first counts');
  await host.restore(backup);
  for (const text of [first, second, first]) await host.import(text);
  expect(await figures()).toEqual(expected);
  expect(boardOf(world).sort()).toEqual(['Ana', 'Ben']);
  await sitDown(world, [cy]);
  expect(attemptOf(world, cy).seed).toBe(seed);
  await world.skip(8 * DAY);
  await world.advance(MINUTE);
  const live = dump(world.store);
  world.store.rebuild(world.guild.id);
  expect(dump(world.store)).toEqual(live);
});

test('on a day with two deals, each result is ranked by the par of its own', async () => {
  const pars = [5, -20];
  const world = await openWorld({ dailyDeal: () => ({ ...DAILY_DEAL, par: pars.shift()! }) });
  const host = new Host(world);
  const [ana, ben, cy] = world.people('Ana', 'Ben', 'Cy');
  const backup = host.backup();
  await play(world, await sitDown(world, [ana]));
  const first = host.export();
  await host.restore(backup);
  await play(world, await sitDown(world, [ben]));
  await host.import(first);
  const board = textOf((await world.run(cy, '/daily')).message);
  expect(board).toMatch(/🥇 Ben · (\S+) · par .20\n🥈 Ana · \1 · par \+5/);
});

test('a person’s copy has no seed, and the cards of an attempt only once its day is over', async () => {
  const world = await openWorld({ dailyDeal: DAILY_DEAL });
  const [ana, ben] = world.people('Ana', 'Ben');
  await play(world, (await sitDown(world, [ana, ben])).slice(0, 1));
  const copyFor = ({ id }: Member) => exportOf(world.store, undefined, id);
  for (const member of [ana, ben]) {
    expect(copyFor(member)).not.toContain(DAILY_DEAL.seed);
    expect(JSON.parse(copyFor(member)).games).toMatchObject([{ state: null, log: [] }]);
  }
  await world.skip(DAY);
  expect(JSON.parse(copyFor(ana)).games[0].log).toHaveLength(49);
});

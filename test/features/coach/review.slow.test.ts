import { PermissionFlagsBits as Permission } from 'discord.js';
import { expect, test } from 'vitest';
import { Coach, REVIEW_LIMITS } from '../../../src/features/coach/coach.js';
import { formLine, remember, REVIEWS } from '../../../src/features/coach/memory.js';
import { DAY, HOUR } from '../../../src/lib/clock.js';
import { range } from '../../../src/lib/lists.js';
import type { Supervisor } from '../../../src/lib/supervisor.js';
import { buttonsOf, optionsOf, textOf } from '../../../src/local-discord/message-parts.js';
import type { PublicRecord } from '../../../src/tables/record.js';
import { DAILY_DEAL } from '../../support/defaults.js';
import { t } from '../../support/english.js';
import { openWorld, privateAnswer } from '../../support/open-world.js';
import { SnarkasGame } from '../../support/snarkas.js';
import { late } from '../../games/snarkas/computer/tables.js';
import { EARLY_JOLT, readThrough, reviewDaily, WASTED_ZAP } from './reviews.js';

test('a review is private, repeats after a restart, and its positions can be tried again for nothing', async () => {
  const world = await openWorld({ seed: 2 });
  const [ana, ben, cy] = world.people('Ana', 'Ben', 'Cy');
  const game = await SnarkasGame.start(world, [ana, ben]);
  await game.skip();
  const replay = (await world.press(ana, 'Replay')).message;

  const asked = world.discord.press(ana, replay, 'Review');
  world.discord.press(ana, replay, 'Review');
  const elsewhere = await world.press(ana, 'Review', world.withButton(null, 'Rematch'));
  expect(privateAnswer(elsewhere)).toContain('still working');
  expect(world.sees(ana).filter((it) => textOf(it).includes('still working'))).toHaveLength(1);
  const review = privateAnswer(asked);
  expect(review).toMatch(/Review for Ana\n-# \*\*Ana\*\* · accuracy \*\*\d+%/);
  const pages = await readThrough(world, ana, asked.message);
  const mistake = /Mistake \d.*\n.*Flop.*\nHand: .*\nPlayed: .*\nBetter: .*\n- /g;
  expect(pages.slice(0, 4).map((page) => page.match(mistake)?.length)).toEqual([1, 1, 1, undefined]);
  expect(pages[3]).toMatch(/Best play.*\n.*Flop.*\nHand: .*\nPlayed: /);
  expect(pages.at(-1)).toMatch(/\*\*Ana\*\* · accuracy.*\n.*Ben\*\* · accuracy/);
  expect(asked.message.attachments).toHaveLength(1);

  await world.restart();
  await world.press(ana, '◀', asked.message);
  expect(textOf(asked.message)).toBe(pages.at(-2));
  await world.press(ana, '▶', asked.message);
  expect(asked.message.attachments).toHaveLength(1);
  const again = await world.press(ana, 'Review', replay);
  expect(privateAnswer(again)).toBe(review);
  const stored = JSON.stringify([game.record, world.store.sql.rows('SELECT * FROM gems')]);
  const retry = (await world.press(ana, 'Try again', again.message)).message;
  const [, played, better] = /Played: \*\*(.*)\*\*\nBetter: \*\*(.*)\*\*/.exec(review)!;
  const choose = async (label?: string): Promise<string> => {
    await world.choose(ana, retry, optionsOf(retry).find((it) => it.label === label)!.value);
    return textOf(retry);
  };
  expect(await choose(played)).toMatch(/mistake.*\n.*what was played in the game/);
  expect(await choose(better)).toContain('as good as any play here');
  expect(JSON.stringify([game.record, world.store.sql.rows('SELECT * FROM gems')])).toBe(stored);

  const watched = (await world.press(cy, 'Review', (await world.press(cy, 'Replay')).message)).message;
  await world.press(cy, '📈', watched);
  await world.choose(cy, watched, '1');
  expect(textOf(watched)).toContain('Review for Ben');
  expect(buttonsOf(watched).map(({ label }) => label)).toContain('Try again');
  expect(REVIEWS.where(world.store, 'true').map(({ userId }) => userId)).toEqual([ana.id]);
});

test('a ZAP wasted on an empty Flop is named as that, and nothing rests on a Flop that can’t stay', async () => {
  const world = await openWorld({ dailyDeal: DAILY_DEAL });
  const [ana] = world.people('Ana');
  const pages = await readThrough(world, ana, await reviewDaily(world, ana, WASTED_ZAP));
  expect(pages[0]).toMatch(
    /Played: \*\*Lay ZAP.*\n.*\n- When played out, “Lay ZAP on the Flop” did about \d.?💎 worse.\n- A ZAP on an empty Flop collects nothing/u,
  );
  expect(pages.join()).not.toContain('stays like that');
});

test('a mistake in the last deal is explained by its line, and a likely SNARKAS is no bad luck', async () => {
  const world = await openWorld({ dailyDeal: DAILY_DEAL });
  const [ana] = world.people('Ana');
  const [page, ...later] = await readThrough(world, ana, await reviewDaily(world, ana, EARLY_JOLT));
  // This game also met a SNARKAS that had two chances in five.
  expect(later.join()).not.toContain('Unlucky');
  expect(page).toMatch(/cost about 7.?💎[^]*Played: \*\*Lay Jolt/u);
  expect(page).toMatch(
    /Then they lay 5 → your 10 takes 10 .*→ your Jolt takes Jolt \(4.?💎 for all four Jolts\)/u,
  );
  expect(page).toContain('ends 14–36, and 7–36 after “Lay Jolt on the Flop”');
});

test('/gems tells a member alone their accuracy and what recurs, once for each game that stands', async () => {
  const world = await openWorld({ dailyDeal: DAILY_DEAL });
  const [ana, ben] = world.people('Ana', 'Ben');
  const gems = async (member = ana) => (await world.run(member, `/gems member:${ana.id}`)).message;
  const labels = async () => buttonsOf(await gems()).map(({ label }) => label);
  expect(textOf(await gems())).not.toContain('Accuracy');

  const review = await reviewDaily(world, ana, WASTED_ZAP);
  const [, percent] = /accuracy \*\*(\d+)%/.exec(textOf(review))!;
  await readThrough(world, ana, review);
  expect(textOf(await gems())).toMatch(
    new RegExp(`Accuracy \\*\\*${percent}%\\*\\* in 1 reviewed game$`, 'm'),
  );
  expect(await labels()).not.toContain('Puzzles: the trap');

  await world.restart(DAY);
  await reviewDaily(world, ana, WASTED_ZAP);
  expect(textOf(await gems())).toContain('in 2 reviewed games · recurring: giving away a SNARKAS');
  expect(await labels()).toContain('Puzzles: the trap');
  expect(textOf(await gems(ben))).not.toContain('Accuracy');

  const [first] = REVIEWS.where(world.store, 'true');
  ben.permissions |= Permission.ModerateMembers | Permission.ManageGuild;
  const { message } = await world.run(ben, '/moderate');
  await world.settled(world.discord.forge(ben, message, `moderate-void:${ana.id}:${first!.gameId}:yes`));
  expect(textOf(await gems())).toContain('in 1 reviewed game');
});

test('only the latest ten games count, in whatever order they were reviewed, and few more are kept', async () => {
  const { store, guild } = await openWorld();
  for (const day of range(30).toReversed()) {
    const game = { id: String(day + 1), guildId: guild.id, ending: { at: day * DAY } } as PublicRecord;
    const lessons = [
      { accuracy: day < 20 ? 0 : 0.75, mistakes: [], mistakeCount: 0, best: null, unlucky: null },
    ];
    remember(store, game, '7', { chances: [], lessons, reasons: new Map() }, 0);
  }
  expect(formLine(store, guild.id, '7', t)?.text).toBe('Accuracy **75%** in 10 reviewed games');
  expect(REVIEWS.where(store, 'true')).toHaveLength(20);
});

test('the coach limits each person by the hour, and everybody at once', async () => {
  const coach = new Coach({ runInSpareTime: async () => [] } as unknown as Supervisor);
  const ask = (user: string, game: number, now = game) => coach.review(user, String(game), [], [], now);
  for (const game of range(REVIEW_LIMITS.perHour)) expect(await ask('ana', game)).toHaveProperty('chances');
  expect(ask('ana', 50)).toEqual({ type: 'hourly', until: HOUR });
  expect(await ask('ana', 3)).toHaveProperty('chances');
  expect(await ask('ana', 50, HOUR)).toHaveProperty('chances');

  const crowd = range(REVIEW_LIMITS.atOnce).map((user) => ask(`user ${user}`, 100 + user, HOUR));
  expect(ask('ben', 99, HOUR)).toEqual({ type: 'busy' });
  await Promise.all(crowd);
  expect(await ask('ben', 99, HOUR)).toHaveProperty('chances');
});

test('a review that fails is not one of the hour’s', async () => {
  const coach = new Coach({ runInSpareTime: async () => null } as unknown as Supervisor);
  for (const game of range(REVIEW_LIMITS.perHour + 1))
    expect(await coach.review('ana', String(game), [], [], game)).toBeNull();
});

test('/gems has the record against each level, and the third win in a row offers the next', async () => {
  const world = await openWorld();
  const [ana] = world.people('Ana');
  const game = await SnarkasGame.start(world, [ana], 'computer:easy');
  const win = async (current: SnarkasGame): Promise<string> => {
    // The last two plays of a game that is as good as won.
    const state = late({ flop: '9', hands: ['3', '4'], totals: [90, 0], lastCollector: 0 });
    world.store.sql.run('UPDATE games SET state = ? WHERE id = ?', JSON.stringify(state), current.id);
    await world.restart();
    await current.playUntil();
    return textOf(world.withButton(null, 'Review')!);
  };
  const next = async (label: string) => new SnarkasGame(world, (await world.press(ana, label)).id, [ana]);
  expect([await win(game), await win(await next('Rematch'))].join()).not.toContain('in a row');
  expect(await win(await next('Rematch'))).toContain('3 wins in a row against easy');
  expect((await next('Play normal')).record.seats[1]).toEqual({ level: 'normal' });
  expect(privateAnswer(await world.run(ana, '/gems'))).toContain('Against easy: 3 won, 0 lost');
});

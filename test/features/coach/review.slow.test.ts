import { expect, test } from 'vitest';
import { Coach, REVIEW_LIMITS } from '../../../src/features/coach/coach.js';
import { HOUR } from '../../../src/lib/clock.js';
import { range } from '../../../src/lib/lists.js';
import type { Supervisor } from '../../../src/lib/supervisor.js';
import { buttonsOf, optionsOf, textOf } from '../../../src/local-discord/message-parts.js';
import { openWorld, privateAnswer } from '../../support/open-world.js';
import { SnarkasGame } from '../../support/snarkas.js';
import { late } from '../../games/snarkas/computer/tables.js';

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
  expect(review).toMatch(/Review for Ana\n\*\*Ana\*\* · accuracy \*\*\d+%.*\n\*\*Ben\*\* · accuracy/);
  expect(review).toMatch(/Best play.*\n.*Flop.*\nHand: .*\nPlayed: /);
  expect(review.match(/Mistake \d.*\n.*Flop.*\nHand: .*\nPlayed: .*\nBetter: .*\n- /g)).toHaveLength(3);
  expect(asked.message.attachments).toHaveLength(1);

  await world.restart();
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
  await world.choose(cy, watched, '1');
  expect(textOf(watched)).toContain('Review for Ben');
  expect(buttonsOf(watched).map(({ label }) => label)).toContain('Try again');
  expect(watched.attachments).toHaveLength(1);
});

test('the coach limits each person by the hour, and everybody at once', async () => {
  const coach = new Coach({ runInSpareTime: async () => [] } as unknown as Supervisor);
  const ask = (user: string, game: number, now = game) => coach.review(user, String(game), [], now);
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
    expect(await coach.review('ana', String(game), [], game)).toBeNull();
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

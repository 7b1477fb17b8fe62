import { expect, test } from 'vitest';
import { DAY, HOUR, MINUTE, SECOND } from '../../../src/lib/clock.js';
import { privateAnswer } from '../../support/open-world.js';
import { signUp, idsOf } from './appointments.js';

test('three players sign up a week ahead, are pinged ten minutes before, and play it out', async () => {
  const { world, cup, at, until, pings } = await signUp(3, 168);
  const time = `<t:${Math.floor(at / 1000)}:F>`;
  expect(cup.text).toContain(time);
  expect(privateAnswer(await world.run(cup.people[1]!, '/games'))).toContain(time);
  // An outage that is over in time moves nothing, whether or not the bot stops for it.
  await world.restart(6 * DAY);
  world.discord.dropGateway({ unreachable: true });
  await world.eventually(() => !world.bot.connected());
  await world.advance(HOUR);
  world.discord.restoreGateway();
  await world.eventually(() => world.bot.connected());

  await until(at - 10 * MINUTE - SECOND);
  expect(pings).toEqual([]);
  await world.advance(2 * SECOND);
  await world.restart();
  await until(at - SECOND);
  expect([pings, cup.record.rounds]).toEqual([[idsOf(cup.people)], []]);
  await world.advance(10 * SECOND);
  expect(cup.called).toHaveLength(1);
  await cup.play();
  cup.checkEnded(2);
});

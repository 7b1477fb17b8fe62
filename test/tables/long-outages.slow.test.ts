import { describe } from 'vitest';
import { comeBack, noAnswers, testThatNothingRunsOut, type Cause } from './outages.js';

const shardDown: Cause = async (world, ms) => {
  world.discord.dropGateway({ unreachable: true });
  await world.eventually(() => !world.bot.connected());
  await world.advance(ms);
  world.discord.restoreGateway();
  await world.eventually(() => world.bot.connected());
};

const CAUSES: [string, Cause][] = [
  [
    'its server is unavailable from before a restart',
    async (world, ms) => {
      world.discord.setAvailable(world.guild, false);
      await world.restart();
      await world.advance(ms / 2);
      await world.restart();
      await world.advance(ms / 2);
      await comeBack(world);
    },
  ],
  ['its shard is down', shardDown],
  ['the bot is stopped', (world, ms) => world.restart(ms)],
  ['the machine sleeps', async (world, ms) => world.clock.jump(ms)],
  ['Discord answers no requests', noAnswers],
  [
    'the whole network is gone',
    async (world, ms) => {
      world.discord.fault = () => ({ kind: 'reset' });
      await shardDown(world, ms);
      world.discord.fault = undefined;
    },
  ],
];

describe.each(CAUSES)('while %s', (_, outage) => testThatNothingRunsOut(outage));

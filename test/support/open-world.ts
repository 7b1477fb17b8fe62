import { expect, onTestFinished } from 'vitest';
import type { Interaction } from '../../src/local-discord/interaction.js';
import { textOf } from '../../src/local-discord/message-parts.js';
import { World, type WorldOptions } from './world.js';

interface Allowances {
  /** The test makes the bot log errors on purpose. */
  errors?: boolean;
  /** The test keeps an interaction from being answered on purpose. */
  unanswered?: boolean;
}

/** A world that closes with the test, and fails it on a logged error, a bad request, a glitch or a dead button. */
export async function openWorld(options: WorldOptions = {}, allow: Allowances = {}): Promise<World> {
  const world = await World.start(options);
  onTestFinished(async () => {
    const { discord, errors } = world;
    await world.close();
    expectNoFault({ discord, errors }, allow);
  });
  return world;
}

export function expectNoFault(
  { discord, errors }: Pick<World, 'discord' | 'errors'>,
  allow: Allowances = {},
): void {
  const { malformed, unanswered } = discord.traffic;
  expect(malformed).toEqual([]);
  expect(discord.glitches).toEqual([]);
  if (!allow.errors) expect(errors).toEqual([]);
  if (!allow.unanswered) expect(unanswered.map((it) => it.description)).toEqual([]);
}

/** For a world that tests share: a fault fails the one test that caused it. */
export function expectNoNewFault(world: World): void {
  const { malformed, unanswered } = world.discord.traffic;
  try {
    expectNoFault(world);
  } finally {
    for (const list of [world.logs, world.discord.glitches, malformed, unanswered]) list.length = 0;
  }
}

/** The text of an answer that only the person who asked can see. */
export function privateAnswer({ message, description }: Interaction): string {
  if (!message.onlyFor) throw new Error(`${description}, and the answer was public: ${textOf(message)}`);
  return textOf(message);
}

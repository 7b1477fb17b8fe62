// A stop gives what is under way some seconds of real time.
import { expect, test } from 'vitest';
import { slashCommand } from '../../commands/slash-command.js';
import type { Interaction } from '../../src/discord/interactions/interaction.js';
import { SECOND } from '../../src/lib/clock.js';
import { textOf } from '../../src/local-discord/message-parts.js';
import { note } from '../../src/views/components.js';
import { gate, holdJobs } from '../support/holding.js';
import { openWorld } from '../support/open-world.js';
import { waitUntil } from '../support/patience.js';
import { SnarkasGame } from '../support/snarkas.js';

test('a stop while the coach is at work leaves a button that brings the review in its place', async () => {
  const world = await openWorld({ seed: 2 });
  const [ana, ben] = world.people('Ana', 'Ben');
  await (await SnarkasGame.start(world, [ana, ben], 'goal:0')).skip();
  const release = holdJobs();
  const asked = world.discord.press(ben, world.withButton(null, 'Rematch')!, 'Review');
  await asked.done;
  await world.stopBot();
  release();
  await world.startBot();
  expect(textOf(asked.message)).toContain('going through the game');
  await world.press(ben, 'Review', asked.message);
  expect(textOf(asked.message)).toContain('Review for Ben');
});

test('a stop leaves nobody with "thinking…"', async () => {
  const command = {
    define: () => slashCommand('go', 'Go').toJSON(),
    run: () => new Promise<void>(() => {}),
  };
  const world = await openWorld({ features: [{ commands: [command] }] });
  const asked = world.discord.run(world.people('Ana')[0], world.channel, '/go');
  expect(await asked.done).toMatchObject({ type: 5 });
  await world.stopBot();
  expect(textOf(asked.message)).toContain('Try again in a moment');
});

test('after a crash, "thinking…" gives way to a note, and an answer that had arrived stays', async () => {
  const { opened, open } = gate();
  const command = {
    define: () => slashCommand('go', 'Go').toJSON(),
    run: async (asked: Interaction) => (await opened, asked.reply(note('Done'))),
  };
  const world = await openWorld({ features: [{ commands: [command] }] });
  const [ana, ben] = world.people('Ana', 'Ben');
  const answered = world.discord.run(ana, world.channel, '/go');
  await answered.done;
  const cutOff = world.discord.run(ben, world.channel, '/go');
  await waitUntil(() => world.store.deferrals.all().length === 2);
  // What a kill at this moment would leave, but that Ana's answer is already on its way.
  const atCrash = world.store.deferrals.all();
  world.discord.fault = ({ path }) => (path.includes(atCrash[1]!.token) ? { kind: 'reset' } : undefined);
  open();
  await world.settle();
  expect(world.store.deferrals.all()).toEqual([atCrash[1]]);
  world.store.deferrals.add(atCrash[0]!);
  world.discord.fault = () => undefined;

  await world.restart(90 * SECOND);
  await world.settle();
  expect(textOf(answered.message)).toBe('Done');
  expect(textOf(cutOff.message)).toContain('Try again in a moment');
  expect(world.store.deferrals.all()).toEqual([]);
});

// Whatever waits is acknowledged first.
import { expect, test, vi } from 'vitest';
import { slashCommand } from '../../commands/slash-command.js';
import type { Handler } from '../../src/discord/interactions/app.js';
import type { Interaction } from '../../src/discord/interactions/interaction.js';
import { SECOND } from '../../src/lib/clock.js';
import { optionsOf, textOf } from '../../src/local-discord/message-parts.js';
import { button, note } from '../../src/views/components.js';
import { gate, holdJobs } from '../support/holding.js';
import { openWorld } from '../support/open-world.js';
import { waitUntil } from '../support/patience.js';
import { SnarkasGame } from '../support/snarkas.js';

test('Hint is acknowledged while the thinker is busy, and the hint follows in the hand', async () => {
  const world = await openWorld();
  const game = await SnarkasGame.start(world, world.people('Ana'), 'computer:easy');
  await world.advance(10 * SECOND, () => game.turn);
  const { member, hand } = game.turn!;
  const before = textOf(hand);
  const release = holdJobs();
  expect(await world.discord.press(member, hand, 'Hint').done).toMatchObject({ type: 6, afterMs: 0 });
  world.clock.advance(4 * SECOND);
  release();
  await world.settle();
  expect([before, textOf(hand)].map((it) => it.includes('💡'))).toEqual([false, true]);
  await game.play();
  await world.advance(10 * SECOND, () => game.turn);
  game.expectShown();
});

const DONE = note('Done');
const ANSWERS: Record<string, (press: Interaction) => unknown> = {
  reply: (press) => press.reply(DONE),
  update: (press) => press.update(DONE),
  post: (press) => press.post(DONE),
  acknowledge: (press) => press.acknowledge(),
  revise: (press) => (press.reply(note('Soon')), press.revise(DONE)),
};

test.each(['a command', 'a private button', 'a public button'])(
  'after waiting, every answer to %s shows what it would have shown at once',
  async (asked) => {
    let wait: Promise<void> | null = null;
    let answer: (press: Interaction) => unknown = () => null;
    const run: Handler = async (press) => {
      if (wait) await wait;
      await answer(press);
    };
    const command = { define: () => slashCommand('go', 'Go').toJSON(), run };
    const world = await openWorld({ features: [{ commands: [command], presses: { go: run } }] });
    const [ana] = world.people('Ana');

    async function shownAfter(late: boolean, given: typeof answer) {
      const channel = world.discord.addChannel(world.guild);
      const screen = note('Before', button('Go', 'go'));
      answer = (press) => (asked === 'a public button' ? press.post(screen) : press.reply(screen));
      const { message } = await world.run(ana, '/go', channel);
      const { opened, open } = gate();
      [answer, wait] = [given, late ? opened : null];
      const act =
        asked === 'a command'
          ? world.discord.run(ana, channel, '/go')
          : world.discord.press(ana, message, 'Go');
      await act.done;
      open();
      wait = null;
      await world.settle();
      return world.sees(ana, channel).map((it) => [textOf(it), it.onlyFor]);
    }

    for (const [name, given] of Object.entries(ANSWERS))
      if (asked !== 'a command' || name !== 'acknowledge')
        expect(await shownAfter(true, given), name).toEqual(await shownAfter(false, given));
  },
);

test('a play is acknowledged in time on a slow disk, and shown only once it is stored', async () => {
  const world = await openWorld();
  const game = await SnarkasGame.start(world, world.people('Ana', 'Ben'));
  const { member, hand } = game.turn!;
  const before = textOf(hand);
  const { opened, open } = gate();
  const awaitedBy = vi.fn(() => opened);
  Object.assign(world.store.sql, { syncs: { awaitedBy, wrote: () => {} } });
  const play = world.discord.choose(member, hand, optionsOf(hand)[0]!.value);
  await waitUntil(() => awaitedBy.mock.calls.length > 0);
  world.clock.advance(SECOND);
  expect(await play.done).toMatchObject({ state: 'answered', type: 6 });
  world.clock.advance(4 * SECOND);
  expect(textOf(hand)).toBe(before);
  open();
  await world.settle();
  game.expectShown();
});

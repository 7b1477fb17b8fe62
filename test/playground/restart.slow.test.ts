import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { buttonsOf, menusOf, optionsOf, textOf } from '../../src/local-discord/message-parts.js';
import { ChildBot } from '../support/child-bot.js';
import { scratch } from '../support/scratch.js';
import { Visitor } from './visitor.js';

/** A hand's menu names its game second in its `custom_id`. */
async function gameInHand(visitor: Visitor, channelId?: string): Promise<string | undefined> {
  const answer = await visitor.run('/snarkas hand', channelId);
  return menusOf(answer)[0]?.custom_id.split(':')[1];
}

function showing(visitor: Visitor, label: string) {
  return visitor.until(() =>
    [...visitor.messages.values()].find((it) => buttonsOf(it).some((button) => button.label === label)),
  );
}

test('after the playground restarts, everybody gets back to their game, in a thread too', async () => {
  const cwd = mkdtempSync(join(tmpdir(), 'snarkas-test-'));
  let bot = await ChildBot.start({ cwd });
  onTestFinished(async () => {
    await bot.stop();
    rmSync(cwd, { recursive: true });
  });
  const as = (name: string) => Visitor.connect(bot.url, name);

  const [ana, ben, cy] = [await as('Ana'), await as('Ben'), await as('Cy')];
  const welcomes = ({ messages }: Visitor) =>
    [...messages.values()].filter((it) => textOf(it).includes('Hello!'));
  await ana.until(() => welcomes(ana).length > 0);
  await ana.run('/snarkas start computer:easy');
  await ben.run('/snap start computer:easy');
  await cy.run('/snarkas start computer:easy thread:True', cy.directory.channels[1]!.id);
  await cy.until(() => [...cy.messages.values()].some((it) => it.channelId === cy.directory.channels[2]?.id));
  const thread = cy.directory.channels[2]!;
  const threadId = thread.id;
  const games = [await gameInHand(ana), await gameInHand(cy, threadId)];
  expect(games).toEqual([expect.stringMatching(/^\d+$/), expect.stringMatching(/^\d+$/)]);

  await bot.stop();
  bot = await ChildBot.start({ cwd });

  expect([await gameInHand(await as('Ana')), await gameInHand(await as('Cy'), threadId)]).toEqual(games);
  const benAgain = await as('Ben');
  expect(benAgain.directory.channels[2]).toEqual({ ...thread, parentId: cy.directory.channels[1]!.id });
  await benAgain.run('/snap table');
  await benAgain.until(() =>
    [...benAgain.messages.values()].flatMap(buttonsOf).some((it) => it.label === 'Resume'),
  );
  expect(welcomes(benAgain)).toHaveLength(1);
});

test.each(['SIGTERM', 'SIGKILL'] as const)(
  'waiting slow games outlast %s, and their buttons work',
  async (signal) => {
    const cwd = mkdtempSync(join(tmpdir(), 'snarkas-test-'));
    let bot = await ChildBot.start({ cwd });
    onTestFinished(async () => {
      await bot.stop();
      rmSync(cwd, { recursive: true });
    });
    const as = (name: string) => Visitor.connect(bot.url, name);
    const [ana, ben, cy] = [await as('Ana'), await as('Ben'), await as('Cy')];

    // A slow game in a thread, and a slow lobby.
    await ana.run('/snarkas start turn_hours:24 thread:True');
    const lobby = await showing(ben, 'Join');
    await ben.press(lobby, 'Join');
    await ana.press(lobby, 'Start');
    await showing(cy, 'My hand');
    await cy.run('/snarkas start turn_hours:24');
    const table = cy.messages.get((await showing(cy, 'Rules')).id)!;
    await ana.act({ kind: 'rename', name: 'Anabel' });

    await bot.stop(signal);
    bot = await ChildBot.start({ cwd });

    const [anabel, benAgain, dee] = [await as('Anabel'), await as('Ben'), await as('Dee')];
    expect(anabel.directory).toEqual(ana.directory);
    expect(dee.messages.get(table.id)?.components).toEqual(table.components);
    const joined = await dee.press(await showing(dee, 'Join'), 'Join');
    await dee.until(() => textOf(dee.messages.get(joined.id)!).includes('Dee'));
    const hands = [];
    for (const player of [anabel, benAgain]) {
      await player.press(table, 'My hand');
      hands.push({ player, hand: [...player.messages.values()].findLast((it) => it.ephemeral)! });
    }
    const { player, hand } = hands.find((it) => menusOf(it.hand).some(({ disabled }) => !disabled))!;
    const choice = { customId: menusOf(hand)[0]!.custom_id, values: [optionsOf(hand)[0]!.value] };
    expect(await player.act({ kind: 'choose', messageId: hand.id, ...choice })).toBeNull();
    await dee.until(
      () => textOf(dee.messages.get(table.id) ?? { content: '', components: [] }) !== textOf(table),
    );
    expect(bot.output).not.toMatch(/"level":50/);
  },
);

test.each(['Friends', 'Book Circle'] as const)(
  'a game in %s outlasts a restart, and its backup is known as the playground’s',
  async (where) => {
    const cwd = scratch();
    let bot = await ChildBot.start({ cwd });
    onTestFinished(async () => void (await bot.stop()));
    const as = (name: string) => Visitor.connect(bot.url, name, undefined, where);
    const [ana, ben] = [await as('Ana'), await as('Ben')];
    const lobby = await ana.run('/snarkas start');
    await ben.press(await showing(ben, 'Join'), 'Join');
    await ana.press(lobby, 'Start');
    await showing(ben, 'My hand');
    const game = await gameInHand(ana);

    await bot.stop();
    await ChildBot.run({ cwd, args: ['backup', 'copy.db'] });
    expect((await ChildBot.run({ cwd, args: ['restore', 'copy.db'] })).stdout).toMatch(
      /Restored \S*playground\.db/,
    );
    bot = await ChildBot.start({ cwd });

    const benAgain = await as('Ben');
    expect(benAgain.directory.commands).toEqual([]);
    await benAgain.press(await showing(benAgain, 'My hand'), 'My hand');
    const menu = await benAgain.until(() => [...benAgain.messages.values()].flatMap(menusOf)[0]);
    expect(menu.custom_id.split(':')[1]).toBe(game);
    expect(bot.output).not.toMatch(/"level":50/);
  },
);

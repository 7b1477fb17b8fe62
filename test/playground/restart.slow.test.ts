import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { buttonsOf, menusOf } from '../../src/local-discord/message-parts.js';
import { ChildBot } from '../support/child-bot.js';
import { Visitor } from './visitor.js';

/** A hand's menu names its game second in its `custom_id`. */
async function gameInHand(visitor: Visitor, channelId?: string): Promise<string | undefined> {
  const answer = await visitor.run('/snarkas hand', channelId);
  return menusOf(answer)[0]?.custom_id.split(':')[1];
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
});

import { join } from 'node:path';
import { expect, test } from 'vitest';
import { guildsIn } from '../../src/store/transfer/export.js';
import { LIMITS } from '../../src/store/transfer/json-lists.js';
import { ChildBot } from '../support/child-bot.js';
import { CLUB, fill, newStore } from '../support/sample-games.js';
import { scratch, TOKEN } from '../support/scratch.js';

test('a database is refused to a second process, in one line', async () => {
  const cwd = scratch();
  const path = join(cwd, 'club.db');
  newStore(path);
  const exit = await ChildBot.run({ cwd, env: { DATABASE_PATH: path, DISCORD_TOKEN: TOKEN } });
  expect(exit.code).toBe(1);
  expect(exit.stderr.trim().split('\n')).toEqual([expect.stringContaining(`${path} is already in use`)]);
});

test('the worst item within an import’s limits is refused under a heap of 128 MB', async () => {
  const log = '{},'.repeat(LIMITS.itemValues / 2 - 10);
  const cwd = scratch({
    'in.json': `{"format":1,"gems":[],"games":[{"id":"1","guildId":"1","channelId":"1","kind":"snap","options":{},"status":"lobby","winners":[],"log":[${log}{}],"seats":[]}]}`,
  });
  const exit = await ChildBot.run({
    cwd,
    env: { DATABASE_PATH: 'club.db' },
    args: ['import', 'in.json'],
    nodeArgs: ['--max-old-space-size=128'],
  });
  expect(exit).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/^in.json .*games\[0\].log\[0\].type.*\n$/),
  });
});

test('erase needs --yes where it can’t ask', async () => {
  const cwd = scratch();
  const path = join(cwd, 'data', 'snarkas.db');
  fill(newStore(path)).close();
  const refused = await ChildBot.run({ cwd, args: ['erase', '--guild', CLUB] });
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringMatching(/games: 4.*add --yes/) });
  expect(guildsIn(newStore(path))).toContain(CLUB);
});

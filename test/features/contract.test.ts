import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { MODULES } from '../../src/features/index.js';
import { packageFile } from '../../src/lib/package-files.js';
import type { Member } from '../../src/local-discord/model.js';
import { openStore } from '../../src/store/store.js';
import { sourceFiles } from '../source-files.js';
import { openWorld, privateAnswer } from '../support/open-world.js';
import { exportOf } from '../support/sample-games.js';
import { OPTIONS, testAfterLife } from './contract.js';

describe('after a random life', () => testAfterLife(1));

test('a feature that is only added to the list has its command, its list and its line in /gems', async () => {
  const world = await openWorld({
    features: OPTIONS.features,
    // A database from before the feature.
    prepare: (path) => openStore(path, MODULES).close(),
  });
  const [ana, ben] = world.people('Ana', 'Ben');
  for (const text of ['milk', 'eggs!'])
    expect(privateAnswer(await world.run(ana, `/note text:${text}`))).toBe('Noted');

  expect(privateAnswer(await world.run(ana, '/gems'))).toContain('Notes: 2, starred: 1');
  expect(privateAnswer(await world.run(ben, '/gems'))).toContain('Notes: 0');
  const notesOf = ({ id }: Member) => JSON.parse(exportOf(world.store, undefined, id)).notes;
  expect(notesOf(ana)).toMatchObject([
    { text: 'milk', starred: false },
    { text: 'eggs!', starred: true },
  ]);
  expect(notesOf(ben)).toEqual([]);
});

test('no shared file names a feature', () => {
  const names = /tournament|honour|daily|coach|moderat(e(?!Members)|ion)|leaderboard|season/i;
  // The playground's page is a Discord app, which tells a visitor what each persona may do.
  const shared = sourceFiles().filter(
    (file) => !/^(commands|src\/(features|games|playground\/page))\/|migrations|\.d\.ts$/.test(file),
  );
  expect(shared.length).toBeGreaterThan(100);
  expect(shared.filter((file) => names.test(readFileSync(packageFile(file), 'utf8')))).toEqual([]);
});

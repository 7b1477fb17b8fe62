import { dirname } from 'node:path';
import { ESLint } from 'eslint';
import { expect, test } from 'vitest';
import { packageFile } from '../src/lib/package-files.js';
import { sourceFiles } from './source-files.js';

const eslint = new ESLint({ cwd: packageFile('.') });

test.each([
  ['src/games/snap/rules/new.ts', '../../../lib/lists.js', true],
  ['src/games/snap/rules/new.ts', '../../../host/log.js', false],
  ['src/games/snap/rules/new.ts', 'better-sqlite3', false],
  ['src/games/snap/views/new.ts', '../../snarkas/rules/cards.js', false],
  ['src/views/new.ts', '../games/index.js', false],
  ['src/store/new.ts', 'discord.js', false],
  ['src/store/new.ts', '../features/standings/index.js', false],
  ['src/games/snarkas/new.ts', '../../features/coach/index.js', false],
  ['src/features/honours/new.ts', '../standings/index.js', true],
  ['src/features/honours/new.ts', '../standings/sql/scorer.js', false],
  ['src/features/honours/new.ts', '../index.js', false],
  ['src/features/daily/new.ts', '../../games/snarkas/rules/game.js', true],
  ['src/features/daily/new.ts', 'discord.js', false],
  ['src/new.ts', 'node:fs', false],
])('%s importing %s is allowed: %s', async (file, target, allowed) => {
  const [result] = await eslint.lintText(`import '${target}';\n`, { filePath: packageFile(file) });
  expect(result!.messages.map(({ ruleId }) => ruleId)).toEqual(allowed ? [] : ['project/layers']);
});

test('no folder of the source has more than 20 files', () => {
  const folders = sourceFiles().map((file) => dirname(file));
  expect([...new Set(folders)].filter((folder) => folders.filter((it) => it === folder).length > 20)).toEqual(
    [],
  );
});

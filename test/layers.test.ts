import { ESLint } from 'eslint';
import { expect, test } from 'vitest';
import { packageFile } from '../src/lib/package-files.js';

const eslint = new ESLint({ cwd: packageFile('.') });

test.each([
  ['src/games/snap/rules/new.ts', '../../../lib/lists.js', true],
  ['src/games/snap/rules/new.ts', '../../../host/log.js', false],
  ['src/games/snap/rules/new.ts', 'better-sqlite3', false],
  ['src/games/snap/views/new.ts', '../../snarkas/rules/cards.js', false],
  ['src/views/new.ts', '../games/index.js', false],
  ['src/store/new.ts', 'discord.js', false],
  ['src/new.ts', 'node:fs', false],
])('%s importing %s is allowed: %s', async (file, target, allowed) => {
  const [result] = await eslint.lintText(`import '${target}';\n`, { filePath: packageFile(file) });
  expect(result!.messages.map(({ ruleId }) => ruleId)).toEqual(allowed ? [] : ['project/layers']);
});

import { mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

/** A folder with these files in it, removed when the test ends. */
export function scratch(files: Record<string, string | Uint8Array> = {}) {
  const directory = realpathSync(mkdtempSync(join(tmpdir(), 'snarkas-')));
  for (const [name, content] of Object.entries(files)) writeFileSync(join(directory, name), content);
  onTestFinished(() => rmSync(directory, { recursive: true, force: true }));
  return directory;
}

/** Has a token's shape, and belongs to no bot. */
export const TOKEN = ['M'.repeat(26), 'G'.repeat(6), 'x_y-z'.repeat(7)].join('.');

export const utf16 = (text: string) => Buffer.from(text, 'utf16le');

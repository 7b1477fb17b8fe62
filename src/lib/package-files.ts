import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';

// This file runs from src/lib/ under tsx, and from dist/src/lib/ otherwise.
const parent = fileURLToPath(new URL('../..', import.meta.url));
const root = existsSync(join(parent, 'package.json')) ? parent : dirname(parent);

/** The absolute path of a file shipped in this package, such as `dist/page/index.html`. */
export function packageFile(path: string): string {
  return resolve(root, path);
}

/** A text file in the folder of the module at `url`. The build copies each `.txt` to dist/. */
export function readBeside(url: string, name: string): string {
  return readFileSync(new URL(name, url), 'utf8');
}

export const MANIFEST = JSON.parse(readFileSync(packageFile('package.json'), 'utf8')) as {
  readonly version: string;
  readonly description: string;
  readonly scripts: { readonly start: string };
};

/** What `npm start` gives Node to keep the bot's memory small. */
export const HEAP_OPTIONS: readonly string[] = MANIFEST.scripts.start.match(/--\S+/g) ?? [];

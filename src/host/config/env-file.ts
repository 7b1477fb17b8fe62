import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { parse } from 'dotenv';
import { HostError } from '../../lib/host-error.js';
import { BOT_TOKEN } from '../redact.js';

export interface EnvLine {
  readonly number: number;
  /** In capitals. Null if the line is not of the form NAME=value. */
  readonly name: string | null;
  /** The whole line, if it has no name. */
  readonly value: string;
  /** Whether the line is behind a `#`. */
  readonly comment: boolean;
}

export interface EnvFile {
  readonly directory: string;
  readonly name: string;
  readonly lines: readonly EnvLine[];
}

// eslint-disable-next-line no-control-regex -- PowerShell's >> leaves NULs, and cmd's copy a Ctrl-Z
const INVISIBLE = /[\0\x1a\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff]/g;
/** U+FFFD is what becomes of the curly quotes in Notepad's ANSI. */
const QUOTED = /^["'`“”„‘’«\ufffd](.*?)["'`“”‘’»\ufffd][;,]?(?:\s*#.*)?$/;

/** A value without the spaces, quotes and invisible characters that pasting leaves around it. */
export function bare(value: string): string {
  const trimmed = value.replace(INVISIBLE, '').trim();
  return (QUOTED.exec(trimmed)?.[1] ?? trimmed).trim();
}

function readLine(text: string, number: number): EnvLine {
  const comment = /^(#|\/\/|;)/.test(text);
  // cmd's echo keeps the quotes around a whole line; the prefixes are those of the shells.
  const line = bare(text.replace(/^[#/;\s]+/, '').replace(/^(export\s+|set\s+|\$env:)/i, ''));
  // dotenv cuts a value at any #, and reads the \n in "C:\new" as a line break.
  const shielded = line.replace(/%|\\|(?<=[^\s"'=])#/g, encodeURIComponent).replace(/[“”„]/g, '"');
  const [name, value = ''] = Object.entries(parse(shielded))[0] ?? [];
  if (name === undefined || BOT_TOKEN.test(name)) return { number, name: null, value: line, comment };
  return {
    number,
    name: name.toUpperCase().replace(/[.-]/g, '_'),
    value: bare(decodeURIComponent(value)),
    comment,
  };
}

export function findEnvFile(directory: string, warnings: string[]): EnvFile {
  // Notepad adds .txt, and Explorer hides it.
  const name = ['.env', '.env.txt'].find((it) => existsSync(join(directory, it))) ?? '.env';
  if (name !== '.env') warnings.push('Reading .env.txt, since there is no .env. Rename it.');
  const path = join(directory, name);
  let lines: EnvLine[] = [];
  try {
    lines = readEnvFile(path);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'EISDIR') warnings.push(`${path} is a folder, so it sets nothing. It must be a text file.`);
    else if (code !== 'ENOENT') throw new HostError(`Can't read ${path} (${code}). Let this user read it.`);
  }
  if (lines[0]?.value.startsWith('{\\rtf'))
    throw new HostError(`${path} is rich text. Save it as plain text.`);
  return { directory, name, lines };
}

/** Reads a settings file line by line, so that one odd line can't swallow the next. */
export function readEnvFile(path: string): EnvLine[] {
  return legacyHookDecode(readFileSync(path))
    .replace(INVISIBLE, '')
    .split(/\r\n|[\r\n]/)
    .flatMap((text, index) => (text.trim() === '' ? [] : [readLine(text.trim(), index + 1)]));
}

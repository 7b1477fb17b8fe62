import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { parse } from 'dotenv';
import { HostError } from '../../lib/host-error.js';
import { BOT_TOKEN } from '../redact.js';

export interface EnvFile {
  readonly values: Record<string, string>;
  /** Those that say something. One that is not of the form NAME=value has no name. */
  readonly lines: readonly { number: number; text: string; name?: string }[];
}

// eslint-disable-next-line no-control-regex -- UTF-16 without a byte order mark leaves NULs, and cmd's copy a Ctrl-Z
export const INVISIBLE = /[\0\x1a\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff]/g;
/** Among those NULs, a letter beyond ASCII would pass for two others. */
const WIDE_LETTER = /(?<=\0)[^\0\r\n]{2,}(?=\0)/g;
/** U+FFFD is what becomes of the curly quotes in Notepad's ANSI. */
export const QUOTED = /["'`“”„‘’«\ufffd]([^`]*?)["'`“”‘’»\ufffd]/.source;
/** Outside backticks, dotenv keeps curly quotes, cuts a link at its #, and takes the \n of "C:\new" for a line break. */
const NEEDS_BACKTICKS = new RegExp(`(?<=^[^=]*=)\\s*(?:${QUOTED}|([^\\s#]+#\\S*))\\s*(?:#.*)?$`);
/** dotenv would skip any other line in silence, or join it to the next. */
const SETTING = /^(?:export\s+)?(\w+)\s*=(?:`[^`]*`|(?!\s*["'`“„‘«])[^#]*(?:\s#.*)?)$/i;
const SAYS_NOTHING = /^(#.*|(export\s+)?\w+\s*=(\s+#.*|`\s*`)?)?$/i;

export function readEnvFile(path: string): EnvFile {
  const lines = textOf(path)
    .split(/\r\n|[\r\n]/)
    .map((line) => line.trim().replace(NEEDS_BACKTICKS, '`$1$2`'))
    .map((text, index) => ({ number: index + 1, text, name: SETTING.exec(text)?.[1]?.toUpperCase() }))
    .filter(({ text }) => !SAYS_NOTHING.test(text));
  if (lines[0]?.text.startsWith('{\\rtf'))
    throw new HostError(`${path} is rich text. Save it as plain text.`);
  return {
    lines,
    values: parse(lines.map(({ name, text }) => (name ? text.replace(/^export/i, 'export') : '')).join('\n')),
  };
}

export function textOf(path: string): string {
  try {
    return legacyHookDecode(readFileSync(path)).replace(WIDE_LETTER, '\ufffd').replace(INVISIBLE, '');
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code !== 'ENOENT')
      throw new HostError(`Can't read ${path} (${code}). It must be a text file that this user may read.`);
    // Notepad adds .txt, and Explorer hides it.
    if (existsSync(`${path}.txt`)) throw new HostError(`${path}.txt is not read. Name that file .env.`);
    return '';
  }
}

/** A file with a token and a name like `.env`: `env`, `.env.example`, `bot.env`, `.env (1).txt`. */
export function otherFileWithToken(directory: string): string | undefined {
  return readdirSync(directory).find((name) => {
    if (name === '.env' || !/(^|\.)env(\W|$)/i.test(name)) return false;
    try {
      const path = join(directory, name);
      return statSync(path).isFile() && readEnvFile(path).lines.some(({ text }) => BOT_TOKEN.test(text));
    } catch {
      // What can't be read may well be another program's.
      return false;
    }
  });
}

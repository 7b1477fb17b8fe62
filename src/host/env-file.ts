import { readFileSync } from 'node:fs';
import { parse } from 'dotenv';
import { encodingOf } from '../text-encoding.js';
import { BOT_TOKEN } from './redact.js';

export interface EnvLine {
  readonly number: number;
  /** In capitals. Null if the line is not of the form NAME=value. */
  readonly name: string | null;
  /** The whole line, if it has no name. */
  readonly value: string;
  /** Whether the line is behind a `#`. */
  readonly comment: boolean;
}

function decode(bytes: Buffer): string {
  const encoding = encodingOf(bytes);
  if (encoding !== 'utf-8') return new TextDecoder(encoding).decode(bytes);
  // PowerShell's >> appends UTF-16 to a file in any encoding.
  const zero = bytes.indexOf(0);
  if (zero > 0) return decode(bytes.subarray(0, zero - 1)) + decodeAppended(bytes.subarray(zero - 1));
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    // Notepad's "ANSI". Some versions of Node decode it as Latin-1, which has no curly quotes.
    return new TextDecoder('windows-1252')
      .decode(bytes)
      .replace(/[\x91\x92]/g, "'")
      .replace(/[\x93\x94]/g, '"');
  }
}

function decodeAppended(bytes: Buffer): string {
  return `\n${bytes.toString('utf16le')}`;
}

const INVISIBLE = /[\u00ad\u200b-\u200f\u202a-\u202e\u2060\ufeff\ufffd]/g;
const QUOTED = /^["'`“”„‘’«](.*?)["'`“”‘’»][;,]?(?:\s*#.*)?$/;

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
  const shielded = line.replace(/\\|(?<=[^\s"'=])#/g, (character) => (character === '#' ? '\x01' : '\x02'));
  const [name, value] = Object.entries(parse(shielded.replace(/[“”„]/g, '"')))[0] ?? [];
  if (name === undefined || value === undefined || BOT_TOKEN.test(name))
    return { number, name: null, value: line, comment };
  return {
    number,
    name: name.toUpperCase().replace(/[.-]/g, '_'),
    value: bare(value.replaceAll('\x01', '#').replaceAll('\x02', '\\')),
    comment,
  };
}

/** Reads a settings file line by line, so that one odd line can't swallow the next. */
export function readEnvFile(path: string): EnvLine[] {
  return decode(readFileSync(path))
    .split(/\r\n|[\r\n]/)
    .map((text) => text.replace(INVISIBLE, '').replaceAll('\x1a', '').trim())
    .flatMap((text, index) => (text === '' ? [] : [readLine(text, index + 1)]));
}

import { existsSync, readFileSync, realpathSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { HostError } from '../../lib/host-error.js';
import { packageFile } from '../../lib/package-files.js';
import { handOver } from '../../store/database/paths.js';
import { textOf } from '../config/env-file.js';

/** Writes a file whole or not at all. Throws HostError. */
export function replaceFile(path: string, content: string | Buffer, mode: number): void {
  const target = existsSync(path) ? realpathSync(path) : path;
  const draft = `${target}.${process.pid}`;
  try {
    writeFileSync(draft, content, { mode, flush: true });
    // After `sudo npm run setup`, the bot must still be able to read its token.
    handOver(draft, target);
    renameSync(draft, target);
  } catch (error) {
    if (existsSync(draft)) rmSync(draft);
    throw new HostError(
      `Can't write ${path} (${(error as NodeJS.ErrnoException).code}). Run setup in a folder where this user may write, on a disk with room.`,
    );
  }
}

/** Gives each setting one line in `.env`, keeps all other lines, and lets only this user read the file. */
export function saveSettings(path: string, values: Record<string, string>): void {
  const bytes = readFileSync(existsSync(path) ? path : packageFile('.env.example'));
  // As Latin-1, any encoding passes through unharmed but UTF-16, which becomes UTF-8.
  const text = (bytes.includes(0) ? Buffer.from(textOf(path)) : bytes).toString('latin1');
  const [lineEnd = '\n'] = /\r\n|\r|\n/.exec(text) ?? [];
  let lines = text.replace(/[\r\n]+$/, '').split(/\r\n|\r|\n/);
  for (const [name, value] of Object.entries(values)) {
    const setsIt = (line: string): boolean => new RegExp(`^[^#=]*\\b${name}\\s*[=:]`, 'i').test(line);
    const place = lines.findIndex(setsIt);
    const line = `${name}=${/^[\w.,:/+=-]*$/.test(value) ? value : `\`${value}\``}`;
    lines = lines.filter((it) => !setsIt(it));
    lines.splice(place < 0 ? lines.length : place, 0, Buffer.from(line).toString('latin1'));
  }
  replaceFile(path, Buffer.from(lines.join(lineEnd) + lineEnd, 'latin1'), 0o600);
}

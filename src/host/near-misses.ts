import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { at, range } from '../lists.js';
import { readEnvFile, type EnvLine } from './env-file.js';
import { BOT_TOKEN } from './redact.js';
import { isSetting, SETTING_NAMES, type SettingName } from './settings.js';

/** Names that other programs use. */
const OTHER_NAMES: readonly (readonly [RegExp, SettingName])[] = [
  [/TOKEN|SECRET|^DISCORD_?(API_?)?KEY$/, 'DISCORD_TOKEN'],
  [/^(DB|DATABASE|SQLITE)(_|$)/, 'DATABASE_PATH'],
  [/^PORT$/, 'PLAYGROUND_PORT'],
  [/SHARD_?(COUNT|TOTAL)|TOTAL_SHARDS/, 'DISCORD_SHARD_TOTAL'],
  [/SHARD(S|_IDS?)$/, 'DISCORD_SHARD_IDS'],
  [/API_(URL|BASE|ROOT)/, 'DISCORD_API_URL'],
];

function editDistance(a: string, b: string): number {
  let row = range(b.length + 1);
  for (const [i, letter] of [...a].entries()) {
    const next = [i + 1];
    for (const j of range(b.length))
      next.push(Math.min(at(next, j) + 1, at(row, j + 1) + 1, at(row, j) + (letter === b[j] ? 0 : 1)));
    row = next;
  }
  return at(row, b.length);
}

/** The setting that a line which sets none was probably meant for. */
export function intendedSetting({ name, value }: EnvLine): SettingName | undefined {
  if (BOT_TOKEN.test(value)) return 'DISCORD_TOKEN';
  if (name === null) return SETTING_NAMES.find((setting) => value.toUpperCase().includes(setting));
  return (
    SETTING_NAMES.find((setting) => editDistance(name, setting) <= 2) ??
    OTHER_NAMES.find(([pattern]) => pattern.test(name))?.[1]
  );
}

function setsToken(line: EnvLine): boolean {
  if (line.comment || line.value === '') return false;
  return line.name === 'DISCORD_TOKEN' || BOT_TOKEN.test(line.value);
}

/** Whether this is a small, readable file with a token in it. */
export function holdsToken(path: string): boolean {
  try {
    const file = statSync(path);
    return file.isFile() && file.size < 100_000 && readEnvFile(path).some(setsToken);
  } catch {
    return false;
  }
}

/** A file with a token and a name like `.env`: `env`, `.env.example`, `bot.env`, `.env (1).txt`. */
export function misnamedEnvFile(directory: string, inUse: string): string | undefined {
  try {
    return readdirSync(directory).find(
      (name) => name !== inUse && /(^|\.)env(\W|$)/i.test(name) && holdsToken(join(directory, name)),
    );
  } catch {
    return undefined;
  }
}

/** A variable of the environment that holds a bot token under another name. */
export function misnamedVariable(environment: NodeJS.ProcessEnv): string | undefined {
  const whole = new RegExp(`^(Bot )?${BOT_TOKEN.source}$`);
  return Object.keys(environment).find((name) => !isSetting(name) && whole.test(environment[name] ?? ''));
}

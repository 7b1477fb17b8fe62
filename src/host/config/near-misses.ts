import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { distance } from 'fastest-levenshtein';
import { packageFile } from '../../lib/package-files.js';
import { BOT_TOKEN } from '../redact.js';
import { readEnvFile, type EnvFile, type EnvLine } from './env-file.js';
import { isSetting, SETTING_NAMES, WHERE_THE_TOKEN_IS, type SettingName } from './variables.js';

export interface Findings {
  /** Each stops the commands that use its setting. */
  readonly problems: { readonly setting: SettingName; readonly message: string }[];
  /** Oddities that stop nothing. */
  readonly warnings: string[];
}

/** Names that other programs use. */
const OTHER_NAMES: readonly (readonly [RegExp, SettingName])[] = [
  [/TOKEN|SECRET|^DISCORD_?(API_?)?KEY$/, 'DISCORD_TOKEN'],
  [/^(DB|DATABASE|SQLITE)(_|$)/, 'DATABASE_PATH'],
  [/^PORT$/, 'PLAYGROUND_PORT'],
  [/SHARD_?(COUNT|TOTAL)|TOTAL_SHARDS/, 'DISCORD_SHARD_TOTAL'],
  [/SHARD(S|_IDS?)$/, 'DISCORD_SHARD_IDS'],
  [/API_(URL|BASE|ROOT)/, 'DISCORD_API_URL'],
];

/** A line that sets nothing is never passed over in silence. Its text isn't quoted: it may be a secret. */
export function reportStrayLines(file: EnvFile, given: Set<SettingName>, findings: Findings): void {
  for (const line of file.lines) {
    if (line.comment || line.value === '' || isSetting(line.name)) continue;
    const what = line.name ? `sets ${line.name}, which is no setting` : 'is not of the form NAME=value';
    const fault = `Line ${line.number} of ${file.name} ${what}.`;
    const setting = intendedSetting(line);
    const message = `${fault} Write DISCORD_TOKEN= and the bot's token. ${WHERE_THE_TOKEN_IS}`;
    if (!setting || given.has(setting)) findings.warnings.push(`${fault} It is ignored.`);
    // Taking it anyway could replace the commands of another bot.
    else if (setting === 'DISCORD_TOKEN') findings.problems.push({ setting, message });
    else findings.warnings.push(`${fault} Did you mean ${setting}=…?`);
  }
}

/** Looks for the token of a host who believes that they have set one. */
export function reportMislaidToken(file: EnvFile, variables: NodeJS.ProcessEnv, findings: Findings): void {
  const warn = (text: string): number => findings.warnings.push(text);
  const misnamed = misnamedFile(file);
  const message = `The token is in "${misnamed}", which is not read. Name that file .env.`;
  if (misnamed) findings.problems.push({ setting: 'DISCORD_TOKEN', message });
  const off = file.lines.find((line) => line.comment && hasToken(line));
  if (off) warn(`The DISCORD_TOKEN on line ${off.number} of ${file.name} is commented out. Remove the #.`);
  const whole = new RegExp(`^(Bot )?${BOT_TOKEN.source}$`);
  const variable = Object.keys(variables).find((name) => whole.test(variables[name] ?? ''));
  if (variable) warn(`${variable} holds a bot token, but only DISCORD_TOKEN is read.`);
  const besideCode = packageFile('.env');
  if (besideCode !== join(file.directory, '.env') && holdsToken(besideCode))
    warn(`${besideCode} has a token, but .env is read from the working directory.`);
}

function intendedSetting({ name, value }: EnvLine): SettingName | undefined {
  if (BOT_TOKEN.test(value)) return 'DISCORD_TOKEN';
  if (name === null) return SETTING_NAMES.find((setting) => value.toUpperCase().includes(setting));
  return (
    SETTING_NAMES.find((setting) => distance(name, setting) <= 2) ??
    OTHER_NAMES.find(([pattern]) => pattern.test(name))?.[1]
  );
}

function hasToken({ name, value }: EnvLine): boolean {
  return value !== '' && (name === 'DISCORD_TOKEN' || BOT_TOKEN.test(value));
}

function holdsToken(path: string): boolean {
  try {
    const file = statSync(path);
    return (
      file.isFile() && file.size < 100_000 && readEnvFile(path).some((it) => !it.comment && hasToken(it))
    );
  } catch {
    return false;
  }
}

/** A file with a token and a name like `.env`: `env`, `.env.example`, `bot.env`, `.env (1).txt`. */
function misnamedFile({ directory, name: inUse }: EnvFile): string | undefined {
  try {
    return readdirSync(directory).find(
      (name) => name !== inUse && /(^|\.)env(\W|$)/i.test(name) && holdsToken(join(directory, name)),
    );
  } catch {
    return undefined;
  }
}

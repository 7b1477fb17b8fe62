import { existsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { LevelWithSilent } from 'pino';
import type { z } from 'zod';
import type { Shards } from './bot-options.js';
import { HostError } from './host-error.js';
import { bare, readEnvFile, type EnvLine } from './host/env-file.js';
import { holdsToken, intendedSetting, misnamedEnvFile, misnamedVariable } from './host/near-misses.js';
import { BOT_TOKEN, redact } from './host/redact.js';
import { isSetting, SETTINGS, WHERE_THE_TOKEN_IS, type SettingName } from './host/settings.js';
import { range } from './lists.js';
import { packageFile } from './package-files.js';

/** Something wrong with a setting. It stops the commands that use that setting. */
interface Problem {
  readonly setting: SettingName;
  readonly message: string;
}

/** The host's settings. One that has a problem counts as unset. */
export interface Config {
  /** The working directory, which holds `.env` and `data/`. */
  readonly directory: string;
  readonly token: string | undefined;
  readonly apiUrl: string | undefined;
  /** Absolute. */
  readonly databasePath: string | undefined;
  readonly playgroundPort: number;
  readonly shards: Shards | undefined;
  readonly logLevel: LevelWithSilent;
  readonly metrics: { readonly host: string; readonly port: number } | undefined;
  readonly problems: readonly Problem[];
  /** Oddities that stop nothing. */
  readonly warnings: readonly string[];
}

/** Reads settings from the environment and `.env`, and keeps what it finds wrong. */
class Sources {
  readonly problems: Problem[] = [];
  readonly warnings: string[] = [];
  private readonly fileName: string;
  private readonly lines: readonly EnvLine[];

  constructor(
    private readonly environment: NodeJS.ProcessEnv,
    private readonly directory: string,
  ) {
    // Notepad adds .txt, and Explorer hides it.
    this.fileName = ['.env', '.env.txt'].find((name) => existsSync(join(directory, name))) ?? '.env';
    if (this.fileName !== '.env') this.warnings.push('Reading .env.txt, since there is no .env. Rename it.');
    this.lines = this.readFile();
  }

  get<Name extends SettingName>(setting: Name): z.output<(typeof SETTINGS)[Name]> | undefined {
    const found = this.find(setting);
    if (!found) return undefined;
    const result = SETTINGS[setting].safeParse(found.text);
    if (result.success) return result.data as z.output<(typeof SETTINGS)[Name]>;
    const secret = setting === 'DISCORD_TOKEN' || found.text.includes('@');
    const value = secret ? '' : `, not "${redact(found.text)}".`;
    this.refuse(setting, `${setting} (${found.place}) ${result.error.issues[0]?.message}${value}`);
    return undefined;
  }

  isGiven(setting: SettingName): boolean {
    return this.fromEnvironment(setting) !== '' || this.linesOf(setting).length > 0;
  }

  refuse(setting: SettingName, message: string): void {
    this.problems.push({ setting, message });
  }

  /** A line that sets nothing is never passed over in silence. Its text isn't quoted: it may be a secret. */
  reportStrayLines(): void {
    for (const line of this.lines) {
      if (line.comment || line.value === '' || isSetting(line.name)) continue;
      const place = `Line ${line.number} of ${this.fileName}`;
      const fault =
        line.name === null ? 'is not of the form NAME=value' : `sets ${line.name}, which is no setting`;
      const meant = intendedSetting(line);
      if (meant === undefined || this.isGiven(meant)) this.warnings.push(`${place} ${fault}. It is ignored.`);
      else if (meant !== 'DISCORD_TOKEN') this.warnings.push(`${place} ${fault}. Did you mean ${meant}=…?`);
      // Taking it anyway could replace the commands of another bot.
      else
        this.refuse(
          meant,
          `${place} ${fault}. Write DISCORD_TOKEN= and the bot's token. ${WHERE_THE_TOKEN_IS}`,
        );
    }
  }

  /** Looks for the token of a host who believes that they have set one. */
  reportMislaidToken(): void {
    const file = misnamedEnvFile(this.directory, this.fileName);
    if (file)
      this.refuse('DISCORD_TOKEN', `The token is in "${file}", which is not read. Name that file .env.`);
    const disabled = this.lines.find(
      (line) => line.comment && (BOT_TOKEN.test(line.value) || (line.name === 'DISCORD_TOKEN' && line.value)),
    );
    if (disabled)
      this.warnings.push(
        `The DISCORD_TOKEN on line ${disabled.number} of ${this.fileName} is commented out. Remove the # to use it.`,
      );
    const variable = misnamedVariable(this.environment);
    if (variable) this.warnings.push(`${variable} holds a bot token, but only DISCORD_TOKEN is read.`);
    const besideCode = packageFile('.env');
    if (besideCode !== join(this.directory, '.env') && holdsToken(besideCode))
      this.warnings.push(`${besideCode} has a token, but .env is read from the working directory.`);
  }

  private readFile(): EnvLine[] {
    const path = join(this.directory, this.fileName);
    if (!existsSync(path)) return [];
    if (statSync(path).isDirectory()) {
      this.warnings.push(`${path} is a folder, so no settings are read from it. It must be a text file.`);
      return [];
    }
    let lines: EnvLine[];
    try {
      lines = readEnvFile(path);
    } catch (error) {
      throw new HostError(
        `Can't read ${path} (${(error as NodeJS.ErrnoException).code}). Let this user read it.`,
      );
    }
    if (lines[0]?.value.startsWith('{\\rtf'))
      throw new HostError(`${path} is rich text. Save it as plain text.`);
    return lines;
  }

  private fromEnvironment(setting: SettingName): string {
    return bare(this.environment[setting] ?? this.environment[setting.toLowerCase()] ?? '');
  }

  private linesOf(setting: SettingName): EnvLine[] {
    return this.lines.filter((line) => line.name === setting && !line.comment && line.value !== '');
  }

  /** The environment wins over the file, and a later line over an earlier one. An empty value is no value. */
  private find(setting: SettingName): { text: string; place: string } | undefined {
    const candidates = [
      ...this.linesOf(setting).map((line) => ({
        text: line.value,
        place: `line ${line.number} of ${this.fileName}`,
      })),
      { text: this.fromEnvironment(setting), place: 'from the environment' },
    ].filter(({ text }) => text !== '');
    const winner = candidates.at(-1);
    const loser = candidates.find(({ text }) => text !== winner?.text);
    if (winner && loser) this.warnings.push(`${setting} (${winner.place}) overrides ${loser.place}.`);
    return winner;
  }
}

function readShards(sources: Sources): Shards | undefined {
  const ids = sources.get('DISCORD_SHARD_IDS');
  const total = sources.get('DISCORD_SHARD_TOTAL');
  if (ids && !sources.isGiven('DISCORD_SHARD_TOTAL'))
    sources.refuse(
      'DISCORD_SHARD_TOTAL',
      'DISCORD_SHARD_IDS needs DISCORD_SHARD_TOTAL: the number of shards of all processes together.',
    );
  if (total === undefined) return undefined;
  const tooHigh = ids?.find((id) => id >= total);
  if (tooHigh === undefined) return { ids: ids ?? range(total), total };
  sources.refuse(
    'DISCORD_SHARD_IDS',
    `DISCORD_SHARD_IDS must be from 0 to ${total - 1} when DISCORD_SHARD_TOTAL is ${total}, not ${tooHigh}.`,
  );
  return undefined;
}

function readMetrics(sources: Sources): Config['metrics'] {
  const port = sources.get('METRICS_PORT');
  const host = sources.get('METRICS_HOST');
  if (host && !sources.isGiven('METRICS_PORT'))
    sources.warnings.push('METRICS_HOST does nothing without METRICS_PORT.');
  return port === undefined ? undefined : { host: host ?? '127.0.0.1', port };
}

function readDatabasePath(sources: Sources, directory: string): string | undefined {
  const given = sources.get('DATABASE_PATH');
  if (given === undefined) return undefined;
  const path = resolve(directory, given);
  if (!existsSync(path) || !statSync(path).isDirectory()) return path;
  sources.refuse('DATABASE_PATH', `DATABASE_PATH must name a file, and ${path} is a folder.`);
  return undefined;
}

export function readConfig(environment = process.env, directory = process.cwd()): Config {
  const sources = new Sources(environment, directory);
  sources.reportStrayLines();
  if (!sources.isGiven('DISCORD_TOKEN')) sources.reportMislaidToken();
  return {
    directory,
    token: sources.get('DISCORD_TOKEN'),
    apiUrl: sources.get('DISCORD_API_URL'),
    databasePath: readDatabasePath(sources, directory),
    playgroundPort: sources.get('PLAYGROUND_PORT') ?? 3000,
    shards: readShards(sources),
    logLevel: sources.get('LOG_LEVEL') ?? 'info',
    metrics: readMetrics(sources),
    problems: sources.problems,
    warnings: sources.warnings,
  };
}

/** Throws the problems of the settings that a command uses, so that a bad token never prevents a backup. */
export function requireSettings(config: Config, used: readonly SettingName[]): void {
  const problems = config.problems.filter(({ setting }) => used.includes(setting));
  if (problems.length > 0) throw new HostError(problems.map(({ message }) => message).join(' '));
}

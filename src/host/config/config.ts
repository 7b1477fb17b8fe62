import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { LevelWithSilent } from 'pino';
import type { z } from 'zod';
import type { Shards } from '../../discord/setup/bot-options.js';
import { HostError } from '../../lib/host-error.js';
import { range } from '../../lib/lists.js';
import type { HostLinks } from '../../views/help/topics.js';
import { redact } from '../redact.js';
import { bare, findEnvFile } from './env-file.js';
import { reportMislaidToken, reportStrayLines, type Findings } from './near-misses.js';
import { READABLE, SETTING_NAMES, SETTINGS, type SettingName } from './variables.js';

type Values = { [Name in SettingName]?: z.output<(typeof SETTINGS)[Name]> };

/** The host's settings. One that has a problem counts as unset. */
export interface Config extends Findings {
  /** The working directory, which holds `.env` and `data/`. */
  readonly directory: string;
  readonly token: string | undefined;
  readonly apiUrl: string | undefined;
  /** Absolute. */
  readonly databasePath: string | undefined;
  readonly backupsKept: number;
  readonly playgroundPort: number;
  readonly shards: Shards | undefined;
  readonly links: HostLinks;
  readonly logLevel: LevelWithSilent;
  readonly metrics: { readonly host: string; readonly port: number } | undefined;
}

export function readConfig(environment = process.env, directory = process.cwd()): Config {
  const findings: Findings = { problems: [], warnings: [] };
  const { problems, warnings } = findings;
  const file = findEnvFile(directory, warnings);
  const given = new Set<SettingName>();
  const values: Values = {};

  for (const setting of SETTING_NAMES) {
    // The environment wins over the file, and a later line over an earlier one. An empty value is no value.
    const candidates = [
      ...file.lines
        .filter(({ name, comment }) => name === setting && !comment)
        .map(({ value, number }) => ({ value, place: `line ${number} of ${file.name}` })),
      {
        value: bare(environment[setting] ?? environment[setting.toLowerCase()] ?? ''),
        place: 'from the environment',
      },
    ].filter(({ value }) => value !== '');
    const found = candidates.at(-1);
    if (!found) continue;
    given.add(setting);
    const loser = candidates.find(({ value }) => value !== found.value);
    if (loser) warnings.push(`${setting} (${found.place}) overrides ${loser.place}.`);
    const { data, error } = READABLE.pipe(SETTINGS[setting]).safeParse(found.value);
    const quoted =
      setting === 'DISCORD_TOKEN' || found.value.includes('@') ? '' : `, not "${redact(found.value)}".`;
    if (error)
      problems.push({ setting, message: `${setting} (${found.place}) ${error.issues[0]?.message}${quoted}` });
    else Object.assign(values, { [setting]: data });
  }
  reportStrayLines(file, given, findings);
  if (!given.has('DISCORD_TOKEN')) reportMislaidToken(file, environment, findings);
  if (values.METRICS_HOST && !given.has('METRICS_PORT'))
    warnings.push('METRICS_HOST does nothing without METRICS_PORT.');

  const { DISCORD_SHARD_IDS: ids, DISCORD_SHARD_TOTAL: total, METRICS_PORT: port } = values;
  const path = values.DATABASE_PATH && resolve(directory, values.DATABASE_PATH);
  const refuse = (setting: SettingName, message: string): undefined =>
    void problems.push({ setting, message });
  if (ids && !given.has('DISCORD_SHARD_TOTAL'))
    refuse(
      'DISCORD_SHARD_TOTAL',
      'DISCORD_SHARD_IDS needs DISCORD_SHARD_TOTAL, the count in all processes together.',
    );
  const tooHigh = total && ids?.find((id) => id >= total);
  const isFolder = path && existsSync(path) && statSync(path).isDirectory();
  return {
    directory,
    token: values.DISCORD_TOKEN,
    apiUrl: values.DISCORD_API_URL,
    databasePath: isFolder
      ? refuse('DATABASE_PATH', `DATABASE_PATH must name a file, and ${path} is a folder.`)
      : path,
    backupsKept: values.BACKUPS_KEPT ?? 7,
    playgroundPort: values.PLAYGROUND_PORT ?? 3000,
    shards: tooHigh
      ? refuse('DISCORD_SHARD_IDS', `DISCORD_SHARD_IDS must be from 0 to ${total - 1}, not ${tooHigh}.`)
      : total
        ? { ids: ids ?? range(total), total }
        : undefined,
    links: { privacy: values.PRIVACY_URL, support: values.SUPPORT_URL },
    logLevel: values.LOG_LEVEL ?? 'info',
    metrics: port === undefined ? undefined : { host: values.METRICS_HOST ?? '127.0.0.1', port },
    ...findings,
  };
}

/** Throws the problems of the settings that a command uses, so that a bad token never prevents a backup. */
export function requireSettings(config: Config, used: readonly SettingName[]): void {
  const problems = config.problems.filter(({ setting }) => used.includes(setting));
  if (problems.length > 0) throw new HostError(problems.map(({ message }) => message).join(' '));
}

import { existsSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { LevelWithSilent } from 'pino';
import type { z } from 'zod';
import type { HostLinks } from '../../discord/interactions/app.js';
import type { ProxySettings } from '../../discord/rest/proxy.js';
import type { Shards } from '../../discord/setup/bot-options.js';
import { HostError } from '../../lib/host-error.js';
import { range } from '../../lib/lists.js';
import { BOT_TOKEN } from '../redact.js';
import { otherFileWithToken, QUOTED, readEnvFile } from './env-file.js';
import { isSetting, SETTING_NAMES, SETTINGS, type SettingName } from './variables.js';

// eslint-disable-next-line no-control-regex -- bytes in another encoding come out as these
const GARBLED = /[\ufffd\0-\x08\n-\x1f]/;
const IN_QUOTES = new RegExp(`^${QUOTED}$`);

type Given = { text: string; place: string };
type Values = { [Name in SettingName]?: z.output<(typeof SETTINGS)[Name]> };

/** The host's settings. One that has a problem counts as unset. */
export interface Config {
  /** The working directory, which holds `.env` and `data/`. */
  readonly directory: string;
  readonly token: string | undefined;
  readonly apiUrl: string | undefined;
  readonly proxy: ProxySettings | undefined;
  /** Absolute. */
  readonly databasePath: string | undefined;
  readonly backupsKept: number;
  readonly playgroundPort: number;
  readonly shards: Shards | undefined;
  readonly links: HostLinks;
  readonly logLevel: LevelWithSilent;
  readonly metrics: { readonly host: string; readonly port: number } | undefined;
  /** Each stops the commands that use its setting. No message quotes a value, which may be a secret. */
  readonly problems: { readonly setting: SettingName; readonly message: string }[];
  /** Oddities that stop nothing. */
  readonly warnings: string[];
}

export function readConfig(environment = process.env, directory = process.cwd()): Config {
  const [problems, warnings]: [Config['problems'], string[]] = [[], []];
  const refuse = (setting: SettingName, message: string): undefined =>
    void problems.push({ setting, message });
  const file = readEnvFile(resolve(directory, '.env'));
  // The later wins.
  const given = new Map([...settingsIn(file.values, '.env'), ...settingsIn(environment, 'the environment')]);

  const values: Values = {};
  for (const [name, { text, place }] of given) {
    const { data, error } = SETTINGS[name].safeParse(text);
    if (GARBLED.test(text))
      refuse(name, `${name} in ${place} has a letter that can't be read. Save it as UTF-8.`);
    else if (error) refuse(name, `${name} in ${place} ${error.issues[0]?.message}.`);
    else Object.assign(values, { [name]: data });
    if (file.lines.filter((line) => line.name === name).length > (place === '.env' ? 1 : 0))
      warnings.push(`${name} is set more than once. The last in ${place} counts.`);
  }

  for (const { number, text, name } of file.lines.filter((line) => !isSetting(line.name))) {
    const fault = `Line ${number} of .env ${name ? `sets ${name}, which is no setting` : 'is not of the form NAME=value'}.`;
    const named = name ? undefined : SETTING_NAMES.find((it) => text.toUpperCase().includes(it));
    // Taking a token under another name could replace the commands of another bot.
    const meant = named ?? (BOT_TOKEN.test(text) || name?.includes('TOKEN') ? 'DISCORD_TOKEN' : undefined);
    if (meant && !given.has(meant)) refuse(meant, `${fault} Write ${meant}= and its value.`);
    else warnings.push(`${fault} It is ignored. snarkas-bot --help lists the settings.`);
  }
  const misnamed = given.has('DISCORD_TOKEN') ? undefined : otherFileWithToken(directory);
  if (misnamed)
    refuse('DISCORD_TOKEN', `The token is in "${misnamed}", which is not read. Name that file .env.`);
  const holder = Object.keys(environment).find((name) => BOT_TOKEN.test(environment[name] ?? ''));
  if (holder && !given.has('DISCORD_TOKEN'))
    warnings.push(`${holder} seems to hold a bot token, but only DISCORD_TOKEN is read.`);

  const { DISCORD_SHARD_IDS: ids, DISCORD_SHARD_TOTAL: total, METRICS_PORT: port } = values;
  const { HTTPS_PROXY: https, HTTP_PROXY: http, NO_PROXY: except } = values;
  const path = values.DATABASE_PATH && resolve(directory, values.DATABASE_PATH);
  if (ids && !given.has('DISCORD_SHARD_TOTAL'))
    refuse('DISCORD_SHARD_TOTAL', 'DISCORD_SHARD_IDS needs DISCORD_SHARD_TOTAL, the count in all processes.');
  if (values.METRICS_HOST && !given.has('METRICS_PORT'))
    warnings.push('METRICS_HOST does nothing without METRICS_PORT.');
  const tooHigh = total && ids?.find((id) => id >= total);
  const isFolder = path && existsSync(path) && statSync(path).isDirectory();
  return {
    directory,
    token: values.DISCORD_TOKEN,
    apiUrl: values.DISCORD_API_URL,
    proxy: https || http ? { https, http, except } : undefined,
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
    problems,
    warnings,
  };
}

/** An empty value is none. cmd's set and Docker's --env-file leave the quotes on a value. */
export function settingsIn(source: NodeJS.ProcessEnv, place: string): [SettingName, Given][] {
  return Object.entries(source).flatMap(([key, value = '']) => {
    const [name, text] = [key.toUpperCase(), value.trim().replace(IN_QUOTES, '$1').trim()];
    return isSetting(name) && text !== '' ? [[name, { text, place }]] : [];
  });
}

/** Throws the problems of the settings that a command uses, so that a bad token never prevents a backup. */
export function requireSettings(config: Config, used: readonly SettingName[]): void {
  const problems = config.problems.filter(({ setting }) => used.includes(setting));
  if (problems.length > 0) throw new HostError(problems.map(({ message }) => message).join(' '));
}

export function botDatabase({ databasePath, directory }: Config): string {
  return databasePath ?? join(directory, 'data', 'snarkas.db');
}

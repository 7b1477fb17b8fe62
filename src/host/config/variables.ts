import { homedir } from 'node:os';
import { z } from 'zod';
import { range } from '../../lib/lists.js';
import { bare } from './env-file.js';

export const WHERE_THE_TOKEN_IS =
  'At https://discord.com/developers/applications open your application, then Bot, then Reset Token.';

// eslint-disable-next-line no-control-regex -- bytes in another encoding come out as these
const GARBLED = /[\ufffd\0-\x08\x0e-\x1f]/;
export const READABLE = z
  .string()
  .refine((text) => !GARBLED.test(text), "has a letter that can't be read. It must be saved as UTF-8");

/** Other strings of the developer portal that get pasted in the token's place. */
const NOT_TOKENS: readonly (readonly [RegExp, string])[] = [
  [/^\d{17,20}$/, 'looks like an application ID'],
  [/^[0-9a-f]{64}$/i, 'looks like a public key'],
  [/^[\w-]{32}$/, 'looks like a client secret'],
  [/^https?:/i, 'is a link'],
  [/^(your|paste|put|insert)[\s_-].*token|^token[\s_-].*here$/i, 'is still a placeholder'],
  [/[^\w.+/=-]|=[^=]/, 'has a space, a quote or another character that no token has'],
];

const token = z
  .string()
  .transform((text) => bare(text.replace(/^(Bot|Bearer)\s+/i, '')).replace(/^<(.*)>$|;$/, '$1'))
  .superRefine((text, context) => {
    const fault = NOT_TOKENS.find(([shape]) => shape.test(text))?.[1];
    if (fault) context.addIssue(`${fault}. It must be the bot's token. ${WHERE_THE_TOKEN_IS}`);
  });

const API_ROOT = 'must be an API root, such as http://127.0.0.1:4000/api';
const apiUrl = z
  .url({ protocol: /^https?$/, error: API_ROOT })
  .refine((url) => !/[?#@]/.test(url), `${API_ROOT}, with no password or query`)
  .transform((url) => url.replace(/(\/v\d+)?\/*$/, ''));

const LINK = "must be a web page's address of at most 512 characters, such as https://example.org/snarkas";
/** As Discord takes it for a button. Every player sees it. */
const link = z
  .url({ protocol: /^https?$/, error: LINK })
  .transform((text) => new URL(text))
  .refine(({ href, username, password }) => href.length <= 512 && !username && !password, LINK)
  .transform(({ href }) => href);

const databasePath = z
  .string()
  .refine((path) => !/[\\/]$|^:memory:$|^\w{2,}:\/\//.test(path), 'must name a file, such as data/snarkas.db')
  .transform((path) => path.replace(/^~(?=[\\/])/, homedir));

function wholeNumber(min: number, max: number, what: string): z.ZodType<number, string> {
  return z
    .string()
    .refine(
      (text) => /^\d+$/.test(text) && Number(text) >= min && Number(text) <= max,
      `must be ${what} from ${min} to ${max}`,
    )
    .transform(Number);
}

const SHARD_LIST = 'must list shard numbers, such as 0 or 0,1 or 0-3';
const shardIds = z
  .string()
  .transform((text) => text.replace(/^\[\s*|\s*\]$/g, '').replace(/\s*[-–]\s*/g, '-'))
  .transform((text) => text.split(/[\s,;]+/).filter((part) => part !== ''))
  .transform((parts, context) => {
    const spans = parts.map((part) => {
      const [, first, last = first] = /^(\d{1,5})(?:-(\d{1,5}))?$/.exec(part) ?? [];
      return range(Math.max(0, Number(last) - Number(first) + 1)).map((step) => Number(first) + step);
    });
    if (spans.length === 0 || spans.some((span) => span.length === 0)) context.addIssue(SHARD_LIST);
    return [...new Set(spans.flat())].sort((a, b) => a - b);
  });

const LEVELS = ['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent'] as const;
const logLevel = z
  .string()
  .transform((text) => text.toLowerCase().replace('warning', 'warn'))
  .pipe(z.enum(LEVELS, `must be one of ${LEVELS.join(', ')}`));

const port = wholeNumber(0, 65535, 'a port number');

const ADDRESS = 'must be an address of this machine without a port, such as 127.0.0.1 or 0.0.0.0';
const address = z.union([z.ipv4(), z.ipv6(), z.hostname()], ADDRESS);

/** Every setting, and how its text is checked and read. A message continues a sentence that names it. */
export const SETTINGS = {
  DISCORD_TOKEN: token,
  DISCORD_API_URL: apiUrl,
  DATABASE_PATH: databasePath,
  BACKUPS_KEPT: wholeNumber(0, 1000, 'a whole number'),
  PLAYGROUND_PORT: port,
  DISCORD_SHARD_IDS: shardIds,
  DISCORD_SHARD_TOTAL: wholeNumber(1, 65535, 'a whole number'),
  LOG_LEVEL: logLevel,
  METRICS_PORT: port,
  METRICS_HOST: address,
  PRIVACY_URL: link,
  SUPPORT_URL: link,
};

export type SettingName = keyof typeof SETTINGS;

export const SETTING_NAMES = Object.keys(SETTINGS) as SettingName[];

export function isSetting(name: string | null): name is SettingName {
  return name !== null && Object.hasOwn(SETTINGS, name);
}

import { homedir } from 'node:os';
import { z } from 'zod';
import { range } from '../../lib/lists.js';

export const WHERE_THE_TOKEN_IS =
  'At https://discord.com/developers/applications open your application, then Bot, then Reset Token';

const NOT_TOKENS = [
  [/^\d{17,20}$/, "the application's ID"],
  [/^[\da-f]{64}$/i, "the application's public key"],
  [/^[\w-]{32}$/, 'the client secret'],
  [/^(your|paste|put|insert)[_-]/i, 'a placeholder'],
  [/^https?:/i, 'a link'],
  [/[^\w.+/=-]|=[^=]/, 'text with a space or a sign that no token has'],
] as const;
const LINK = "must be a web page's address of at most 512 characters, such as https://example.org/snarkas";
const API_ROOT = 'must be an API root with no password or query, such as http://127.0.0.1:4000/api';
const PROXY = "must be an HTTP proxy's address, such as http://proxy.example:3128";
const HOSTS = 'must list hosts, such as localhost,.example.org';
const SHARDS = 'must list shard numbers, such as 0 or 0,1 or 0-3';
const LEVELS = ['trace', 'debug', 'info', 'warn', 'error', 'fatal', 'silent'] as const;

/** What was taken for the token, if it can't be one. */
export function mistakenForToken(text: string): string | undefined {
  return NOT_TOKENS.find(([pattern]) => pattern.test(text))?.[1];
}

function wholeNumber(min: number, max: number): z.ZodType<number, string> {
  const rule = `must be a whole number from ${min} to ${max}`;
  return z.string().regex(/^\d+$/, rule).transform(Number).pipe(z.number(rule).min(min, rule).max(max, rule));
}

function shardsIn(span: string): number[] {
  const [first = 0, last = first] = span.split('-').map(Number);
  return range(Math.max(0, last - first + 1)).map((step) => first + step);
}

/** As Discord takes it for a button. Every player sees it. */
const link = z
  .url({ protocol: /^https?$/, normalize: true, error: LINK })
  .max(512, LINK)
  .regex(/^\w+:\/\/[^/@]+\//, LINK);

/** Other programs read these settings too, and take an address without its scheme. */
const proxy = z
  .string()
  .transform((text) => (text.includes('://') ? text : `http://${text}`))
  .pipe(z.url({ protocol: /^http$/, error: PROXY }).regex(/^[^?#\s]*$/, PROXY));

/** Every setting, and how its text is checked and read. A message continues a sentence that names it. */
export const SETTINGS = {
  DISCORD_TOKEN: z
    .string()
    .transform((text) => text.replace(/^Bot\s+/i, ''))
    .refine((text) => !mistakenForToken(text), {
      error: ({ input }) =>
        `must be the bot's token, and not ${mistakenForToken(String(input))}. ${WHERE_THE_TOKEN_IS}`,
    }),
  DISCORD_API_URL: z
    .url({ protocol: /^https?$/, error: API_ROOT })
    .regex(/^[^?#@]*$/, API_ROOT)
    .transform((url) => url.replace(/(\/v\d+)?\/*$/, '')),
  HTTPS_PROXY: proxy,
  HTTP_PROXY: proxy,
  NO_PROXY: z.string().refine((text) => !/(^|[\s,])\//.test(text), HOSTS),
  DATABASE_PATH: z
    .string()
    .refine(
      (path) => !/[\\/]$|^:memory:$|^\w{2,}:\/\//.test(path),
      'must name a file, such as data/snarkas.db',
    )
    .transform((path) => path.replace(/^~(?=[\\/])/, homedir)),
  BACKUPS_KEPT: wholeNumber(0, 1000),
  PLAYGROUND_PORT: wholeNumber(0, 65535),
  DISCORD_SHARD_IDS: z
    .string()
    .regex(/^\d{1,5}(-\d{1,5})?(\s*,\s*\d{1,5}(-\d{1,5})?)*$/, SHARDS)
    .transform((text) => text.split(',').map(shardsIn))
    .refine((spans) => spans.every(({ length }) => length > 0), SHARDS)
    .transform((spans) => [...new Set(spans.flat())].sort((a, b) => a - b)),
  DISCORD_SHARD_TOTAL: wholeNumber(1, 65535),
  LOG_LEVEL: z
    .string()
    .toLowerCase()
    .pipe(z.enum(LEVELS, `must be one of ${LEVELS.join(', ')}`)),
  METRICS_PORT: wholeNumber(0, 65535),
  METRICS_HOST: z.union(
    [z.ipv4(), z.ipv6(), z.hostname()],
    'must be an address without a port, such as 127.0.0.1',
  ),
  PRIVACY_URL: link,
  SUPPORT_URL: link,
};

export type SettingName = keyof typeof SETTINGS;

export const SETTING_NAMES = Object.keys(SETTINGS) as SettingName[];

export function isSetting(name: string | undefined): name is SettingName {
  return name !== undefined && Object.hasOwn(SETTINGS, name);
}

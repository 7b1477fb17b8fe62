import { mkdirSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readConfig, requireSettings } from '../../src/host/config/config.js';
import { SETTING_NAMES } from '../../src/host/config/variables.js';
import { packageFile } from '../../src/lib/package-files.js';
import { scratch, TOKEN, utf16 } from '../support/scratch.js';

const EXAMPLE = readFileSync(packageFile('.env.example'), 'utf8');
const LINE = `DISCORD_TOKEN=${TOKEN}`;

const read = (file: string | Uint8Array, env = {}) => readConfig(env, scratch({ '.env': file }));
const complaint = (config: ReturnType<typeof read>) => config.problems.map((it) => it.message).join('\n');

describe('a token is found in a file saved', () => {
  test.each<[string, string | Uint8Array]>([
    ['plainly', LINE],
    ['with a BOM and CRLF', `\ufeff${LINE}\r\n`],
    ['with CR alone', `LOG_LEVEL=info\r${LINE}\r`],
    ['by PowerShell', utf16(`\ufeff${LINE}\r\n`)],
    ['as UTF-16 without a BOM', utf16(LINE)],
    ['as big-endian UTF-16', utf16(`\ufeff${LINE}`).swap16()],
    ["by PowerShell's >> onto the example", Buffer.concat([Buffer.from(EXAMPLE), utf16(`${LINE}\r\n`)])],
    ['as ANSI with curly quotes', Buffer.from(`DISCORD_TOKEN=\x93${TOKEN}\x94`, 'latin1')],
    ['with straight quotes', `DISCORD_TOKEN="${TOKEN}"`],
    ['with single quotes', `DISCORD_TOKEN='${TOKEN}'`],
    ['with curly quotes', `DISCORD_TOKEN=“${TOKEN}” # mine`],
    ['with curly single quotes', `DISCORD_TOKEN=‘${TOKEN}’`],
    ['with quotes that differ', `DISCORD_TOKEN="${TOKEN}”`],
    ['with spaces', ` \tDISCORD_TOKEN\u00a0= ${TOKEN}\u200b  `],
    ['with a comment', `${LINE} # the real one`],
    ['with export', `export ${LINE}`],
    ['with EXPORT', `EXPORT ${LINE}`],
    ['with a Bot prefix', `DISCORD_TOKEN="Bot ${TOKEN}"`],
    ['in lower case', `discord_token=${TOKEN}`],
    ['above the empty line of the example', `${LINE}\n${EXAMPLE}`],
  ])('%s', (_, file) => {
    expect(read(file)).toMatchObject({ token: TOKEN, problems: [], warnings: [] });
  });
});

describe('a near miss is named, and never quoted', () => {
  test.each<[Record<string, string>, RegExp]>([
    [{ '.env': `TOKEN=${TOKEN}` }, /Line 1 of .env sets TOKEN.*Write DISCORD_TOKEN=/],
    [{ '.env': `${EXAMPLE}DISCORD_BOT_TOKEN=${TOKEN}` }, /sets DISCORD_BOT_TOKEN/],
    [{ '.env': `DISCORD_TOKNE=${TOKEN}` }, /sets DISCORD_TOKNE/],
    [{ '.env': 'BOT_TOKEN=hunter2' }, /sets BOT_TOKEN/],
    [{ '.env': TOKEN }, /Line 1 of .env is not of the form NAME=value/],
    [{ '.env': `${TOKEN}=` }, /Line 1 of .env is not of the form NAME=value/],
    [{ '.env': `DISCORD_TOKEN=\n${TOKEN}` }, /Line 2 of .env/],
    [{ '.env': `DISCORD TOKEN=${TOKEN}` }, /Line 1 of .env/],
    ...[
      `set "${LINE}"`,
      `$env:${LINE}`,
      `"${LINE}"`,
      `DISCORD_TOKEN: ${TOKEN}`,
      `DISCORD_TOKEN="${TOKEN}`,
    ].map((line): [Record<string, string>, RegExp] => [
      { '.env': line },
      /Line 1 .* NAME=value. Write DISCORD_TOKEN=/,
    ]),
    ...['aB3_'.repeat(8), 'ab12'.repeat(16), '123456789012345678', 'your-token-here', LINE, `<${TOKEN}>`].map(
      (value): [Record<string, string>, RegExp] => [
        { '.env': `DISCORD_TOKEN=${value}` },
        /DISCORD_TOKEN in .env must be the bot's token.*Reset Token/,
      ],
    ),
    [{ '.env.example': LINE }, /".env.example", which is not read/],
    [{ '.env': EXAMPLE, '.env.txt': LINE }, /".env.txt", which is not read/],
    [{ env: LINE }, /"env", which is not read/],
  ])('%j', (files, cause) => {
    const config = readConfig({}, scratch(files));
    expect(config.token).toBeUndefined();
    expect(() => requireSettings(config, ['DISCORD_TOKEN'])).toThrow(cause);
    expect(JSON.stringify(config)).not.toMatch(/x_y-z|hunter2|aB3_/i);
  });

  test.each<[string, Record<string, string>, RegExp]>([
    ['', { BOT_TOKEN: TOKEN }, /BOT_TOKEN seems to hold a bot token/],
    ['\nLOGLEVEL=debug', {}, /Line 2 of .env sets LOGLEVEL, which is no setting/],
    ['hello', {}, /Line 1 of .env is not of the form NAME=value. It is ignored/],
    [`${LINE}\nOLD_TOKEN=${TOKEN}`, {}, /sets OLD_TOKEN, which is no setting. It is ignored/],
    ['METRICS_HOST=0.0.0.0', {}, /without METRICS_PORT/],
    ['LOG_LEVEL=warn\nlog_level=debug', {}, /LOG_LEVEL is set more than once. The last in .env counts/],
    ['LOG_LEVEL=warn', { LOG_LEVEL: 'debug' }, /The last in the environment counts/],
  ])('%j with %j is a warning', (file, env, warning) => {
    expect(read(file, env)).toMatchObject({ problems: [], warnings: [expect.stringMatching(warning)] });
  });

  test('rich text, .env.txt and a folder called .env', () => {
    expect(() => read(`{\\rtf1\\ansi\n${LINE}}`)).toThrow(/rich text/);
    expect(() => readConfig({}, scratch({ '.env.txt': 'LOG_LEVEL=warn' }))).toThrow(/.env.txt is not read/);
    const directory = scratch();
    mkdirSync(join(directory, '.env'));
    expect(() => readConfig({}, directory)).toThrow(/must be a text file/);
  });
});

test('the example changes nothing, names every setting, and each of its lines is valid', () => {
  const directory = scratch({ '.env': EXAMPLE, '.env.example': EXAMPLE });
  const untouched = readConfig({}, directory);
  expect(untouched).toEqual({ ...readConfig({}, scratch()), directory });
  expect(untouched).toMatchObject({ token: undefined, playgroundPort: 3000, problems: [], warnings: [] });
  for (const name of SETTING_NAMES) expect(EXAMPLE).toContain(`${name}=`);
  expect(read(EXAMPLE.replace(/^# (?=\w+=)/gm, ''))).toMatchObject({
    shards: { ids: [0, 1], total: 4 },
    metrics: { host: '127.0.0.1', port: 9464 },
    problems: [],
    warnings: [],
  });
});

test('the environment wins over the file, unless it is empty', () => {
  const config = read('LOG_LEVEL=warn\nPLAYGROUND_PORT=81', { LOG_LEVEL: '"DEBUG" ', PLAYGROUND_PORT: '' });
  expect(config).toMatchObject({ logLevel: 'debug', playgroundPort: 81 });
});

test.each([
  ['"D:\\new\\records.db"', 'D:\\new\\records.db'],
  ["“Zoë's #2.db” # the second", "Zoë's #2.db"],
  ['D:\\new\\records.db', 'D:\\new\\records.db'],
  ['games#2.db # the second', 'games#2.db'],
  ['my games/Zoë’s.db', 'my games/Zoë’s.db'],
  ['~/snarkas.db', join(homedir(), 'snarkas.db')],
])('DATABASE_PATH=%s', (text, path) => {
  const config = read(`DATABASE_PATH=${text}`);
  expect(config.databasePath).toBe(resolve(config.directory, path));
});

test.each([
  ['DISCORD_API_URL=http://127.0.0.1:4000/api/v10/', { apiUrl: 'http://127.0.0.1:4000/api' }],
  ['DISCORD_SHARD_TOTAL=2', { shards: { ids: [0, 1], total: 2 } }],
  ['DISCORD_SHARD_TOTAL=9\nDISCORD_SHARD_IDS=7, 1-3,2', { shards: { ids: [1, 2, 3, 7], total: 9 } }],
  [
    'PRIVACY_URL=https://example.org/?a=b#privacy',
    { links: { privacy: 'https://example.org/?a=b#privacy' } },
  ],
  ['BACKUPS_KEPT=3\nBACKUPS_KEPT=""\nBACKUPS_KEPT= # none', { backupsKept: 3, warnings: [] }],
  ['METRICS_PORT=9000\nMETRICS_HOST=::1', { metrics: { host: '::1', port: 9000 } }],
])('%j is understood', (file, expected) => {
  expect(read(file)).toMatchObject({ ...expected, problems: [] });
});

test.each([
  ['PLAYGROUND_PORT=abc', /^PLAYGROUND_PORT in .env must be a whole number from 0 to 65535.$/],
  ['METRICS_PORT=70000', /METRICS_PORT .* from 0 to 65535/],
  ['METRICS_HOST=localhost:9000', /METRICS_HOST .* without a port/],
  ['LOG_LEVEL=loud', /LOG_LEVEL .* one of trace, debug, info, warn, error/],
  ['DISCORD_API_URL=localhost:4000', /DISCORD_API_URL .* such as http:/],
  ['DISCORD_API_URL=http://me:pw@localhost/api', /DISCORD_API_URL .* no password or query/],
  ['DATABASE_PATH=data/', /DATABASE_PATH .* must name a file/],
  ['DATABASE_PATH=.', /DATABASE_PATH .* is a folder/],
  ['DATABASE_PATH=postgres://db/games', /DATABASE_PATH .* must name a file/],
  ['DISCORD_SHARD_IDS=0', /needs DISCORD_SHARD_TOTAL/],
  ['DISCORD_SHARD_IDS=2\nDISCORD_SHARD_TOTAL=2', /DISCORD_SHARD_IDS must be from 0 to 1/],
  ['DISCORD_SHARD_IDS=3-1\nDISCORD_SHARD_TOTAL=4', /DISCORD_SHARD_IDS .* such as 0 or 0,1/],
  ['DISCORD_SHARD_IDS=first\nDISCORD_SHARD_TOTAL=4', /DISCORD_SHARD_IDS .* such as 0 or 0,1/],
  ['DISCORD_SHARD_IDS=[0, 1]\nDISCORD_SHARD_TOTAL=4', /DISCORD_SHARD_IDS .* such as 0 or 0,1/],
  ['set DATABASE_PATH=a.db', /Line 1 .* Write DATABASE_PATH=/],
  ['DATABASE_PATH=my games#2.db', /Line 1 .* Write DATABASE_PATH=/],
  ['DATABASE_PATH="a.db";', /Line 1 .* Write DATABASE_PATH=/],
  ['DISCORD_SHARD_TOTAL=0', /DISCORD_SHARD_TOTAL .* from 1 to/],
])('%j names the setting and what is allowed', (file, message) => {
  expect(complaint(read(file))).toMatch(message);
});

test.each([
  ['ANSI', Buffer.from('DATABASE_PATH=Zoë.db', 'latin1')],
  ['UTF-16 without a BOM', utf16('DATABASE_PATH=Łukasz.db')],
  ['UTF-16 without a BOM, whose bytes look like ASCII', utf16('DATABASE_PATH=中.db')],
])('a letter beyond ASCII in %s is named, not misread', (_, file) => {
  expect(read(file).databasePath).toBeUndefined();
  expect(complaint(read(file))).toMatch(/DATABASE_PATH in .env .* Save it as UTF-8/);
});

test('a quote that is left open swallows no later line', () => {
  const config = read('DATABASE_PATH="a.db\nBACKUPS_KEPT=3\nLOG_LEVEL=warn"');
  expect(config).toMatchObject({ databasePath: undefined, backupsKept: 3 });
  expect(config.problems.map(({ setting }) => setting).sort()).toEqual(['DATABASE_PATH', 'LOG_LEVEL']);
});

test.each(SETTING_NAMES)('a token that is pasted into %s reaches no message', (name) => {
  const { problems, warnings } = read(`${name}=${TOKEN} /`);
  expect(problems).toMatchObject([{ setting: name }]);
  expect(JSON.stringify([problems, warnings])).not.toMatch(/x_y-z/i);
});

test('a bad setting stops only the commands that use it', () => {
  const config = read('DISCORD_TOKEN=123456789012345678');
  expect(() => requireSettings(config, ['DATABASE_PATH'])).not.toThrow();
  expect(() => requireSettings(config, SETTING_NAMES)).toThrow(/DISCORD_TOKEN/);
});

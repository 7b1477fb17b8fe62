import { execFileSync, spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { readConfig } from '../../src/host/config/config.js';
import { saveSettings } from '../../src/host/setup/files.js';
import { SERVICES } from '../../src/host/setup/services.js';
import { scratch, TOKEN, utf16 } from '../support/scratch.js';

const LINE = `DISCORD_TOKEN=${TOKEN}`;

describe('saving the token', () => {
  const ansi = (text: string) => Buffer.from(text, 'latin1');

  test.each([
    ['no last line end', '# Zoë\nLOG_LEVEL=warn', `# Zoë\nLOG_LEVEL=warn\n${LINE}\n`],
    [
      'an empty value',
      '# DISCORD_TOKEN=old\r\nDISCORD_TOKEN=\r\nA=b\r\n',
      `# DISCORD_TOKEN=old\r\n${LINE}\r\nA=b\r\n`,
    ],
    [
      'two, in odd forms',
      '\ufeffexport discord_token = "a"\nOLD_DISCORD_TOKEN=c\nset DISCORD_TOKEN=b\n',
      `${LINE}\nOLD_DISCORD_TOKEN=c\n`,
    ],
    ['UTF-16', utf16('\ufeff# Zoë\r\nDISCORD_TOKEN=a\r\n'), `# Zoë\r\n${LINE}\r\n`],
    ["Notepad's ANSI", ansi('# Zoë\r\n'), ansi(`# Zoë\r\n${LINE}\r\n`)],
  ])('keeps the rest of a file with %s', (_, before, after) => {
    const directory = scratch({ '.env': before });
    const path = join(directory, '.env');
    saveSettings(path, { DISCORD_TOKEN: TOKEN });
    expect(readFileSync(path)).toEqual(Buffer.from(after));
    expect(readConfig({}, directory)).toMatchObject({ token: TOKEN, problems: [] });
    expect(readdirSync(directory)).toEqual(['.env']);
    if (process.platform !== 'win32') expect(statSync(path).mode & 0o777).toBe(0o600);
  });

  test.skipIf(process.platform === 'win32')('writes through a link', () => {
    const directory = scratch({ secrets: 'A=b\n' });
    symlinkSync('secrets', join(directory, '.env'));
    saveSettings(join(directory, '.env'), { DISCORD_TOKEN: TOKEN });
    expect(readFileSync(join(directory, 'secrets'), 'utf8')).toBe(`A=b\n${LINE}\n`);
  });

  test('names a folder that it cannot write to', () => {
    expect(() => saveSettings(join(scratch({ file: '' }), 'file', '.env'), {})).toThrow(
      /Can't write .*\.env.*may write/,
    );
  });
});

// Python's parsers are at hand wherever the SQLite driver can be compiled.
describe.skipIf(spawnSync('python3', ['-V']).status !== 0 && !process.env.CI)('a service', () => {
  const parsed = (input: string | Buffer, expression: string) => {
    const program = `import json, plistlib, sys, xml.etree.ElementTree as xml; data = sys.stdin.buffer.read(); print(json.dumps(${expression}))`;
    return JSON.parse(execFileSync('python3', ['-c', program], { input, encoding: 'utf8' }));
  };

  test('for launchd has the paths as they are, starts at boot and restarts after a failure', () => {
    const directory = `/Users/zoë/Zoë's <100%> & more`;
    const command = ['/opt/node 24/node', `${directory}/cli.js`, 'start'] as const;
    const { files, turnOn, warning } = SERVICES.darwin!({ command, directory, user: 'zoë' });
    expect(parsed(files['snarkas-bot.plist']!, 'plistlib.loads(data)')).toMatchObject({
      Label: 'snarkas-bot',
      ProgramArguments: command,
      WorkingDirectory: directory,
      UserName: 'zoë',
      RunAtLoad: true,
      KeepAlive: { SuccessfulExit: false },
    });
    const words = parsed(turnOn, '__import__("shlex").split(data.decode())');
    expect(words.slice(0, 3)).toEqual(['sudo', 'cp', `${directory}/snarkas-bot.plist`]);
    expect(warning).toBeUndefined();
    expect(
      SERVICES.darwin!({ command, directory: '/Users/ana/Downloads/bot', user: 'ana' }).warning,
    ).toContain('Downloads');
  });

  test('for Windows has them too, and no time limit', () => {
    const directory = String.raw`C:\Users\Zoë\Zoë's 100% & more`;
    const command = [String.raw`C:\Program Files\nodejs\node.exe`, `${directory}\\cli.js`] as const;
    const { files, turnOn } = SERVICES.win32!({ command, directory, user: 'Zoë & co' });
    const elements = '{it.tag.split("}")[1]: it.text for it in xml.fromstring(data).iter()}';
    expect(parsed(files['snarkas-bot.xml']!, elements)).toMatchObject({
      BootTrigger: null,
      UserId: 'Zoë & co',
      ExecutionTimeLimit: 'PT0S',
      Arguments: String.raw`/d /c .\snarkas-bot.cmd`,
      WorkingDirectory: directory,
    });
    expect(String(files['snarkas-bot.cmd']).split('\r\n')).toEqual(
      expect.arrayContaining([
        'chcp 65001 >nul',
        String.raw`"C:\Program Files\nodejs\node.exe" "C:\Users\Zoë\Zoë's 100%% & more\cli.js" >>bot.log 2>&1`,
        'if %errorlevel% equ 0 exit /b',
        'goto start',
      ]),
    );
    expect(turnOn).toContain(String.raw`/XML 'C:\Users\Zoë\Zoë''s 100% & more\snarkas-bot.xml';`);
  });
});

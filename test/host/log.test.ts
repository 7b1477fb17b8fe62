import { Writable } from 'node:stream';
import { DiscordAPIError } from 'discord.js';
import { describe, expect, test } from 'vitest';
import { LogOutput } from '../../src/host/log-output.js';
import { createLog } from '../../src/host/log.js';
import { TOKEN } from '../support/scratch.js';

const INTERACTION_TOKEN = 'someOpaqueInteractionToken-0123456789_abcdef';
const WEBHOOK = `http://127.0.0.1:4000/api/v10/webhooks/123456789012345678/${INTERACTION_TOKEN}/messages/@original`;

function capture(readable: boolean, token = 'an-odd-token') {
  const lines: string[] = [];
  const log = createLog({ level: 'info', token, readable, output: { write: (line) => lines.push(line) } });
  return { log, lines };
}

describe.each([true, false])('with readable lines %s', (readable) => {
  test('no token is written, wherever it stands', () => {
    const { log, lines } = capture(readable);
    const refusal = new DiscordAPIError(
      { code: 10008, message: 'Unknown Message' },
      10008,
      404,
      'PATCH',
      WEBHOOK,
      {
        body: { content: 'Your hand' },
      },
    );
    log.error({ err: refusal }, 'Refused');
    log.error(new Error(`POST /interactions/1/${INTERACTION_TOKEN}/callback`, { cause: new Error(TOKEN) }));
    log
      .child({ token: INTERACTION_TOKEN })
      .warn({ headers: { Authorization: 'Bot an-odd-token' } }, 'an-odd-token');
    log.info({
      majorParameter: `123456789012345678/${INTERACTION_TOKEN}`,
      raw: JSON.stringify({ token: 'hush' }),
    });
    log.info({ grant: Buffer.from('interaction:1:hush').toString('base64') });

    expect(lines).toHaveLength(5);
    expect(lines.join()).not.toMatch(/Opaque|x_y-z|an-odd-token|hush|aW50|Your hand/);
    expect(lines[0]).toMatch(/Unknown Message.*webhooks\/123456789012345678\/\[redacted\]\/messages/s);
    if (!readable) for (const line of lines) expect(JSON.parse(line)).toHaveProperty('time');
  });

  test("a player's name can't fake a line or drive the terminal", () => {
    const { log, lines } = capture(readable);
    const name = 'Ana\nERROR: fake\r\u001b[2J\u009b2J\u202e\u2028';
    log.info({ player: name }, `${name} joined`);
    expect(lines.join()).toMatch(/^[ -~]*Ana[ -~]* joined[ -~]*\n$/);
    if (!readable) expect(JSON.parse(lines[0]!)).toMatchObject({ level: 'info', player: name });
  });

  test('lines under the level are dropped', () => {
    const { log, lines } = capture(readable);
    log.debug('quiet');
    log.warn('loud');
    expect(lines).toEqual([expect.stringMatching(readable ? /^\[[\d:]{8}\] WARN: loud\n$/ : /"msg":"loud"/)]);
  });
});

test('lines that a stalled reader leaves no room for are dropped, and counted once it reads again', () => {
  const lines: string[] = [];
  let resume: (() => void) | null = null;
  const stream = new Writable({
    write(line, _, done) {
      lines.push(String(line));
      resume = done;
    },
  });
  const output = new LogOutput(stream);
  const log = createLog({ level: 'info', readable: false, output });
  for (let line = 0; line < 1000; line++) log.info('.'.repeat(1000));
  expect(output.dropped).toBeGreaterThan(700);
  for (let count = 0; count < lines.length; count++) resume!();
  expect(lines).toHaveLength(1000 - output.dropped + 1);
  expect(lines.at(-1)).toContain(`(${output.dropped} since the start)`);
});

import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer as createHttpServer } from 'node:http';
import { connect, type AddressInfo, type Server } from 'node:net';
import { join } from 'node:path';
import { pipeline, type Duplex } from 'node:stream';
import { createServer as createTlsServer } from 'node:tls';
import { expect, onTestFinished, test } from 'vitest';
import { ChildBot } from '../support/child-bot.js';
import { scratch } from '../support/scratch.js';
import { startChild, startDiscord } from './real-time.js';

const PASSWORD = 'open-sesame';

async function portOf(server: Server): Promise<number> {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return (server.address() as AddressInfo).port;
}

function forward(socket: Duplex, port: number) {
  const onward = connect(port, '127.0.0.1');
  pipeline(socket, onward, socket, () => {});
  return onward;
}

/** The local Discord behind TLS, and a proxy that leads there and nowhere else. */
async function setUp() {
  const { discord } = await startDiscord();
  const folder = scratch();
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key -out cert';
  const subject = '-subj /CN=test -addext subjectAltName=IP:127.0.0.1';
  execFileSync('openssl', `${request} ${subject}`.split(' '), { cwd: folder, stdio: 'ignore' });
  const [key, cert] = ['key', 'cert'].map((name) => readFileSync(join(folder, name)));

  const tunnels = new Set<number | undefined>();
  const seen = { direct: 0, proxied: 0, refused: 0, isDown: false };
  const port = await portOf(
    createTlsServer({ key, cert }, (socket) => {
      seen[tunnels.has(socket.remotePort) ? 'proxied' : 'direct']++;
      forward(socket, discord.port);
    }),
  );
  discord.advertiseGateway(`wss://127.0.0.1:${port}`);
  const proxyPort = await portOf(
    createHttpServer().on('connect', ({ url, headers }, socket) => {
      socket.on('error', () => socket.destroy());
      if (seen.isDown) return void (seen.refused++, socket.destroy());
      const isAllowed =
        url === `127.0.0.1:${port}` && headers['proxy-authorization'] === `Basic ${btoa(`bot:${PASSWORD}`)}`;
      if (!isAllowed) return void socket.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n');
      socket.write('HTTP/1.1 200 OK\r\n\r\n');
      const onward = forward(socket, port).on('connect', () => tunnels.add(onward.localPort));
    }),
  );
  const env = {
    DISCORD_TOKEN: discord.token,
    DISCORD_API_URL: `https://127.0.0.1:${port}/api`,
    NODE_EXTRA_CA_CERTS: join(folder, 'cert'),
  };
  const channel = discord.addChannel(discord.addGuild());
  const ana = discord.addMember(channel.guild, 'Ana');
  const ask = async () => (await discord.run(ana, channel, '/gems').done).state;
  return { seen, env, ask, proxy: `http://bot:${PASSWORD}@127.0.0.1:${proxyPort}` };
}

test.each(['HTTPS_PROXY', 'https_proxy', '.env'])(
  'with a proxy in %s, nothing goes round it',
  async (place) => {
    const { seen, env, ask, proxy } = await setUp();
    const options =
      place === '.env'
        ? { cwd: scratch({ '.env': `HTTPS_PROXY=${proxy}` }), env }
        : { cwd: scratch(), env: { ...env, [place]: proxy } };
    const doctor = await ChildBot.run({ ...options, args: ['doctor'] });
    expect(doctor.stdout).toMatch(/ok +Token/);
    const bot = await startChild(options);
    expect(await ask()).toBe('answered');
    expect(seen).toMatchObject({ direct: 0 });
    expect(bot.output + doctor.stdout).not.toContain(PASSWORD);
  },
);

test.skipIf(process.platform !== 'linux')('setup checks the token through the proxy', async () => {
  const { seen, env, proxy } = await setUp();
  const setup = new ChildBot({
    cwd: scratch(),
    env: { ...env, HTTPS_PROXY: proxy },
    args: ['setup'],
    terminal: true,
  });
  onTestFinished(async () => void (await setup.stop('SIGKILL')));
  await setup.waitFor(/Discord knows the token/);
  expect(seen).toMatchObject({ direct: 0, proxied: 1 });
});

test('NO_PROXY keeps all of it from the proxy', async () => {
  const { seen, env, ask, proxy } = await setUp();
  await startChild({ cwd: scratch(), env: { ...env, HTTPS_PROXY: proxy, no_proxy: 'localhost, 127.0.0.1' } });
  expect(await ask()).toBe('answered');
  expect(seen).toMatchObject({ proxied: 0 });
});

test('doctor names a proxy that refuses the bot, and a setting that is no HTTP proxy', async () => {
  const { env, proxy } = await setUp();
  const doctor = (HTTPS_PROXY: string) =>
    ChildBot.run({ cwd: scratch(), env: { ...env, HTTPS_PROXY }, args: ['doctor'] });
  expect((await doctor(proxy.replace(PASSWORD, 'wrong'))).stdout).toMatch(/FAIL.*407.*HTTPS_PROXY/);
  expect((await doctor(proxy.replace('http', 'socks5'))).stdout).toMatch(
    /HTTPS_PROXY .* must be an HTTP proxy/,
  );
});

test('a proxy that hangs up is waited for, and not hammered', async () => {
  const { seen, env, proxy } = await setUp();
  seen.isDown = true;
  const bot = new ChildBot({ cwd: scratch(), env: { ...env, HTTPS_PROXY: proxy } });
  onTestFinished(async () => void (await bot.stop('SIGKILL')));
  await bot.waitFor(/Waiting for Discord/);
  expect(seen.refused).toBeLessThan(20);
  seen.isDown = false;
  await bot.waitFor(/Connected to Discord/);
});

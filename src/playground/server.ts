import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { WebSocketServer } from 'ws';
import { HostError } from '../lib/host-error.js';
import type { LocalDiscord } from '../local-discord/local-discord.js';
import type { Guild, Member } from '../local-discord/model.js';
import { discordFile, readPage, type ServedFile } from './files.js';
import { foreignReason } from './guard.js';
import { keepPlaces } from './memory.js';
import { addPlaces, memberIn, type Places } from './places.js';
import { Sessions } from './sessions.js';

export { forgetPlaces } from './memory.js';

export interface PlaygroundOptions {
  discord: LocalDiscord;
  /** 0 is any free port. */
  port: number;
  /** The only place to show, with its members as the personas. Default: the playground's own three. */
  guild?: Guild;
}

export interface Playground {
  readonly url: string;
  readonly places: Places;
  /** Brings back what was kept beside that database. Call it before the bot looks for its games' channels. */
  keepPlaces(database: string, channelsInUse: readonly string[]): void;
  close(): Promise<void>;
}

const MAX_REQUEST_BYTES = 16 * 1024;
const MAX_CONNECTIONS = 256;
const HEADERS = {
  'content-security-policy':
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'cross-origin-resource-policy': 'same-origin',
  'referrer-policy': 'no-referrer',
  'x-content-type-options': 'nosniff',
};

/** Serves the page on loopback. Throws HostError. */
export async function startPlayground(options: PlaygroundOptions): Promise<Playground> {
  const { discord, guild } = options;
  const places: Places = guild ? [guild] : addPlaces(discord);
  const page = await readPage();
  const http = createServer({ maxHeaderSize: MAX_REQUEST_BYTES }, (request, response) =>
    serve(request, response, (path) => page.get(path) ?? discordFile(discord, places, path)),
  );
  http.maxConnections = MAX_CONNECTIONS;
  const port = await listen(http, options.port);

  const sessions = new Sessions(discord, places);
  const memberAt = ({ url = '' }: IncomingMessage): Member | undefined =>
    memberIn(places, ...url.replace('/socket/', '').split('/'));
  const sockets = new WebSocketServer({
    server: http,
    maxPayload: MAX_REQUEST_BYTES,
    verifyClient: ({ req }, done) => (foreignReason(req) ? done(false, 403) : done(!!memberAt(req), 404)),
  });
  sockets.on('connection', (socket, request) => sessions.add(socket, memberAt(request) as Member));

  return {
    url: `http://127.0.0.1:${port}`,
    places,
    keepPlaces: (database, channelsInUse) => keepPlaces(discord, places, database, channelsInUse),
    async close() {
      sessions.close();
      for (const socket of sockets.clients) socket.terminate();
      const closed = new Promise((resolve) => http.close(resolve));
      http.closeAllConnections();
      await closed;
    },
  };
}

async function listen(http: Server, port: number): Promise<number> {
  try {
    await once(http.listen(port, '127.0.0.1'), 'listening');
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new HostError(
      code === 'EADDRINUSE'
        ? `Port ${port} is in use, perhaps by another playground. Stop that, or set PLAYGROUND_PORT to another port (0 picks a free one).`
        : `The playground can't listen on port ${port} (${code}). Set PLAYGROUND_PORT to another port (0 picks a free one).`,
    );
  }
  return (http.address() as AddressInfo).port;
}

function serve(
  request: IncomingMessage,
  response: ServerResponse,
  find: (path: string) => ServedFile | undefined,
): void {
  // Closing the connection spares reading whatever body the request has.
  const refuse = (status: number, sentence: string, more = {}): void =>
    void response
      .writeHead(status, { ...HEADERS, ...more, 'content-type': 'text/plain', connection: 'close' })
      .end(`${sentence}\n`);

  const { method, headers, url = '' } = request;
  const foreign = foreignReason(request);
  if (foreign) return refuse(403, foreign);
  if (Number(headers['content-length']) > 0 || headers['transfer-encoding'])
    return refuse(413, 'The playground takes no request with a body.');
  if (method !== 'GET' && method !== 'HEAD') return refuse(405, 'Use GET.', { allow: 'GET, HEAD' });
  const file = find(url.replace(/\?.*/, ''));
  if (!file) return refuse(404, 'There is nothing here. The playground is at /.');
  const caching = file.permanent ? 'private, max-age=86400, immutable' : 'no-store';
  response.writeHead(200, { ...HEADERS, 'content-type': file.contentType, 'cache-control': caching });
  response.end(file.data);
}

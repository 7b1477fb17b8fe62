import { once } from 'node:events';
import { expect } from 'vitest';
import { WebSocket } from 'ws';
import { buttonsOf } from '../../src/local-discord/message-parts.js';
import type { Act } from '../../src/playground/acts.js';
import type {
  Directory,
  Envelope,
  Persona,
  ShownMessage,
  ShownPlace,
} from '../../src/playground/protocol.js';
import { PATIENCE } from '../support/patience.js';

type Settle = () => Promise<void>;

/**
 * The server with the bot, the group chat, and the server without the bot, whose second channel makes answers
 * private. In the last two only Ana has the commands, until `act({ kind: 'install' })` or `act({ kind: 'add-bot' })`.
 */
export type Where = 'Card Club' | 'Friends' | 'Book Circle';

/** A persona's socket in one place, as the page would hold it. */
export class Visitor {
  readonly heard: Envelope[] = [];
  readonly messages = new Map<string, ShownMessage>();
  directory!: Directory;
  private serial = 0;

  /** An act ends at the bot's acknowledgement. `settle` waits for the answer behind it; without one, use `until`. */
  static async connect(
    url: string,
    name: string,
    settle?: Settle,
    where: Where = 'Card Club',
  ): Promise<Visitor> {
    const read = async <T>(path: string) => (await (await fetch(url + path)).json()) as T[];
    const [places, personas] = [await read<ShownPlace>('/places'), await read<Persona>('/personas')];
    const place = places.find((it) => it.name === where) ?? places[0]!;
    const { id } = personas.find((persona) => persona.name === name)!;
    const socket = new WebSocket(`${url.replace('http', 'ws')}/socket/${place.id}/${id}`, { origin: url });
    const visitor = new Visitor(socket, settle);
    await once(socket, 'message');
    return visitor;
  }

  private constructor(
    readonly socket: WebSocket,
    private readonly settle?: Settle,
  ) {
    socket.on('message', (data) => {
      const news = JSON.parse(String(data)) as Envelope;
      this.heard.push(news);
      if ('directory' in news) this.directory = news.directory;
      if (news.kind === 'hello') for (const message of news.messages) this.messages.set(message.id, message);
      if (news.kind === 'message') this.messages.set(news.message.id, news.message);
      if (news.kind === 'gone') this.messages.delete(news.messageId);
    });
  }

  get last(): ShownMessage {
    return [...this.messages.values()].at(-1)!;
  }

  async until<T>(found: () => T): Promise<NonNullable<T>> {
    const signal = AbortSignal.timeout(PATIENCE);
    for (;;) {
      const value = found();
      if (value) return value;
      await once(this.socket, 'message', { signal });
    }
  }

  /** Resolves with the problem, or null. */
  async act(act: Act): Promise<string | null> {
    const serial = ++this.serial;
    this.socket.send(JSON.stringify({ serial, act }));
    const ends = () => this.heard.filter((news) => news.kind === 'done');
    const { problem } = await this.until(() => ends().find((end) => end.serial === serial));
    await this.settle?.();
    await this.until(() => ![...this.messages.values()].some(({ loading }) => loading));
    // The pong comes after all the news so far.
    this.socket.ping();
    await once(this.socket, 'pong', { signal: AbortSignal.timeout(PATIENCE) });
    return problem;
  }

  /** Presses a button, and returns its message as it then stands. */
  async press({ id: messageId }: ShownMessage, label: string): Promise<ShownMessage> {
    const customId = buttonsOf(this.messages.get(messageId)!).find((it) => it.label === label)?.custom_id;
    expect(await this.act({ kind: 'press', messageId, customId: customId ?? label })).toBeNull();
    return this.messages.get(messageId)!;
  }

  /** Runs a command, in the first channel unless another is named, and returns the message that answers it. */
  async run(line: string, channelId = this.directory.channels[0]!.id): Promise<ShownMessage> {
    expect(await this.act({ kind: 'command', channelId, line })).toBeNull();
    return [...this.messages.values()].findLast(
      ({ command }) => command && line.startsWith(`/${command.name}`),
    )!;
  }
}

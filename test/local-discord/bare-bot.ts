import { on, once } from 'node:events';
import { MessageFlags } from 'discord.js';
import { onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import { LocalDiscord, type LocalDiscordOptions } from '../../src/local-discord/local-discord.js';
import type { Channel, Guild, Member, Message } from '../../src/local-discord/model.js';
import { ManualClock } from '../support/manual-clock.js';

export interface Answer {
  status: number;
  /** Discord's error code, if it refused. */
  code: number | undefined;
  json: Record<string, unknown>;
  headers: Headers;
}

export interface Packet {
  op: number;
  t?: string;
  s?: number;
  d: Record<string, unknown>;
}

/** An interaction, with the paths that its token opens. */
export interface Heard {
  id: string;
  data: Record<string, unknown>;
  /** All that was sent. */
  raw: Record<string, unknown>;
  callback: string;
  webhook: string;
  original: string;
}

export const text = (content = 'Hello') => ({ type: 10, content });
export const button = (id: string, more = {}) => ({ type: 2, style: 1, label: 'Go', custom_id: id, ...more });
export const row = (...components: object[]) => ({ type: 1, components });
export const v2 = (...components: object[]) => ({ flags: MessageFlags.IsComponentsV2 as number, components });

/** One gateway connection, read packet by packet. */
export class Connection {
  readonly socket: WebSocket;
  readonly closeCode: Promise<number>;
  private readonly packets: AsyncIterator<unknown[]>;

  constructor(discord: LocalDiscord, op: number, d: object) {
    this.socket = new WebSocket(new URL(discord.apiUrl).origin.replace('http', 'ws'));
    this.packets = on(this.socket, 'message');
    this.closeCode = once(this.socket, 'close').then(([code]) => code as number);
    this.socket.once('message', () =>
      this.socket.send(JSON.stringify({ op, d: { token: discord.token, ...d } })),
    );
  }

  /** The next event of that name, or packet with that opcode. */
  async next(wanted: string | number): Promise<Packet> {
    for (;;) {
      const packet = JSON.parse(String((await this.packets.next()).value[0])) as Packet;
      if (packet.t === wanted || packet.op === wanted) return packet;
    }
  }
}

/** A bot without a library, so that it can send what discord.js and the real bot never would. */
export class BareBot {
  readonly guild: Guild;
  readonly channel: Channel;
  readonly ana: Member;
  readonly ben: Member;
  readonly gateway: Connection;
  readonly messages: string;
  readonly application: string;
  sessionId = '';

  /** It has one command, `/go`, and stops when the test ends. */
  static async start(options: Omit<LocalDiscordOptions, 'clock'> = {}): Promise<BareBot> {
    const clock = new ManualClock();
    const bot = new BareBot(await LocalDiscord.start({ ...options, clock }), clock);
    onTestFinished(() => bot.discord.close());
    bot.sessionId = String((await bot.gateway.next('READY')).d.session_id);
    await bot.send('PUT', `${bot.application}/commands`, [{ name: 'go', description: 'Go' }]);
    return bot;
  }

  private constructor(
    readonly discord: LocalDiscord,
    readonly clock: ManualClock,
  ) {
    this.guild = discord.addGuild();
    this.channel = discord.addChannel(this.guild);
    this.ana = discord.addMember(this.guild, 'Ana');
    this.ben = discord.addMember(this.guild, 'Ben');
    this.gateway = new Connection(discord, 2, { intents: 1 });
    this.messages = `/channels/${this.channel.id}/messages`;
    this.application = `/applications/${discord.applicationId}`;
  }

  /** The newest message that Ana sees. */
  get last(): Message {
    return this.discord.visibleTo(this.ana, this.channel).at(-1)!;
  }

  async send(method: string, path: string, body?: object, token = this.discord.token): Promise<Answer> {
    const isForm = body instanceof FormData;
    const response = await fetch(`${this.discord.apiUrl}/v10${path}`, {
      method,
      headers: { authorization: `Bot ${token}`, ...(!isForm && { 'content-type': 'application/json' }) },
      body: isForm ? body : JSON.stringify(body),
    });
    const json = JSON.parse((await response.text()) || '{}');
    return { status: response.status, code: json.code, json, headers: response.headers };
  }

  /** Posts in the channel, and returns the path of the new message. */
  async post(body: object = v2(text())): Promise<string> {
    return `${this.messages}/${String((await this.send('POST', this.messages, body)).json.id)}`;
  }

  async hear(): Promise<Heard> {
    const { d: raw } = await this.gateway.next('INTERACTION_CREATE');
    const { id, token, data } = raw as unknown as Heard & { token: string };
    const webhook = `/webhooks/${this.discord.applicationId}/${token}`;
    const callback = `/interactions/${id}/${token}/callback`;
    return { id, data, raw, callback, webhook, original: `${webhook}/messages/@original` };
  }

  /** Ana runs `/go`, and the bot answers. */
  async answerCommand(data: object = v2(text()), type = 4): Promise<Heard> {
    this.discord.run(this.ana, this.channel, '/go');
    const heard = await this.hear();
    await this.send('POST', heard.callback, { type, data });
    return heard;
  }
}

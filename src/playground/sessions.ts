import type { WebSocket } from 'ws';
import type { LocalDiscord } from '../local-discord/local-discord.js';
import { isPrivateFrom, type Member, type Message, type MessageChange } from '../local-discord/model.js';
import { parsePacket } from '../local-discord/refusals.js';
import { pageRequest, perform } from './acts.js';
import type { Places } from './places.js';
import type { Directory, Envelope, News } from './protocol.js';
import { directoryFor, messagesOf, showMessage } from './shown.js';

/** A page that has stopped reading is dropped past this. It reconnects, and is sent everything afresh. */
const MAX_UNSENT_BYTES = 8 * 1024 * 1024;
const POLICY_VIOLATION = 1008;

/** The open pages: each socket acts as one member, and is told only what that member may see. */
export class Sessions {
  private readonly members = new Map<WebSocket, Member>();
  private readonly channelsKnown = new WeakMap<WebSocket, Set<string>>();

  constructor(
    private readonly discord: LocalDiscord,
    private readonly places: Places,
  ) {
    discord.on('message', this.onMessage).on('directory', this.onDirectory);
  }

  add(socket: WebSocket, member: Member): void {
    const { discord } = this;
    this.members.set(socket, member);
    socket.on('close', () => this.members.delete(socket));
    socket.on('error', () => this.members.delete(socket));
    socket.on('message', (data) => void this.receive(socket, member, String(data)));
    const messages = messagesOf(discord, member).map((message) => showMessage(message, member));
    this.send(socket, { kind: 'hello', directory: this.directoryOf(socket, member), messages });
  }

  close(): void {
    this.discord.off('message', this.onMessage).off('directory', this.onDirectory);
  }

  private async receive(socket: WebSocket, member: Member, text: string): Promise<void> {
    const request = parsePacket(pageRequest, text);
    if (!request) return socket.close(POLICY_VIOLATION, 'Not a request that the playground knows');
    if ('typing' in request) {
      const channel = member.guild.channels.get(request.channelId);
      const choices = channel && (await this.discord.autocomplete(member, channel, request.typing));
      return this.send(socket, { kind: 'suggested', line: request.typing, choices: choices ?? [] });
    }
    const problem = await perform(this.discord, member, request.act);
    this.send(socket, { kind: 'done', serial: request.serial, problem });
  }

  private readonly onMessage = (message: Message, change: MessageChange): void => {
    const gone = change === 'deleted' || change === 'dismissed';
    for (const [socket, member] of this.members) {
      if (message.channel.guild !== member.guild || (message.onlyFor ?? member.id) !== member.id) continue;
      if (isPrivateFrom(member, message.channel)) continue;
      if (gone) this.send(socket, { kind: 'gone', messageId: message.id });
      else if (!message.dismissed)
        this.send(socket, { kind: 'message', message: showMessage(message, member) });
    }
  };

  private readonly onDirectory = (): void => {
    for (const [socket, member] of this.members) {
      const known = this.channelsKnown.get(socket);
      this.send(socket, { kind: 'directory', directory: this.directoryOf(socket, member) });
      // Whoever is added to a private thread can read what was said there before.
      for (const channel of member.guild.channels.values())
        for (const message of known?.has(channel.id) ? [] : this.discord.visibleTo(member, channel))
          this.send(socket, { kind: 'message', message: showMessage(message, member) });
    }
  };

  private directoryOf(socket: WebSocket, member: Member): Directory {
    const directory = directoryFor(this.discord, member, this.places);
    this.channelsKnown.set(socket, new Set(directory.channels.map(({ id }) => id)));
    return directory;
  }

  private send(socket: WebSocket, news: News): void {
    const envelope: Envelope = { ...news, now: this.discord.clock.now() };
    if (socket.bufferedAmount > MAX_UNSENT_BYTES) socket.terminate();
    else socket.send(JSON.stringify(envelope));
  }
}

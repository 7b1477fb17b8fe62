import { menusOf } from '../../local-discord/message-parts.js';
import type { Act } from '../acts.js';
import type {
  Directory,
  Envelope,
  Persona,
  ShownChannel,
  ShownMessage,
  ShownPlace,
  Suggested,
} from '../protocol.js';

const RECONNECT_MS = 1000;
const OFFLINE = 'The playground is not running.';

/** One persona's connection to one place, and all that they were told. Whatever changes that is a `change` event. */
export class Session extends EventTarget {
  directory: Directory;
  readonly messages = new Map<string, ShownMessage>();
  /** Messages that began to want this persona's attention while they weren't looking. */
  readonly unseen = new Set<string>();
  state: 'connecting' | 'open' | 'lost' = 'connecting';
  /** How many messages and commands this persona has sent. */
  typed = 0;
  suggested: Suggested | null = null;
  private socket: WebSocket;
  private clockOffset = 0;
  private serial = 0;
  private readonly waiting = new Map<number, (problem: string | null) => void>();

  constructor(
    private readonly persona: Persona,
    private readonly opened: ShownPlace,
    places: readonly ShownPlace[],
  ) {
    super();
    this.directory = {
      bot: { id: '', name: '' },
      places,
      personas: [persona],
      users: [],
      channels: [],
      roles: [],
      locales: [],
      commands: [],
      userCommands: [],
    };
    this.socket = this.connect();
  }

  get me(): Persona {
    return this.directory.personas.find(({ id }) => id === this.persona.id) ?? this.persona;
  }

  get place(): ShownPlace {
    return this.directory.places.find(({ id }) => id === this.opened.id) ?? this.opened;
  }

  get hasCommands(): boolean {
    return this.place.hasBot || this.me.hasInstall;
  }

  /** The time on Discord's clock. */
  now(): number {
    return Date.now() + this.clockOffset;
  }

  nameOf(userId: string | null): string {
    const { bot, personas } = this.directory;
    if (userId === null || userId === bot.id) return bot.name;
    return personas.find(({ id }) => id === userId)?.name ?? 'unknown-user';
  }

  titleOf({ name, parentId }: ShownChannel): string {
    return this.place.isServer && !parentId ? `#${name}` : name;
  }

  /** Resolves with a sentence if it didn't work, and else with null. */
  act(act: Act): Promise<string | null> {
    if (this.state !== 'open') return Promise.resolve(OFFLINE);
    if ('channelId' in act) this.typed++;
    const serial = ++this.serial;
    this.socket.send(JSON.stringify({ serial, act }));
    return new Promise((resolve) => this.waiting.set(serial, resolve));
  }

  /** The answer comes as `suggested`. */
  autocomplete(channelId: string, typing: string): void {
    if (this.state === 'open') this.socket.send(JSON.stringify({ channelId, typing }));
  }

  unseenIn(channelId: string): string[] {
    return [...this.unseen].filter((id) => this.messages.get(id)?.channelId === channelId);
  }

  markSeen(channelId: string): void {
    const seen = this.unseenIn(channelId);
    for (const id of seen) this.unseen.delete(id);
    if (seen.length > 0) this.dispatchEvent(new Event('change'));
  }

  private connect(): WebSocket {
    const socket = new WebSocket(`ws://${location.host}/socket/${this.opened.id}/${this.persona.id}`);
    socket.onmessage = ({ data }) => this.receive(JSON.parse(String(data)) as Envelope);
    socket.onclose = () => {
      this.state = 'lost';
      for (const resolve of this.waiting.values()) resolve(OFFLINE);
      this.waiting.clear();
      this.dispatchEvent(new Event('change'));
      setTimeout(() => (this.socket = this.connect()), RECONNECT_MS);
    };
    return socket;
  }

  private receive(news: Envelope): void {
    this.clockOffset = news.now - Date.now();
    switch (news.kind) {
      case 'hello':
        this.state = 'open';
        this.directory = news.directory;
        this.messages.clear();
        this.unseen.clear();
        for (const message of news.messages) this.messages.set(message.id, message);
        break;
      case 'suggested':
        this.suggested = news;
        break;
      case 'directory':
        this.directory = news.directory;
        break;
      case 'message': {
        const { message } = news;
        const before = this.messages.get(message.id);
        if (!wantsAttention(message)) this.unseen.delete(message.id);
        else if (!before || !wantsAttention(before)) this.unseen.add(message.id);
        this.messages.set(message.id, message);
        break;
      }
      case 'gone':
        this.messages.delete(news.messageId);
        this.unseen.delete(news.messageId);
        break;
      case 'done':
        this.waiting.get(news.serial)?.(news.problem);
        this.waiting.delete(news.serial);
        return;
    }
    this.dispatchEvent(new Event('change'));
  }
}

/** A ping, or a private menu that can be used: on a phone, this shows which persona to switch to. */
function wantsAttention(message: ShownMessage): boolean {
  return message.pingsMe || (message.ephemeral && menusOf(message).some(({ disabled }) => !disabled));
}

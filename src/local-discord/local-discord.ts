import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { ComponentType } from 'discord.js';
import type { APIGatewayBotInfo } from 'discord.js';
import type { Clock } from '../lib/clock.js';
import type { Choice } from './autocompletes.js';
import {
  commandData,
  halfTypedData,
  mayUse,
  parseLine,
  userCommandData,
  type OptionValue,
} from './command-input.js';
import { Commands, type Command, type CommandEntry } from './commands.js';
import { choiceData, forgedData, pressData } from './component-input.js';
import { Directory } from './directory.js';
import { ApplicationEmoji, type Emoji } from './emoji.js';
import { Gateway } from './gateway.js';
import { installsOfCommand, installsOfPress, isInstalled } from './installs.js';
import type { Interaction } from './interaction.js';
import { Interactions, type Delivery } from './interactions.js';
import { Messages, type EditStamps } from './messages.js';
import { APPLICATION, isPrivateFrom, type Channel, type Guild, type Member, type Message } from './model.js';
import { RateLimits, type RateLimitOptions } from './rest/rate-limits.js';
import { NotPossible } from './refusals.js';
import { RestServer, type ApiRequest, type Fault } from './rest/rest-server.js';
import { routes } from './rest/routes.js';
import { Traffic } from './traffic.js';

export interface LocalDiscordOptions {
  clock: Clock;
  /** Default: any free port. */
  port?: number;
  shards?: number;
  /** Default: off. */
  rateLimits?: RateLimitOptions;
  editStamps?: EditStamps;
  /** Keep every version of every message, for `everSentTo`. Memory then grows without bound. */
  record?: boolean;
}

/** A strict Discord on loopback for the bot to connect to, and the people who use it. */
export class LocalDiscord extends Directory {
  readonly applicationId = APPLICATION.id;
  readonly token = makeToken();
  readonly traffic = new Traffic();
  port = 0;
  /** The shard count that is recommended to the bot. */
  shards: number;
  /** Asked about every request, before it is applied. */
  fault: ((request: ApiRequest) => Fault | undefined) | undefined;

  private readonly http = createServer({ keepAliveTimeout: 0 });
  private readonly history: Message[] | null;
  private readonly gateway = new Gateway(this, this.token);
  private readonly commands = new Commands(this.ids);
  private readonly applicationEmoji = new ApplicationEmoji(this.ids);
  private readonly messages: Messages;
  private readonly interactions: Interactions;
  private readonly rest: RestServer;

  static async start(options: LocalDiscordOptions): Promise<LocalDiscord> {
    const discord = new LocalDiscord(options);
    const http = discord.http.listen({ port: options.port ?? 0, host: '127.0.0.1', backlog: 4096 });
    await once(http, 'listening');
    discord.port = (http.address() as AddressInfo).port;
    discord.advertiseGateway(`ws://127.0.0.1:${discord.port}`);
    return discord;
  }

  private constructor(options: LocalDiscordOptions) {
    const { clock, shards = 1, rateLimits = false, editStamps = 'advances', record } = options;
    super(clock);
    this.shards = shards;
    this.history = record ? [] : null;
    const { token, gateway, commands, applicationEmoji: emoji } = this;
    const limits = new RateLimits(clock, rateLimits);
    const messages = (this.messages = new Messages(this, editStamps, (id) => emoji.byId.has(id)));
    const interactions = (this.interactions = new Interactions(this, gateway, messages));
    const gatewayInfo = (): APIGatewayBotInfo => ({
      url: gateway.url,
      shards: this.shards,
      session_start_limit: gateway.sessionStartLimit,
    });
    this.rest = new RestServer({
      clock,
      token,
      limits,
      routes: routes({ directory: this, messages, interactions, commands, emoji, limits, gatewayInfo }),
      onArrival: (call) => {
        interactions.noteAttempt(call.param('interaction_id'));
        return this.fault?.(call);
      },
      onAnswered: (request) => {
        this.traffic.countRequest(request);
        this.emit('request', request);
      },
    });
    this.on('settled', (interaction) => this.traffic.countInteraction(interaction));
    this.on('message', (message, change) => {
      if (change === 'created' || change === 'edited') this.history?.push({ ...message });
    });
    this.http.on('request', (request, response) => void this.rest.serve(request, response));
    this.http.on('upgrade', (request, stream, head) => gateway.upgrade(request, stream, head));
  }

  get apiUrl(): string {
    return `http://127.0.0.1:${this.port}/api`;
  }

  /** Sends the bot to another address for the gateway, such as that of something which stands in front. */
  advertiseGateway(url: string): void {
    this.gateway.url = url;
  }

  async close(): Promise<void> {
    for (const cancel of this.archivings.values()) cancel();
    this.interactions.close();
    this.rest.close();
    this.gateway.close();
    const closed = new Promise((resolve) => this.http.close(resolve));
    this.http.closeAllConnections();
    await closed;
  }

  /** Commands from an earlier use of the application: its global ones, or with `guild` that server's own. */
  leaveCommands(definitions: readonly object[], guild?: Guild): void {
    this.commands.overwrite(definitions, { guildId: guild?.id });
  }

  /** Puts back what an earlier local Discord had. */
  reinstate(messages: readonly Message[], emoji: readonly Emoji[]): void {
    for (const it of emoji) this.applicationEmoji.byId.set(it.id, it);
    for (const it of messages) this.messages.enter(it);
  }

  get globalCommands(): readonly Command[] {
    return this.commands.list();
  }

  override deleteChannel(channel: Channel): Channel[] {
    const gone = super.deleteChannel(channel);
    for (const each of gone) this.messages.deleteAll(each);
    return gone;
  }

  // What people do

  chat(member: Member, channel: Channel, text: string): Message {
    return this.messages.chat(member, channel, text);
  }

  /**
   * Runs a line such as `/snap start pace:fast`, with any further `options`. `permitted` stands for a
   * server that has opened the command to members who lack its default permissions.
   */
  run(
    member: Member,
    channel: Channel,
    line: string,
    how: Delivery & { options?: Record<string, OptionValue>; permitted?: boolean } = {},
  ): Interaction {
    return this.interactions.start(`${member.name} ran ${line}`, how, () => {
      const { entry, typed } = parseLine(line, this.commands.entries());
      const installs = installsOfCommand(this, member, entry.command);
      if (!isInstalled(installs)) throw new NotPossible(`There is no command /${entry.name} here.`);
      if (!how.permitted && !mayUse(member, entry.command))
        throw new NotPossible(`You may not use /${entry.name}.`);
      const data = commandData(entry, { ...typed, ...how.options }, channel);
      this.enter(channel);
      return { member, channel, command: entry.name, pressed: null, installs, data };
    });
  }

  /** What the bot suggests for the last option of a half-typed line; null if nothing can be asked, or comes in time. */
  async autocomplete(member: Member, channel: Channel, line: string): Promise<Choice[] | null> {
    try {
      const { entry, typed } = parseLine(line, this.commandsFor(member));
      const { focused, data } = halfTypedData(entry, typed);
      const installs = installsOfCommand(this, member, entry.command);
      return await this.interactions.autocomplete(
        { member, channel, command: entry.name, pressed: null, installs, data },
        focused,
      );
    } catch (error) {
      if (error instanceof NotPossible) return null;
      throw error;
    }
  }

  /** Chooses a command, by its English name, in the context menu of `target`. */
  runOn(member: Member, channel: Channel, name: string, target: Member, how: Delivery = {}): Interaction {
    return this.interactions.start(`${member.name} ran ${name} on ${target.name}`, how, () => {
      const command = this.userCommandsFor(member).find((it) => it.name === name);
      if (!command) throw new NotPossible(`A member's menu has no command "${name}".`);
      this.enter(channel);
      return {
        member,
        channel,
        command: name,
        pressed: null,
        installs: installsOfCommand(this, member, command),
        data: userCommandData(command, target, channel),
      };
    });
  }

  press(member: Member, message: Message, labelOrCustomId: string, how: Delivery = {}): Interaction {
    return this.use(member, message, `pressed ${labelOrCustomId}`, how, () =>
      pressData(member, message, labelOrCustomId),
    );
  }

  choose(
    member: Member,
    message: Message,
    value: string | string[],
    how: Delivery & { customId?: string } = {},
  ): Interaction {
    return this.use(member, message, `chose ${String(value)}`, how, () => {
      const data = choiceData(member, message, [value].flat(), how.customId);
      if (data.component_type !== ComponentType.StringSelect)
        this.messages.picked(message, data.custom_id, data.values);
      return data;
    });
  }

  /** A press, or with `values` a choice, that is not checked against the message: a stale app's. */
  forge(
    member: Member,
    message: Message,
    customId: string,
    how: Delivery & { values?: string[] } = {},
  ): Interaction {
    return this.use(member, message, `forged ${customId}`, how, () => forgedData(customId, how.values));
  }

  dismiss(message: Message): void {
    this.messages.dismiss(message);
  }

  deleteMessage(message: Message): void {
    this.messages.delete(message);
  }

  // What people see

  /** Oldest first. A null member is a spectator. */
  visibleTo(member: Member | null, channel: Channel): Message[] {
    return member && isPrivateFrom(member, channel)
      ? []
      : this.messages.visibleTo(member?.id ?? null, channel);
  }

  /** Every version of every message that reached a member, in any of their guild's channels. */
  everSentTo(member: Member): Message[] {
    if (!this.history) throw new Error('Start the local Discord with `record: true`');
    return this.history.filter(
      (it) => it.channel.guild === member.guild && (it.onlyFor ?? member.id) === member.id,
    );
  }

  /** What Discord took, but its apps may show wrongly: an @unknown-user, or a menu that keeps an old choice. */
  get glitches(): string[] {
    return this.messages.glitches;
  }

  commandsFor(member: Member): CommandEntry[] {
    return this.commands.entries(member.locale).filter((it) => this.offers(member, it.command));
  }

  userCommandsFor(member: Member): Command[] {
    return this.commands.forUsers.filter((command) => this.offers(member, command));
  }

  get emoji(): ReadonlyMap<string, Emoji> {
    return this.applicationEmoji.byId;
  }

  // The connection

  /** The default code can be resumed from. While `unreachable`, reconnecting hangs until `restoreGateway`. */
  dropGateway({ code = 4000, unreachable = false } = {}, shard?: number): void {
    this.gateway.drop(code, unreachable, shard);
  }

  /** The connections stay open, but nothing comes over them, and no new one opens, until `restoreGateway` or `dropGateway`. */
  silenceGateway(): void {
    this.gateway.silence();
  }

  /** The open connections die without closing. New ones work. */
  killConnections(shard?: number): void {
    this.gateway.kill(shard);
  }

  /** The present sessions get no more interactions, resumed or not, though all else works. */
  deafenSessions(): void {
    this.gateway.deafen();
  }

  /** While it does, each login is greeted and then refused. */
  refuseLogins(refusing = true): void {
    this.gateway.refusingLogins = refusing;
  }

  /** Leaves so many of the day's logins, for so long. */
  leaveLogins(remaining: number, resetAfter: number): void {
    this.gateway.allowance = { remaining, resetsAt: this.clock.now() + resetAfter };
  }

  restoreGateway(): void {
    this.gateway.restore();
  }

  /** The next handshakes are refused, each with one of these HTTP statuses. */
  refuseHandshakes(...statuses: number[]): void {
    this.gateway.handshakeFaults.push(...statuses);
  }

  get logins(): number {
    return this.gateway.logins;
  }

  get unansweredHeartbeats(): number {
    return this.gateway.unansweredHeartbeats;
  }

  get connectedShards(): number[] {
    return this.gateway.connectedShards;
  }

  /** Requests that a fault holds back, and that the bot still waits for. */
  get stalledRequests(): number {
    return this.rest.stalled;
  }

  /** Interactions sent on a connection that is still open, which the bot has not yet tried to answer. */
  get awaitingAnswer(): number {
    return this.interactions.awaitingAnswer;
  }

  private offers(member: Member, command: Command): boolean {
    return isInstalled(installsOfCommand(this, member, command)) && mayUse(member, command);
  }

  /** A command reopens an archived thread. */
  private enter(channel: Channel): void {
    if (channel.thread?.locked) throw new NotPossible('The thread is locked.');
    if (channel.thread?.archived) this.updateThread(channel, { archived: false });
  }

  private use(
    member: Member,
    pressed: Message,
    what: string,
    how: Delivery,
    data: () => object,
  ): Interaction {
    const installs = installsOfPress(this, member, pressed);
    const act = { member, channel: pressed.channel, command: null, pressed, installs };
    return this.interactions.start(`${member.name} ${what}`, how, () => ({ data: data(), ...act }));
  }
}

/** Shaped like a real one: the application's id, then two random parts. */
function makeToken(): string {
  return [Buffer.from(APPLICATION.id), randomBytes(4), randomBytes(28)]
    .map((it) => it.toString('base64url'))
    .join('.');
}

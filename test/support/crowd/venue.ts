import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { PermissionFlagsBits as Permission } from 'discord.js';
import { systemClock } from '../../../src/lib/clock.js';
import { range } from '../../../src/lib/lists.js';
import { seededRandom, type Random } from '../../../src/lib/random.js';
import { LocalDiscord } from '../../../src/local-discord/local-discord.js';
import type { Channel } from '../../../src/local-discord/model.js';
import type { ChildOptions } from '../child-bot.js';
import type { PlaceKind } from '../places.js';
import { Party, type Habits } from './party.js';

/** A busy server's size. Tables are in the first few channels. */
const SERVER = { channels: 50, roles: 30, tables: 10 };
const POLL = 10;

/** A local Discord in real time, the parties in its channels, and a folder for a bot that runs as a child. */
export class Venue {
  readonly parties: Party[] = [];
  readonly random: Random;
  readonly folder = mkdtempSync(join(tmpdir(), 'snarkas-bench-'));
  readonly database = join(this.folder, 'snarkas.db');
  private readonly byChannel = new Map<Channel, Party>();
  private free: Channel[] = [];

  static async open({ seed, rateLimits }: { seed: number; rateLimits: boolean }): Promise<Venue> {
    return new Venue(await LocalDiscord.start({ clock: systemClock, rateLimits }), seed);
  }

  private constructor(
    readonly discord: LocalDiscord,
    seed: number,
  ) {
    this.random = seededRandom(seed);
    discord.on('message', (message, change) => {
      if (change === 'created' || change === 'edited')
        this.byChannel.get(message.channel)?.see(message, change);
    });
  }

  /** How to start a bot on this Discord. */
  get child(): ChildOptions {
    const { token, apiUrl } = this.discord;
    return {
      cwd: this.folder,
      env: { DISCORD_TOKEN: token, DISCORD_API_URL: apiUrl, DATABASE_PATH: this.database },
    };
  }

  /** Returns its channels. */
  addServer(): Channel[] {
    const server = this.discord.addGuild();
    for (const role of range(SERVER.roles)) this.discord.addRole(server, `Role ${role}`);
    return range(SERVER.channels).map((channel) => this.discord.addChannel(server, `channel-${channel}`));
  }

  addChannel(): Channel {
    if (this.free.length === 0) this.free = this.addServer().slice(0, SERVER.tables);
    return this.free.shift() as Channel;
  }

  /** Without the bot only its host has the commands, and a server keeps a third player from using them in public. */
  addParty(habits: Habits, place: PlaceKind = 'server'): Party {
    const party = new Party(this.discord, this.channelIn(place, habits.people), habits, this.random);
    const third = party.members[2];
    if (place !== 'server') this.discord.install(party.host);
    if (place === 'strange-server' && third) third.permissions &= ~Permission.UseExternalApps;
    this.byChannel.set(party.channel, party);
    this.parties.push(party);
    return party;
  }

  rest(): void {
    for (const party of this.parties) party.rest();
  }

  async close(): Promise<void> {
    this.rest();
    await this.discord.close();
    rmSync(this.folder, { recursive: true, force: true });
  }

  private channelIn(place: PlaceKind, people: number): Channel {
    const { discord } = this;
    if (place === 'server') return this.addChannel();
    if (place === 'strange-server') return discord.addChannel(discord.addStrangeGuild());
    return discord.addConversation(people > 2 ? 'group' : people > 1 ? 'direct' : 'bot');
  }
}

/** False if it still doesn't hold after `ms`. */
export async function eventually(holds: () => unknown, ms: number): Promise<boolean> {
  const end = Date.now() + ms;
  while (!holds()) {
    if (Date.now() > end) return false;
    await sleep(POLL);
  }
  return true;
}

/** The errors among a child's JSON log lines. */
export function loggedErrors(output: string): string[] {
  return output.split('\n').filter((line) => /"level":("error"|"fatal"|[56]0)/.test(line));
}

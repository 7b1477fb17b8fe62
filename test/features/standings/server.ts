import { PermissionFlagsBits } from 'discord.js';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { Standings } from '../../../src/features/standings/sql/standings.js';
import { SECOND } from '../../../src/lib/clock.js';
import { menusOf, textOf } from '../../../src/local-discord/message-parts.js';
import type { Channel, Guild, Member, Message } from '../../../src/local-discord/model.js';
import { concede } from '../../support/controls.js';
import { expectNoNewFault } from '../../support/open-world.js';
import { SnapGame } from '../../support/snap.js';
import { SnarkasGame } from '../../support/snarkas.js';
import { World } from '../../support/world.js';
import { savePastGame } from './past-games.js';

export const HOSTILE_NAMES = [
  '@everyone <@1> <@&2>',
  '# **a** `b` ||c|| [d](http://e)',
  '\u202eשלום\n# forged',
  '👨‍👩‍👧‍👦'.repeat(32),
  "x'); DROP TABLE gems; --",
  '\u200b',
];

/** Runs one bot for a file's tests, and returns the way to a fresh server on it. */
export function sharedBot(): () => Promise<Server> {
  let world: World;
  beforeAll(async () => {
    world = await World.start();
  });
  afterEach(() => expectNoNewFault(world));
  afterAll(() => world.close());
  return async () => {
    const server = new Server(world);
    await world.settle();
    return server;
  };
}

/** One server with four members, of whom Ana may manage it. */
export class Server {
  readonly guild: Guild;
  readonly channel: Channel;
  readonly ana: Member;
  readonly ben: Member;
  readonly cy: Member;
  readonly di: Member;

  constructor(readonly world: World) {
    this.guild = world.discord.addGuild();
    this.channel = world.discord.addChannel(this.guild);
    this.ana = world.discord.addMember(this.guild, 'Ana', { permissions: PermissionFlagsBits.ManageGuild });
    [this.ben, this.cy, this.di] = [this.member('Ben'), this.member('Cy'), this.member('Di')];
  }

  member(name: string, id?: string): Member {
    return this.world.discord.addMember(this.guild, name, { id });
  }

  async run(member: Member, line: string): Promise<Message> {
    return (await this.world.run(member, line, this.channel)).message;
  }

  concede(member: Member, line: string): Promise<Message> {
    return concede(this.world, member, line, this.channel);
  }

  /** The answer's text without its bold marks. */
  async read(member: Member, line: string): Promise<string> {
    return plain(await this.run(member, line));
  }

  /** Chooses in the menu whose `custom_id` starts so. */
  async choose(member: Member, message: Message, menuId: string, value: string | string[]): Promise<void> {
    const customId = menusOf(message).find((menu) => menu.custom_id.startsWith(menuId))?.custom_id;
    expect(customId).toBeDefined();
    const choice = await this.world.settled(this.world.discord.choose(member, message, value, { customId }));
    expect(choice.state).toBe('answered');
  }

  /** The text of the answer to a press or choice that no message offers. */
  async forge(member: Member, message: Message, customId: string, values?: string[]): Promise<string> {
    const forged = this.world.discord.forge(member, message, customId, { values });
    return plain((await this.world.settled(forged)).message);
  }

  /** Stores a game as `[member, gems, Snap time]`, the winner first. */
  past(players: [Member, number, number?][], { kind = 'snarkas', ago = 0 } = {}): void {
    this.world.clock.advance(1);
    savePastGame(this.world.store, {
      guildId: this.guild.id,
      channelId: this.channel.id,
      at: this.world.clock.now() - ago,
      kind,
      players: players.map(([{ id, name }, gems, ms]) => ({ id, name, gems: [gems], ms })),
    });
  }

  profile({ id }: Member) {
    return new Standings(this.world.store).profile(this.guild.id, id, this.world.clock.now());
  }

  snarkas(people: Member[], options = ''): Promise<SnarkasGame> {
    return SnarkasGame.start(this.world, people, options, this.channel);
  }

  /** Slapjack, which has the most races and no ties. */
  snap(people: Member[], options = ''): Promise<SnapGame> {
    return SnapGame.start(this.world, people, `variant:slapjack deck:short ${options}`, this.channel);
  }

  /** Lets one of a game's people win its next race. */
  async winRace(game: SnapGame, member: Member, ms = 400): Promise<void> {
    await game.toMatch();
    game.pressAfter(ms, game.people.indexOf(member), 'SNAP!');
    await this.world.advance(ms + SECOND);
  }

  /** The text of the newest game's last message. */
  ending(): string {
    return plain(this.world.withButton(null, 'Rematch', this.channel)!);
  }
}

export function plain(message: Message): string {
  return textOf(message).replaceAll('**', '').replaceAll('\u00a0', ' ');
}

/** A leaderboard's rows. */
export function rowsOf(board: string): string[] {
  return board.match(/(?<=^|^-# )(🥇|🥈|🥉|`#).*/gmu) ?? [];
}

/** Fails if one of HOSTILE_NAMES acts as anything but text. */
export function expectHarmless(message: Message): void {
  expect(message.pinged).toEqual([]);
  expect(textOf(message)).not.toMatch(/@everyone|(?<!\\)<@|\u202e|^# forged|\*\*a\*\*|\|\||[^\\]\]\(/m);
}

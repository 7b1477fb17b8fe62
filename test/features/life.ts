import { PermissionFlagsBits as Permission } from 'discord.js';
import { StoredHonours } from '../../src/features/honours/sql.js';
import { BOARD_FIGURES } from '../../src/features/standings/rules/board.js';
import { DAY, MINUTE, SECOND } from '../../src/lib/clock.js';
import { at } from '../../src/lib/lists.js';
import { seededRandom, shuffled, type Random } from '../../src/lib/random.js';
import { optionsOf } from '../../src/local-discord/message-parts.js';
import type { Channel, Member } from '../../src/local-discord/model.js';
import { findGames } from '../../src/store/games/game-rows.js';
import { concede } from '../support/controls.js';
import { Solver } from '../support/puzzles.js';
import { SnapGame } from '../support/snap.js';
import { SnarkasGame } from '../support/snarkas.js';
import { Cup } from '../support/tournament.js';
import type { World } from '../support/world.js';

const NAMES = ['Anastasia', 'Benedikt', 'Cyprian', 'Dorothea', 'Evangelos'];

/** A club's seeded history, made through the bot. A feature that stores something needs a deed here. */
export class Life {
  readonly people: Member[];
  readonly manager: Member;
  private readonly random: Random;

  constructor(
    readonly world: World,
    seed: number,
  ) {
    const { discord, guild } = world;
    this.random = seededRandom(seed);
    this.people = world.people(...NAMES);
    this.manager = discord.addMember(guild, 'Mo', {
      permissions: Permission.ManageGuild | Permission.ModerateMembers,
    });
    guild.owner = this.manager;
    guild.botPermissions |= Permission.ManageRoles;
  }

  /** Does every deed, some of them several times, in a random order, and leaves some games open. */
  async live(): Promise<void> {
    const { world } = this;
    const often = [
      this.playHigher,
      this.playHigher,
      this.writeNote,
      this.choosePreference,
      this.moderate,
      this.letDaysPass,
    ];
    const once = [
      this.playDailyDeal,
      this.duel,
      this.tryPuzzles,
      this.missWins,
      this.concedeSnarkas,
      this.raceAtSnap,
      this.holdTournament,
      this.startSeason,
      this.offerHonours,
      this.keepRitual,
      this.enterBox,
      this.visitAndForget,
    ];
    world.discord.removeBot(world.guild);
    for (const member of this.people) world.discord.install(member);
    await this.writeNote();
    await world.advance(SECOND);
    world.discord.addBot(world.guild);
    await world.settle();
    await this.playHigher();
    for (const deed of shuffled([...once, ...often, ...often], this.random)) await deed.call(this);
    await this.letDaysPass();
    await this.playDailyDeal(3);
    await this.duel(3);
    const [guest] = world.people('Gwendolyn');
    await this.send(guest, '/daily', 'daily');
    await this.send(guest, '/play', 'notify');
    await this.send(guest, '/forget-me', 'forget:yes');
    const slow = await SnarkasGame.start(world, this.some(2), 'turn_hours:72 menu:plain', this.newChannel());
    await slow.playUntil(() => slow.plays.length >= 3 && slow.record.pick);
    await this.callSubscribers();
    await Cup.signUp(world, this.some(3));
    // Somebody who was erased, with a role that has since been moved above the bot's.
    const { id: roleId } = world.discord.addRole(world.guild, 'Out of reach', { position: 100 });
    new StoredHonours(world.store).setUnsure(world.guild.id, { userId: '700000000000000009', roleId });
    world.store.changed(world.guild.id);
    await world.advance(MINUTE);
  }

  /** What each person is shown of the club's figures and choices. */
  async screens(people = this.people): Promise<string[]> {
    const boards = BOARD_FIGURES.flatMap((by) =>
      ['all-seasons', 'week'].map((period) => `/leaderboard by:${by} period:${period}`),
    );
    const asked = [
      ...people.flatMap((member) =>
        ['/gems', '/preferences', '/daily', '/puzzle'].map((line) => [member, line] as const),
      ),
      ...[...boards, '/settings', '/replay', '/moderate'].map((line) => [this.manager, line] as const),
    ];
    const answers = asked.map(([member, line]) => this.world.discord.run(member, this.world.channel, line));
    await this.world.settle();
    return answers.map(({ message }) => JSON.stringify(message.components));
  }

  private some(count: number): Member[] {
    return shuffled(this.people, this.random).slice(0, count);
  }

  private pick<T>(items: readonly T[]): T {
    return at(items, this.random.int(items.length));
  }

  private newChannel(): Channel {
    return this.world.discord.addChannel(this.world.guild);
  }

  /** Presses a private page's control by its id, whatever the reader's language. */
  private async send(member: Member, line: string, customId: string, values?: string[]): Promise<void> {
    const { message } = await this.world.run(member, line);
    await this.world.settled(this.world.discord.forge(member, message, customId, { values }));
  }

  private async visitAndForget(): Promise<void> {
    const [guest] = this.world.people('Ferdinand');
    await this.playHigher([...this.some(1), guest]);
    await this.send(guest, '/forget-me', 'forget:yes');
  }

  private async playHigher(people = this.some(2 + this.random.int(2))): Promise<void> {
    const channel = this.newChannel();
    const opened = await this.world.startGame(people, `/higher start thread:false`, channel);
    await new SnarkasGame(this.world, opened.id, people, channel).playUntil(undefined, (values) =>
      this.pick(values),
    );
  }

  private async concedeSnarkas(): Promise<void> {
    const game = await SnarkasGame.start(this.world, this.some(2), '', this.newChannel());
    await game.playUntil(
      () => game.plays.length === 12,
      (values) => this.pick(values),
    );
    await concede(this.world, game.people[1]!, '/snarkas leave', game.channel);
    await concede(this.world, game.people[0]!, '/snarkas stop', game.channel);
  }

  private async raceAtSnap(): Promise<void> {
    const channel = this.newChannel();
    const game = await SnapGame.start(this.world, this.some(2), 'variant:slapjack deck:short', channel);
    for (const seat of [0, 1, 0, 1]) {
      await game.toMatch();
      game.pressAfter(300 + this.random.int(300), seat, 'SNAP!');
      await this.world.advance(2 * SECOND);
    }
    await concede(this.world, game.people[0]!, '/snap leave', channel);
  }

  private async playDailyDeal(plays = Infinity): Promise<void> {
    for (const member of this.some(2)) {
      const { message } = await this.world.run(member, '/daily');
      await this.world.press(member, 'Play', message);
      for (let made = 0; made < plays && optionsOf(message).length > 0; made++)
        await this.world.choose(member, message, this.pick(optionsOf(message)).value);
      if (plays === Infinity) await this.world.press(member, 'Review', message);
    }
  }

  private async duel(plays = Infinity): Promise<void> {
    const pair = this.some(2);
    const { message: card } = await this.world.run(pair[0]!, `/snarkas duel opponent:${pair[1]!.id}`);
    for (const member of pair) {
      const { message } = await this.world.press(member, 'Play', card);
      for (let made = 0; made < plays && optionsOf(message).length > 0; made++)
        await this.world.choose(member, message, this.pick(optionsOf(message)).value);
    }
    await this.world.advance(10 * SECOND);
  }

  private async tryPuzzles(): Promise<void> {
    for (const member of this.some(2)) {
      const solver = await Solver.open(this.world, member);
      await solver.solveSome(1);
      await solver.choose(solver.plays[0]!.card);
    }
  }

  private async missWins(): Promise<void> {
    const game = await SnarkasGame.start(this.world, this.some(2), 'goal:50', this.newChannel());
    await game.skip(undefined, (plays) => plays.at(-1)!);
  }

  private async holdTournament(): Promise<void> {
    await (await Cup.start(this.world, this.some(4), 'game:higher rounds:1 starts_in_hours:2')).hurry();
  }

  private async callSubscribers(): Promise<void> {
    const { world } = this;
    const channel = this.newChannel();
    for (const member of this.people)
      await world.settled(
        world.discord.press(member, (await world.run(member, '/play', channel)).message, 'notify'),
      );
    await world.run(this.manager, '/higher start thread:false', channel);
  }

  private async writeNote(): Promise<void> {
    const member = this.pick(this.people);
    await this.world.run(member, `/note text:${member.name}${this.pick(['', '!'])}`);
  }

  private choosePreference(): Promise<void> {
    return this.send(
      this.pick(this.people),
      '/preferences',
      `preference:${this.pick(['cardsAsWords', 'pingAtOnce'])}`,
      ['true'],
    );
  }

  private startSeason(): Promise<void> {
    return this.send(this.manager, '/settings', 'settings-season:2');
  }

  private async enterBox(): Promise<void> {
    await this.send(this.manager, '/settings', 'equipment-set:snarkas:7:copies', ['2']);
    await this.send(this.manager, '/settings', 'equipment-set:snarkas:Z:gems', ['3']);
  }

  private async offerHonours(): Promise<void> {
    const { discord, guild, channel } = this.world;
    await this.send(this.manager, '/settings', 'honours-channel', [channel.id]);
    for (const honour of [1, 'champion'])
      await this.send(this.manager, '/settings', `honours-role:${honour}`, [
        discord.addRole(guild, `For ${honour}`).id,
      ]);
  }

  private async keepRitual(): Promise<void> {
    await this.world.run(this.manager, '/settings time_zone:Kolkata');
    await this.send(this.manager, '/settings', 'daily-card-hour', ['0']);
    await this.send(this.manager, '/settings', 'daily-card-channel', [this.world.channel.id]);
    for (const member of this.people) await this.send(member, '/daily', 'daily-remind');
  }

  private async moderate(): Promise<void> {
    const { id } = this.pick(this.people);
    const game = this.pick(findGames(this.world.store.sql, 'ended_at IS NOT NULL ORDER BY id'));
    const acts = [
      `moderate-void:${id}:${game.id}:yes`,
      `moderate:${id}:hide`,
      `moderate:${id}:bar`,
      `moderate:${id}:bar:undo`,
    ];
    for (const act of acts) await this.send(this.manager, '/moderate', act);
    if (this.random.int(2)) await this.send(this.manager, '/moderate', `moderate:${id}:hide:undo`);
  }

  private async letDaysPass(): Promise<void> {
    await this.world.advance(10 * SECOND);
    await this.world.restart(DAY + this.random.int(3 * DAY));
  }
}

import { SECOND } from '../../../src/lib/clock.js';
import { range } from '../../../src/lib/lists.js';
import { shuffled } from '../../../src/lib/random.js';
import type { OptionValue } from '../../../src/local-discord/command-input.js';
import type { Interaction } from '../../../src/local-discord/interaction.js';
import { menusOf, optionsOf } from '../../../src/local-discord/message-parts.js';
import type { Channel, Member, Message } from '../../../src/local-discord/model.js';
import { idFor, usableIdsOn } from '../controls.js';
import type { World } from '../world.js';
import type { Crowd, Press } from './crowd.js';
import { underWay } from './overlaps.js';

const LISTS = [
  '/play',
  '/leaderboard',
  '/gems',
  '/daily',
  '/replay',
  '/games',
  '/moderate',
  '/tournament status',
];

/** What takes too many presses in the right order to come about by chance. Those that return a press leave it to be made. */
export class Walks {
  private readonly world: World;

  constructor(private readonly crowd: Crowd) {
    this.world = crowd.world;
  }

  toForgetMe(member: Member): Promise<Press | undefined> {
    return this.walk(member, '/forget-me', {}, [/^forget:yes/]);
  }

  async toForgetMeEverywhere(member: Member): Promise<Press | undefined> {
    const question = await this.crowd.ask(member, '/forget-me');
    if (!question) return undefined;
    await this.world.advance(2 * SECOND);
    await this.step(member, question, /^forget-everywhere/);
    return this.pressOn(member, question, /^forget-everywhere:yes/);
  }

  toErase(member: Member): Promise<Press | undefined> {
    return this.walk(this.crowd.owner, '/moderate', { member }, [/^moderate-erase/, /^moderate-erase.*yes$/]);
  }

  /** To voiding or restoring one of a member's games, or all against one opponent. */
  toVoid(member: Member, all: boolean, moderator = this.crowd.owner): Promise<Press | undefined> {
    const older = range(this.crowd.random.int(3)).map(
      (page) => new RegExp(`^moderate-games:.*:${page + 1}$`),
    );
    const steps = all
      ? [/^moderate-opponents/, /^moderate-all/, /^moderate-all/]
      : [...older, /^moderate-void/, /^moderate-void/];
    return this.walk(moderator, '/moderate', { member }, [/^moderate-games/, ...steps]);
  }

  /** To lifting a bar if there is one, or else all would soon be barred. */
  toSanction(member: Member, moderator: Member): Promise<Press | undefined> {
    const steps = this.crowd.random.int(4) ? [/:(hide|bar):undo$|:hide$/] : [/:bar(:undo)?$/];
    return this.walk(moderator, '/moderate', { member }, steps);
  }

  toNewSeason(): Promise<Press | undefined> {
    return this.walk(this.crowd.owner, '/settings', {}, [
      /^settings:board/,
      /^settings-season/,
      /^settings-season:/,
    ]);
  }

  /** Has the week's leaders announced, and a prize role given to the first of them or to champions. */
  async offerHonours(): Promise<void> {
    const { world, crowd } = this;
    await this.chooseSettings({
      'honours-channel': crowd.channel.id,
      [`honours-role:${crowd.pick([1, 'champion'])}`]: world.discord.addRole(crowd.guild, 'Prize').id,
    });
  }

  /** Gives a few cards other gems, or now and then goes back to the usual box. */
  async changeBox(): Promise<void> {
    const { crowd } = this;
    const message = await crowd.ask(crowd.owner, '/settings');
    if (!message) return;
    const oneCard = [/^equipment:/, /^equipment-set:.*:copies$/, /^equipment-set:.*:gems$/];
    const steps = crowd.random.int(5) ? range(3).flatMap(() => oneCard) : [/^equipment-usual/, /:yes$/];
    for (const step of [/^settings:snarkas/, /^equipment:/, ...steps])
      await this.step(crowd.owner, message, step);
  }

  /** From midnight, so that today's is due. */
  offerDailyCard(): Promise<void> {
    return this.chooseSettings({ 'daily-card-hour': '0', 'daily-card-channel': this.crowd.channel.id });
  }

  /** Somebody opens every page that lists other people. It waits for the answers, and for no long job. */
  lookAround(): Promise<unknown> {
    const { crowd } = this;
    return Promise.all(LISTS.map((line) => crowd.run(crowd.owner, crowd.channel, line).done));
  }

  /** Returns the id that the game has, if it came about. */
  async startGame(host: Member, channel: Channel, line?: string): Promise<string> {
    const { world, crowd } = this;
    const { id } = await world.settled(
      crowd.run(host, channel, line ?? `/${crowd.pick(['snarkas', 'snap'])} start`),
    );
    await this.pressNewest('join', channel, shuffled(crowd.people, crowd.random).slice(0, 2));
    await this.pressNewest('start', channel, [host]);
    return id;
  }

  async playDaily(member: Member, plays: number): Promise<void> {
    const message = await this.crowd.ask(member, '/daily');
    if (!message) return;
    await this.step(member, message, /^daily$/);
    while (plays-- > 0 && (await this.step(member, message, /^daily-play/)));
  }

  /** That duel, or else the newest. */
  async playDuel(member: Member, plays: number, id?: string): Promise<void> {
    const press = await this.pressAndWait(id ? `duel:${id}` : 'duel', member);
    const hand = press && this.world.screenAfter(member, press);
    while (hand && plays-- > 0 && (await this.step(member, hand, /^duel-play/)));
  }

  /** Sees to it that a tournament is in mid-round, unless the settings or too many bars prevent that. */
  async startRound(): Promise<void> {
    const { world, crowd } = this;
    const isOn = (): boolean => underWay(world.store).includes('round');
    if (isOn() || !crowd.guild.hasBot) return;
    const game = crowd.pick(['snarkas', 'snarkas', 'snap']);
    await world.settled(crowd.run(crowd.owner, crowd.channel, '/tournament start', { game }));
    for (const member of shuffled(crowd.people, crowd.random).slice(0, 5))
      await this.pressNewest('cup-join', crowd.channel, [member]);
    await world.settle();
    await this.pressNewest('cup-start', crowd.channel, [crowd.owner]);
    await world.advance(11 * SECOND, isOn);
  }

  async getReady(): Promise<void> {
    const { world, crowd } = this;
    for (const channel of crowd.guild.channels.values())
      await this.pressNewest('cup-ready', channel, crowd.people);
    await world.advance(2 * SECOND);
  }

  /** Has a pair play a little. Then somebody may leave or stop, and the other after them. */
  async playMatch(): Promise<void> {
    const { world, crowd } = this;
    await this.getReady();
    const matches = world.store.games.awake().filter(({ origin }) => origin?.type === 'tournament');
    if (matches.length === 0) return;
    const { channelId, kind, seats } = crowd.pick(matches);
    const channel = crowd.guild.channels.get(channelId);
    const pair = crowd.people.filter(({ id }) => seats.some((it) => 'userId' in it && it.userId === id));
    if (!channel) return;
    for (let plays = crowd.pick([0, 3, 14]); plays > 0; plays--) {
      await this.playHands(channel);
      await world.advance(2 * SECOND);
    }
    for (const member of shuffled(pair, crowd.random).slice(crowd.random.int(3))) {
      const line = crowd.pick([`/${kind} leave`, `/${kind} leave`, `/${kind} stop`, '/tournament leave']);
      const asked = await world.settled(crowd.run(member, channel, line));
      if (asked.state === 'answered' && asked.message.onlyFor) await this.step(member, asked.message, /./);
    }
  }

  async playHands(channel: Channel): Promise<void> {
    const { world, crowd } = this;
    for (const member of crowd.people) {
      const message = world.handInTurn(member, channel);
      const customId = message && idFor(message, 'play');
      if (customId)
        await crowd.press({ member, message, customId, values: [crowd.pick(optionsOf(message)).value] });
    }
  }

  async pressNewest(handler: string, channel: Channel, pressers: readonly Member[]): Promise<void> {
    const message = this.world.sees(null, channel).findLast((it) => idFor(it, handler));
    const customId = message && idFor(message, handler);
    if (customId) for (const member of pressers) await this.crowd.press({ member, message, customId });
  }

  /** Presses the newest such control in the main channel, if there is one. Returns the press if it was answered. */
  async pressAndWait(handler: string, member: Member): Promise<Interaction | undefined> {
    const { world, crowd } = this;
    const message = world.sees(null, crowd.channel).findLast((it) => idFor(it, handler));
    const customId = message && idFor(message, handler);
    const sent = customId ? await world.settled(await crowd.press({ member, message, customId })) : undefined;
    return sent?.state === 'answered' ? sent : undefined;
  }

  /** Whether the last step was there to be taken. */
  async follow(member: Member, line: string, steps: readonly RegExp[]): Promise<boolean> {
    const press = await this.walk(member, line, {}, steps);
    if (press) await this.world.settled(await this.crowd.press(press));
    return press !== undefined;
  }

  async step(member: Member, message: Message, control: RegExp): Promise<boolean> {
    const press = this.pressOn(member, message, control);
    if (press) await this.world.settled(await this.crowd.press(press));
    return press !== undefined;
  }

  /** By `custom_id`. */
  private async chooseSettings(choices: Record<string, string>): Promise<void> {
    const { world, crowd } = this;
    // Without the bot they aren't offered.
    const message = crowd.guild.hasBot && (await crowd.ask(crowd.owner, '/settings'));
    if (!message) return;
    for (const [customId, value] of Object.entries(choices))
      await world.settled(
        await crowd.press({ member: crowd.owner, message, customId, values: [value], stale: true }),
      );
  }

  /** Follows a command's private pages, past any step that isn't offered, up to the last step. */
  private async walk(
    member: Member,
    line: string,
    options: Record<string, OptionValue>,
    steps: readonly RegExp[],
  ): Promise<Press | undefined> {
    const message = await this.crowd.ask(member, line, options);
    if (!message) return undefined;
    for (const step of steps.slice(0, -1)) await this.step(member, message, step);
    return this.pressOn(member, message, steps.at(-1));
  }

  private pressOn(member: Member, message: Message, control?: RegExp): Press | undefined {
    const customId = usableIdsOn(message).find((id) => control?.test(id));
    if (!customId) return undefined;
    const menu = menusOf(message).find((it) => it.custom_id === customId);
    const values = menu?.type === 3 ? [this.crowd.pick(menu.options).value] : undefined;
    return { member, message, customId, values };
  }
}

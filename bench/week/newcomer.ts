// What a member does while they look. It goes by the screen alone, and is the same for every build.
import { DAY, MINUTE } from '../../src/lib/clock.js';
import { at } from '../../src/lib/lists.js';
import { fraction, type Random } from '../../src/lib/random.js';
import { buttonsOf, menusOf, optionsOf, textOf } from '../../src/local-discord/message-parts.js';
import type { Member, Message } from '../../src/local-discord/model.js';
import type { World } from '../../test/support/world.js';
import { FRIENDS } from './looks.js';

/** Two screenfuls of a phone. */
const MESSAGES_IN_VIEW = 8;
/** The first three are for each look, the fourth for each member, and the last for each play. */
const CHANCE = {
  chats: 1 / 4,
  wantsGame: 1 / 2,
  prefersDuel: 1 / 2,
  wantsPings: 2 / 3,
  takesFirstPlay: 2 / 3,
};
const PING_BUTTONS = ['My hand', 'Join', 'Accept', 'Start', 'Rematch', 'Play'];
const TRIES_START_EVERY = 2 * MINUTE;

type Deed = () => unknown;

interface Look {
  readonly since: number;
  /** When they last did each thing, so that they don't keep pressing what leads nowhere. */
  readonly tried: Map<string, number>;
  wantsChat: boolean;
  wantsGame: boolean;
  /** To a slow game, where both are offered. */
  readonly prefersDuel: boolean;
  satDown: boolean;
}

export class Newcomer {
  readonly unreadPings: Message[] = [];
  private look: Look = {
    since: 0,
    tried: new Map(),
    wantsChat: false,
    wantsGame: false,
    prefersDuel: false,
    satDown: false,
  };
  private wantsPings: boolean;
  private playedAt = -Infinity;
  /** They once sat at a table for nothing, so they take a slow game or a duel where one is offered. */
  private waitedInVain = false;

  /** `command` is what they type when they want a game and no button offers one. */
  constructor(
    private readonly world: World,
    readonly member: Member,
    private readonly random: Random,
    private readonly command?: string,
  ) {
    this.wantsPings = this.happens(CHANCE.wantsPings);
  }

  lookIn(): void {
    if (this.look.satDown && this.playedAt < this.look.since) this.waitedInVain = true;
    this.look = {
      since: this.now,
      tried: new Map(),
      wantsChat: this.happens(CHANCE.chats),
      wantsGame: this.happens(CHANCE.wantsGame),
      prefersDuel: this.happens(CHANCE.prefersDuel),
      satDown: false,
    };
  }

  /** Does the most pressing thing, and tells whether there was any. */
  act(): boolean {
    const screen = this.screen();
    this.look.satDown ||= screen.some((it) => isLobby(it) && names(it, this.member.name));
    const deed =
      this.play(screen) ??
      this.followPing() ??
      this.fetchHand(screen) ??
      this.playDuel(screen) ??
      this.askForPings(screen) ??
      this.useLobby(screen) ??
      this.openTable(screen) ??
      this.chat();
    deed?.();
    return deed !== undefined;
  }

  private get now(): number {
    return this.world.clock.now();
  }

  /** Newest first. A phone has dropped the private messages of earlier looks. */
  private screen(): Message[] {
    const isFresh = ({ createdAt }: Message): boolean => createdAt >= this.look.since;
    return this.world
      .sees(this.member)
      .filter((it) => !it.onlyFor || isFresh(it))
      .reverse()
      .filter((it, age) => age < MESSAGES_IN_VIEW || it.onlyFor);
  }

  private play(screen: Message[]): Deed | undefined {
    const hand = screen.find(
      (it) => it.onlyFor && textOf(it).includes('Your turn') && menusOf(it).some((menu) => !menu.disabled),
    );
    return (
      hand &&
      this.once(`play ${hand.id} ${hand.changedAt}`, () => {
        const plays = optionsOf(hand);
        const index = this.happens(CHANCE.takesFirstPlay) ? 0 : this.random.int(plays.length);
        this.world.discord.choose(this.member, hand, at(plays, index).value);
        this.playedAt = this.now;
      })
    );
  }

  private followPing(): Deed | undefined {
    for (let ping; (ping = this.unreadPings.shift());) {
      const deed = ping.deleted ? undefined : this.press([ping], PING_BUTTONS);
      if (deed) return deed;
    }
    return undefined;
  }

  private fetchHand(screen: Message[]): Deed | undefined {
    const awaitsMe = new RegExp(`${this.member.name}\\W* to play`);
    const table = screen.find((it) => !it.onlyFor && awaitsMe.test(textOf(it)));
    return table && this.press([table], ['My hand'], MINUTE);
  }

  private playDuel(screen: Message[]): Deed | undefined {
    const awaitsMe = new RegExp(`\\*${this.member.name}\\W* has (yet to play|begun)`);
    return this.press(
      screen.filter((it) => awaitsMe.test(textOf(it))),
      ['Play'],
    );
  }

  /** With whoever a button is for, or else with any friend. */
  private openDuel(screen: Message[]): Deed | undefined {
    const { world, member } = this;
    const menu = screen.find((it) =>
      menusOf(it).some(({ placeholder }) => placeholder === 'Choose your opponent'),
    );
    if (!menu) return this.press(screen, ['Duel instead', 'Duel a friend']);
    const friends = [...world.guild.members.values()].filter(
      (it) => it !== member && FRIENDS.some(({ name }) => name === it.name),
    );
    return this.once('opponent', () =>
      world.discord.choose(member, menu, at(friends, this.random.int(friends.length)).id),
    );
  }

  private askForPings(screen: Message[]): Deed | undefined {
    const press = this.wantsPings ? this.press(screen, ['Notify me']) : undefined;
    if (press) this.wantsPings = false;
    return press;
  }

  /** They join any lobby, and start it once they have company. */
  private useLobby(screen: Message[]): Deed | undefined {
    const lobbies = screen.filter(isLobby);
    const own = lobbies.filter((it) => names(it, this.member.name));
    const others = lobbies.filter((it) => !own.includes(it));
    const ready = own.filter((it) => FRIENDS.filter(({ name }) => names(it, name)).length > 1);
    return this.press(others, ['Join']) ?? this.press(ready, ['Start'], TRIES_START_EVERY);
  }

  private openTable(screen: Message[]): Deed | undefined {
    const { look, command, waitedInVain, world, member } = this;
    const hasGame = look.satDown || this.now - this.playedAt < DAY || screen.some(isLobby);
    if (!look.wantsGame || hasGame) return undefined;
    const duel = waitedInVain && look.prefersDuel ? this.openDuel(screen) : undefined;
    if (duel) return duel;
    const page = screen.find((it) => offers(it, 'With friends'));
    const slow =
      page && waitedInVain && optionsOf(page).find((it) => it.label === 'Slow game' && !it.default);
    if (slow) return this.once('slow', () => world.discord.choose(member, page, slow.value));
    return (
      this.press(screen, ['With friends']) ??
      this.press(screen, [
        ...(waitedInVain ? ['Play over days'] : []),
        "I'm here now",
        'Rematch',
        'Return duel',
        'Open a table',
        'Snarkas',
      ]) ??
      (command === undefined
        ? undefined
        : this.once('command', () => world.discord.run(member, world.channel, command)))
    );
  }

  private chat(): Deed | undefined {
    const { world, member, look } = this;
    if (!look.wantsChat) return undefined;
    look.wantsChat = false;
    return () => world.discord.chat(member, world.channel, 'How is everybody?');
  }

  /** On the first message that has one of these buttons, the first of them. */
  private press(messages: Message[], labels: string[], againAfter = Infinity): Deed | undefined {
    for (const message of messages) {
      const label = labels.find((it) => offers(message, it));
      const deed =
        label &&
        this.once(
          `${label} ${message.id}`,
          () => this.world.discord.press(this.member, message, label),
          againAfter,
        );
      if (deed) return deed;
    }
    return undefined;
  }

  private once(what: string, deed: Deed, againAfter = Infinity): Deed | undefined {
    const { tried } = this.look;
    const last = tried.get(what);
    if (last !== undefined && this.now - last < againAfter) return undefined;
    return () => {
      tried.set(what, this.now);
      deed();
    };
  }

  private happens(chance: number): boolean {
    return fraction(this.random) < chance;
  }
}

function offers(message: Message, label: string): boolean {
  return buttonsOf(message).some((it) => it.label === label && !it.disabled);
}

function isLobby(message: Message): boolean {
  return offers(message, 'Join') && offers(message, 'Leave');
}

function names(message: Message, name: string): boolean {
  return textOf(message).includes(`**${name}**`);
}

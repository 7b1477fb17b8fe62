import { EventEmitter } from 'node:events';
import { at } from '../../../src/lib/lists.js';
import type { Random } from '../../../src/lib/random.js';
import type { Interaction, Outcome } from '../../../src/local-discord/interaction.js';
import type { LocalDiscord } from '../../../src/local-discord/local-discord.js';
import { buttonsOf } from '../../../src/local-discord/message-parts.js';
import type { Channel, Member, Message } from '../../../src/local-discord/model.js';
import { callFor } from '../snap.js';
import { pastThinking } from '../thinking.js';
import { readScreen, type Screen } from './screen.js';

const NAMES = ['Ana', 'Ben', 'Cy', 'Dee'];
const AFTER_REFUSAL = 500;
const REACTION = { least: 350, spread: 600 };
/** Mostly the best play, so that games end; not always, so that a play made twice would differ. */
const PLAYS_CONSIDERED = 2;

export interface Habits {
  /** The command that opens their table. */
  readonly line: string;
  readonly people: number;
  /** The host challenges the second of them, or locks the lobby to the others. */
  readonly chooses?: 'opponent' | 'guests';
  /** The time from one Snarkas play to the next; null if they never play. */
  playGap(turn: number): number | null;
}

interface Events {
  screen: [screen: Screen, message: Message, change: 'created' | 'edited'];
  sent: [interaction: Interaction];
  /** A Snarkas play is about to be sent. */
  playing: [turn: number];
}

interface Shown {
  readonly message: Message;
  readonly screen: Screen;
}

/** A few people in a channel of their own, who play one game after another from what they are shown. */
export class Party extends EventEmitter<Events> {
  readonly members: Member[];
  readonly kind: 'snarkas' | 'snap';
  /** Their lobby or table; null between games. */
  table: Shown | null = null;
  /** The hand whose menu is open. */
  offer: Shown | null = null;
  private lastEnded = '';
  private playedAt = 0;
  private active = false;
  private awaited: Interaction | null = null;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly discord: LocalDiscord,
    readonly channel: Channel,
    readonly habits: Habits,
    private readonly random: Random,
  ) {
    super();
    this.kind = habits.line.startsWith('/snap') ? 'snap' : 'snarkas';
    this.members = NAMES.slice(0, habits.people).map((name) => discord.addMember(channel.guild, name));
  }

  get host(): Member {
    return at(this.members, 0);
  }

  get inGame(): boolean {
    return this.table?.screen.kind === this.kind;
  }

  pingsOf({ id }: Member): Message[] {
    return this.discord.visibleTo(null, this.channel).filter(({ pinged }) => pinged.includes(id));
  }

  /** They go on from wherever their table stands, or open one. */
  play(): void {
    this.active = true;
    this.awaited = null;
    this.plan();
  }

  /** They watch, and press nothing. */
  rest(): void {
    this.active = false;
    clearTimeout(this.timer);
  }

  see(message: Message, change: 'created' | 'edited'): void {
    const screen = readScreen(message);
    const shown = { message, screen };
    const current = this.table?.screen.gameId;
    if (screen.kind === 'ending' && screen.gameId > this.lastEnded) {
      this.lastEnded = screen.gameId;
      if (!current || current === screen.gameId) this.table = this.offer = null;
    } else if (screen.kind === 'hand') {
      if (screen.plays.length > 0) this.offer = shown;
      else if (this.offer?.message === message) this.offer = null;
    } else if (screen.kind !== 'other' && screen.gameId > this.lastEnded) {
      this.table = shown;
    }
    this.emit('screen', screen, message, change);
    if (!this.active) return;
    if (screen.kind === 'snap') this.race(shown);
    // Somebody who is pinged and has no hand asks for one.
    const pinged = !this.offer && this.members.find(({ id }) => message.pinged.includes(id));
    if (pinged && screen.buttons.includes('hand')) this.press(pinged, shown, 'My hand');
    this.plan();
  }

  run(member: Member, line: string): Interaction {
    const command = this.sent(this.discord.run(member, this.channel, line));
    // They mean it, where leaving or stopping would concede.
    void pastThinking(command).then(({ state }) => {
      const yes =
        state === 'answered' && buttonsOf(command.message).find(({ label }) => label?.startsWith('Yes, '));
      if (yes) this.sent(this.discord.press(member, command.message, yes.label ?? ''));
    });
    return command;
  }

  press(member: Member, { message }: Shown, label: string): Interaction {
    return this.sent(this.discord.press(member, message, label));
  }

  choose(offer: Shown): Interaction {
    const { message, screen } = offer;
    const owner = this.members.find(({ id }) => id === message.onlyFor) ?? this.host;
    const play = at(screen.plays, this.random.int(Math.min(screen.plays.length, PLAYS_CONSIDERED)));
    this.playedAt = Date.now();
    this.emit('playing', screen.turn);
    const choice = this.sent(this.discord.choose(owner, message, play));
    void choice.done.then(({ state }) => {
      if (state !== 'failed' && this.offer === offer) this.offer = null;
    });
    return choice;
  }

  private sent(interaction: Interaction): Interaction {
    this.emit('sent', interaction);
    return interaction;
  }

  /** One step at a time: the next is planned when the last is answered, and again whenever a screen changes. */
  private plan(notBefore = 0): void {
    clearTimeout(this.timer);
    const step = this.active && !this.awaited && this.nextStep();
    if (!step) return;
    this.timer = setTimeout(
      () => {
        const interaction = (this.awaited = step.take());
        void interaction.done.then((outcome) => {
          if (this.awaited !== interaction) return;
          this.awaited = null;
          this.plan(isRefusal(outcome) ? AFTER_REFUSAL : 0);
        });
      },
      Math.max(notBefore, step.wait ?? 0),
    );
  }

  private nextStep(): { wait?: number; take: () => Interaction } | null {
    const { table, offer, host } = this;
    const { line, chooses } = this.habits;
    if (chooses === 'opponent' && (!table || table.screen.kind === 'lobby')) {
      const opponent = at(this.members, 1);
      return {
        take: () =>
          table ? this.press(opponent, table, 'Accept') : this.run(host, `${line} opponent:${opponent.id}`),
      };
    }
    if (!table) return { take: () => this.run(host, line) };
    if (chooses === 'guests' && table.screen.kind === 'lobby' && !table.screen.text.includes('🔒'))
      return { take: () => this.lock(table) };
    if (table.screen.kind === 'lobby') {
      const guest = this.members.find(({ name }) => !table.screen.text.includes(`**${name}**`));
      return { take: () => this.press(guest ?? host, table, guest ? 'Join' : 'Start') };
    }
    if (table.screen.buttons.includes('resume')) return { take: () => this.press(host, table, 'Resume') };
    const gap = offer && this.habits.playGap(offer.screen.turn);
    return offer && gap !== null
      ? { wait: this.playedAt + gap - Date.now(), take: () => this.choose(offer) }
      : null;
  }

  private lock(lobby: Shown): Interaction {
    const page = this.press(this.host, lobby, 'Options');
    const guests = this.members.slice(1).map(({ id }) => id);
    void pastThinking(page).then(async ({ state }) => {
      if (state !== 'answered') return;
      const players = this.sent(this.discord.press(this.host, page.message, 'Choose players'));
      if ((await players.done).state === 'answered')
        this.sent(this.discord.choose(this.host, page.message, guests));
    });
    return page;
  }

  /** Everybody who sees a match presses, each after their own reaction time. */
  private race({ screen }: Shown): void {
    const call = screen.buttons.includes('resume') ? null : callFor(screen.text);
    if (!call) return;
    for (const member of this.members)
      setTimeout(
        () => {
          if (this.active && this.table?.screen === screen) this.press(member, this.table, call);
        },
        REACTION.least + this.random.int(REACTION.spread),
      );
  }
}

/** Whether it went unanswered, or was answered with a private note instead of being carried out. */
function isRefusal(outcome: Outcome): boolean {
  return outcome.state !== 'answered' || (outcome.type === 4 && outcome.message.onlyFor !== null);
}

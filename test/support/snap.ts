import type { SnapEntry, SnapState } from '../../src/games/snap/rules/types.js';
import type { SnapRecord } from '../../src/games/snap/table/table-view.js';
import { flipsShownBy } from '../../src/games/snap/views/table.js';
import { HOUR, MINUTE } from '../../src/lib/clock.js';
import type { Interaction } from '../../src/local-discord/interaction.js';
import type { Delivery } from '../../src/local-discord/interactions.js';
import { buttonsOf, textOf } from '../../src/local-discord/message-parts.js';
import type { Channel, Member, Message } from '../../src/local-discord/model.js';
import { optionsPageOf } from './controls.js';
import type { World } from './world.js';

export const EDIT_STAMPS = ['advances', 'null', 'unchanged'] as const;

type CallLabel = 'SNAP!' | 'SNAP POOL!';

/** A new card, as the channel saw it. */
export interface SeenFlip {
  /** Counts from 1. A number comes again after a flip is taken back. */
  readonly number: number;
  /** When it appeared, on Discord's clock. */
  readonly at: number;
  readonly text: string;
  /** The button that a reader of the text would press, if any. */
  readonly call: CallLabel | null;
}

/** Plays a game of Snap as its people would: by reading the table's message and pressing its buttons. */
export class SnapGame {
  readonly flips: SeenFlip[] = [];
  /** Called as each card appears. */
  onFlip: (flip: SeenFlip) => void = () => {};
  /** The newest copy of the table's message. */
  table!: Message;
  private flipsShown = 0;

  static async start(
    world: World,
    people: Member[],
    options = '',
    channel = world.channel,
    headStarts: readonly number[] = [],
  ): Promise<SnapGame> {
    const [host, ...guests] = people;
    const opened = await world.run(host!, `/snap start ${options}`.trim(), channel);
    for (const guest of guests) await world.press(guest, 'Join', opened.message);
    for (const [seat, ms] of headStarts.entries())
      if (ms > 0)
        await world.choose(
          host!,
          await optionsPageOf(world, host!, opened.message),
          `${people[seat]!.id} ${ms}`,
        );
    if (guests.length > 0) await world.press(host!, 'Start', opened.message);
    return new SnapGame(world, opened.id, people, channel);
  }

  constructor(
    private readonly world: World,
    readonly id: string,
    readonly people: Member[],
    readonly channel: Channel = world.channel,
  ) {
    for (const message of world.sees(null, channel)) this.read(message);
    const watch = (message: Message): void => {
      if (!message.deleted) this.read(message);
      if (this.table && this.isOver) world.discord.off('message', watch);
    };
    // One listener for each running game, however many there are.
    world.discord.setMaxListeners(0).on('message', watch);
  }

  get record(): SnapRecord {
    return this.world.game(this) as SnapRecord;
  }

  get state(): SnapState {
    return this.record.state!;
  }

  get text(): string {
    return textOf(this.table);
  }

  get isPaused(): boolean {
    return buttonsOf(this.table).some(({ label }) => label === 'Resume');
  }

  /** Whether the table's message has lost its buttons. */
  get isOver(): boolean {
    return buttonsOf(this.table).length === 0;
  }

  entries<Type extends SnapEntry['type']>(type: Type): Extract<SnapEntry, { type: Type }>[] {
    const log = this.world.store.games.log(this.id) as SnapEntry[];
    return log.filter((entry): entry is Extract<SnapEntry, { type: Type }> => entry.type === type);
  }

  /** Presses now. The bot hears of it when the world next settles. */
  press(seat: number, label: string, how?: Delivery): Interaction {
    return this.world.discord.press(this.people[seat]!, this.table, label, how);
  }

  /** Presses when the clock has moved that far. */
  pressAfter(ms: number, seat: number, label: string, how?: Delivery): void {
    this.world.clock.after(ms, () => void this.press(seat, label, how));
  }

  /** From now on everybody calls every match, each after their own time; a null time is no call. */
  callMatches(reaction: (seat: number) => number | null = (seat) => 400 + 100 * seat): void {
    this.onFlip = ({ call }) =>
      this.people.forEach((_, seat) => {
        const ms = call && reaction(seat);
        if (call && ms !== null) this.pressAfter(ms, seat, call);
      });
  }

  /** Runs to the moment when the next such card appears. */
  async toFlip(wanted: (flip: SeenFlip) => unknown = () => true): Promise<SeenFlip> {
    const seen = this.flips.length;
    const found = (): SeenFlip | undefined => this.flips.slice(seen).find(wanted);
    if (!(await this.world.advance(5 * MINUTE, found)))
      throw new Error(`No such flip came after:\n${this.text}`);
    return found()!;
  }

  toMatch(): Promise<SeenFlip> {
    return this.toFlip(({ call }) => call);
  }

  /** Lets the game run until `done` holds, or to its end. It must not pause for good. */
  async playUntil(done: () => unknown = () => false): Promise<void> {
    if (!(await this.world.advance(2 * HOUR, () => this.isOver || done())))
      throw new Error(`The game is still at:\n${this.text}`);
  }

  private read(message: Message): void {
    const hasOurButton = buttonsOf(message).some(
      (it) => 'custom_id' in it && it.custom_id === `snap:${this.id}`,
    );
    if (message !== this.table && !hasOurButton) return;
    if (this.table && BigInt(message.id) < BigInt(this.table.id)) return;
    this.table = message;
    const number = flipsShownBy(message.components as Parameters<typeof flipsShownBy>[0]) ?? 0;
    const isNew = number > this.flipsShown;
    this.flipsShown = number;
    if (!isNew) return;
    const text = textOf(message);
    const flip = { number, at: message.changedAt, text, call: callFor(text) };
    this.flips.push(flip);
    this.onFlip(flip);
  }
}

const FACE = /^(#+) `\s*(\S+?)(?:[♠♥♦♣]\ufe0f?)?\s*` (.*)/gmu;

/** Knows the rules apart from the bot, and has only the table's text to go by. A card that is struck out is none. */
export function callFor(text: string): CallLabel | null {
  const faces = [...text.matchAll(FACE)]
    .map(([, heading, rank = '', label = '']) => ({ live: heading === '#', rank, label }))
    .filter(({ rank }) => !/^[·░]/.test(rank));
  const live = faces.filter((it) => it.live).map(({ rank }) => rank);
  if (text.startsWith('**Slapjack')) return live.includes('J') || live.includes('🐸') ? 'SNAP!' : null;
  const pool = faces.find((it) => !it.live && it.label.startsWith('pool'));
  const compared = faces.filter((it) => it !== pool).map(({ rank }) => rank);
  if (live.some((rank) => compared.indexOf(rank) !== compared.lastIndexOf(rank))) return 'SNAP!';
  return pool && live.includes(pool.rank) ? 'SNAP POOL!' : null;
}

export function gapsBetween({ flips }: SnapGame): number[] {
  return flips.slice(1).map(({ at }, index) => at - flips[index]!.at);
}

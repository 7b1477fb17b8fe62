import { dealt, type SnapStep } from '../../../src/games/snap/rules/actions.js';
import { cardsOf, type Card } from '../../../src/games/snap/rules/cards.js';
import { snap } from '../../../src/games/snap/rules/game.js';
import type { SnapOptions } from '../../../src/games/snap/rules/options.js';
import type { Call, SnapEntry, SnapView } from '../../../src/games/snap/rules/types.js';
import { SnapTable } from '../../../src/games/snap/table/snap-table.js';
import type { SnapRecord, SnapTableView } from '../../../src/games/snap/table/table-view.js';
import { at } from '../../../src/lib/lists.js';
import { seededRandom } from '../../../src/lib/random.js';
import type { Level } from '../../../src/tables/level.js';
import type { Span } from '../../../src/tables/reach.js';
import type { Credit } from '../../../src/tables/record.js';
import type { Refusal } from '../../../src/tables/refusal.js';
import type { LogEntry } from '../../../src/tables/rules.js';
import type { ShowRequest } from '../../../src/tables/showing.js';
import { SaveFailed } from '../../../src/tables/table-store.js';
import type { TableDeps } from '../../../src/tables/table.js';
import { SNAP_DEFAULTS } from '../../support/defaults.js';
import { SILENT_LOG } from '../../support/logs.js';
import { ManualClock } from '../../support/manual-clock.js';

export const NAMES = ['Ana', 'Ben', 'Cy', 'Dee', 'Eli', 'Flo'];
const DISCORD_EPOCH = Date.UTC(2015, 0, 1);

export interface Setup extends Partial<SnapOptions> {
  /** How many people, or each seat: a person's name, or a computer's level. */
  readonly players?: number | readonly ({ name: string; headStart?: number } | Level)[];
  /** The first cards to be flipped, from seat 0 on, like '7H 9S 7C'. The rest follow in an order with no pair. */
  readonly cards?: string;
  readonly seed?: number;
}

/** How Discord treats an edit. */
export interface Line {
  /** From the request to the card being visible, and from there to the confirmation. */
  readonly up: number;
  readonly down: number;
  readonly exact: boolean;
}

export interface Frame {
  readonly shown: SnapTableView;
  readonly view: SnapView;
  readonly at: number;
  readonly isFlip: boolean;
}

/** A real SnapTable with nothing around it, for testing and simulating the rules' timing to the millisecond. */
export class Rig {
  readonly clock = new ManualClock();
  readonly log: SnapEntry[] = [];
  readonly credits: Credit[] = [];
  readonly frames: Frame[] = [];
  readonly requests: ShowRequest[] = [];
  table: SnapTable;
  line: Line = { up: 0, down: 0, exact: true };
  diskFull = false;
  saves = 0;
  /** When the gateway last connected; Infinity while it is down. */
  connectedAt = 0;
  onFrame: (frame: Frame) => void = () => {};
  private stored: SnapRecord;
  private inFlight = false;
  private sentRevision = 0;
  private sentFlips = 0;
  private readonly deps: TableDeps;

  constructor({ players = 2, cards, seed = 1, ...options }: Setup = {}) {
    const seats = typeof players === 'number' ? NAMES.slice(0, players).map((name) => ({ name })) : players;
    this.stored = {
      id: '1',
      guildId: '2',
      channelId: '3',
      kind: 'snap',
      options: { ...SNAP_DEFAULTS, ...options },
      status: 'lobby',
      hostId: 'user 0',
      seats: seats.map((seat, index) =>
        typeof seat === 'string' ? { level: seat } : { ...seat, userId: `user ${index}`, presence: 'here' },
      ),
      state: null,
      winners: [],
      createdAt: this.clock.now(),
      shelvedAt: null,
      ending: null,
    };
    const store = {
      hasPlayed: () => true,
      save: this.save.bind(this),
      log: () => this.log,
      credits: () => this.credits,
      isRepeat: () => false,
      isDecisive: () => false,
    };
    const displays = {
      show: (_: unknown, request: ShowRequest) => {
        this.requests.push(request);
        this.send();
      },
      whenHeard: (_: unknown, _until: number, then: () => void) => (then(), () => {}),
      hasBot: () => true,
      reachableSince: () => this.connectedAt,
      fairDeadline: (_: unknown, { deadline }: Span) => deadline,
      whenDue: (_: unknown, { deadline }: Span, then: () => void) =>
        this.clock.after(deadline - this.clock.now(), then),
    };
    const { clock } = this;
    this.deps = {
      clock,
      random: seededRandom(seed),
      store,
      ...displays,
      log: SILENT_LOG,
    } as unknown as TableDeps;
    this.table = new (cards ? stacked(cards) : SnapTable)(this.stored, snap, this.deps);
    this.table.open(true);
  }

  get view(): SnapView {
    return at(this.frames, this.frames.length - 1).view;
  }

  get flips(): Frame[] {
    return this.frames.filter((frame) => frame.isFlip);
  }

  get isOver(): boolean {
    return this.table.record.status !== 'playing';
  }

  entries<Type extends SnapEntry['type']>(type: Type): Extract<SnapEntry, { type: Type }>[] {
    return this.log.filter((entry): entry is Extract<SnapEntry, { type: Type }> => entry.type === type);
  }

  /** Runs until that many flips have become visible, and returns when the last one did. */
  toFlip(count: number): number {
    this.until(() => this.flips.length >= count);
    return at(this.flips, count - 1).at;
  }

  until(done: () => boolean, limit = 3_600_000): void {
    const end = this.clock.now() + limit;
    while (!done()) if (!this.clock.step(end)) throw new Error('It never happened');
  }

  /** A press made `after` ms from now, that takes `delay` ms to reach the bot. */
  press(seat: number, after: number, { call = 'snap' as Call, delay = 0, order = 0 } = {}): void {
    const stamp = this.clock.now() + after;
    this.clock.after(after + delay, () => this.pressed(seat, call, stamp, order));
  }

  pressed(seat: number, call: Call = 'snap', stamp = this.clock.now(), order = 0): Refusal | null {
    const id = (BigInt(stamp - DISCORD_EPOCH) << 22n) + BigInt(order);
    return this.table.press(`user ${seat}`, call, String(id));
  }

  /** Like `kill -9` and a new process: only what was stored is left. */
  restart(): void {
    this.table.close();
    this.table = new SnapTable(JSON.parse(JSON.stringify(this.stored)) as SnapRecord, snap, this.deps);
    this.sentRevision = 0;
    this.table.wake();
    this.table.refresh();
  }

  private save(record: SnapRecord, entries: readonly LogEntry[], credits: readonly Credit[]): void {
    if (this.diskFull) throw new SaveFailed('The disk is full');
    this.saves++;
    this.stored = record;
    this.log.push(...(entries as SnapEntry[]));
    this.credits.push(...credits);
  }

  /** One request at a time, with the newest content. */
  private send(): void {
    const { table, clock, line } = this;
    if (this.inFlight || table.revision === this.sentRevision) return;
    this.inFlight = true;
    const revision = (this.sentRevision = table.revision);
    const shown = table.view();
    const sentAt = clock.now();
    const flips = table.record.state?.flips ?? 0;
    const isFlip = flips > this.sentFlips;
    this.sentFlips = flips;

    clock.after(line.up, () => {
      const frame = { shown, view: shown.game, at: clock.now(), isFlip };
      this.frames.push(frame);
      this.onFrame(frame);
      clock.after(line.down, () => {
        this.inFlight = false;
        const shownAt = line.exact ? frame.at : clock.now();
        table.shown({ revision, sentAt, shownAt, exact: line.exact, handIsLost: false, failedAt: -Infinity });
        this.send();
      });
    });
  }
}

function stacked(cards: string): typeof SnapTable {
  const first = cards.split(' ') as Card[];
  return class extends SnapTable {
    protected override deal(): SnapStep {
      const { options, seats } = this.record;
      const bySuit = cardsOf(options.deck).sort((one, other) => one.slice(-1).localeCompare(other.slice(-1)));
      const deck = [...first, ...bySuit.filter((card) => !first.includes(card))];
      return dealt(options, seats.length, seats.length - 1, deck);
    }
  };
}

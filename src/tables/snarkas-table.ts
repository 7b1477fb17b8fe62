import { MINUTE, SECOND } from '../clock.js';
import type { LogEntry } from '../games/game.js';
import { snarkas } from '../games/snarkas/game.js';
import { formatPlay } from '../games/snarkas/plays.js';
import type { Play, SnarkasState, SnarkasView } from '../games/snarkas/types.js';
import { at } from '../lists.js';
import type { Level } from '../opponents/level.js';
import type { Showing } from './ports.js';
import {
  isOpen,
  isPerson,
  isSeated,
  isSolo,
  playerId,
  seatOf,
  withoutCards,
  type Credit,
  type PublicRecord,
  type SnarkasRecord,
  type Standing,
} from './record.js';
import type { Refusal, Verdict } from './refusal.js';
import { roundCredits, standingsOf } from './snarkas-gems.js';
import { anybodyHere, Table, type Change } from './table.js';

const PING_AFTER = 15 * SECOND;
const SHELVE_AFTER = 10 * MINUTE;
const MISSES_BEFORE_AWAY = 2;
const STAND_IN: Level = 'normal';
/** Long enough to read the last play; longer after a SNARKAS or a round's score. */
const COMPUTER_PAUSE = { usual: 1200, afterEvent: 2500 };
/** A printed deadline may be this much earlier than the real one before the table is corrected. */
const DEADLINE_SLACK = 2 * SECOND;

/** All that a seat's screen, or with `game.seat` null the public table, may show. */
export interface SnarkasSight {
  readonly table: PublicRecord<SnarkasRecord>;
  readonly game: SnarkasView;
  /** When the turn runs out; null if nobody is being timed. */
  readonly deadline: number | null;
}

/** The turn being waited for. It isn't stored: after a restart it starts afresh. */
interface Turn {
  /** The first revision that shows this turn. */
  readonly revision: number;
  deadline: number | null;
  startedAt: number | null;
  /** How often its time ran out while Discord was out of reach. */
  restarts: number;
  pinged: boolean;
  /** Once time is up: the revision whose confirmation proves that Discord can be reached. */
  probe: number | null;
}

export class SnarkasTable extends Table<SnarkasRecord> {
  private turn: Turn | null = null;
  private readonly misses = new Map<number, number>();

  sight(seat: number | null): SnarkasSight {
    const deadline = isOpen(this.record) ? (this.turn?.deadline ?? null) : null;
    return { table: withoutCards(this.record), game: snarkas.view(this.state, seat), deadline };
  }

  /** The number of the turn that this user is choosing a play for, if they are. */
  choosing(userId: string): number | null {
    const { state, status, seats } = this.record;
    const player = state && status === 'playing' ? seats[state.turn] : undefined;
    return state && isPerson(player) && player.userId === userId && player.presence === 'here'
      ? state.turnNumber
      : null;
  }

  /** Names the user's present chance to play, if they have one. It changes when their time starts again. */
  chanceOf(userId: string): string | null {
    const turnNumber = this.choosing(userId);
    return turnNumber === null ? null : `${turnNumber}.${this.turn?.restarts ?? 0}`;
  }

  /** Whether the player in turn is due a reminder. */
  get overdue(): boolean {
    return this.record.status === 'playing' && this.turn?.pinged === true;
  }

  play(userId: string, turnNumber: number, play: string): Verdict {
    const seat = this.seatInTurn(userId, turnNumber);
    if (typeof seat === 'string') return seat;
    const change = this.afterPlay(seat, play, userId);
    if (typeof change === 'string') return change;
    this.commitPlay(this.choosing(userId) === null ? this.withPresence(change, seat, 'here') : change);
    this.misses.delete(seat);
    return null;
  }

  /** Takes a seat back from the computer, and brings back a game that was put away. */
  takeSeat(userId: string): Verdict {
    if (this.record.status !== 'playing') return isOpen(this.record) ? 'not-started' : 'game-over';
    const seat = seatOf(this.record, userId);
    if (seat === null) return 'not-seated';
    const person = at(this.record.seats, seat);
    if (this.record.shelvedAt !== null) {
      this.commit({ record: { ...this.record, shelvedAt: null } });
      this.beginTurn();
    } else if (isPerson(person) && person.presence !== 'here') {
      this.setPresence(seat, 'here');
    }
    return null;
  }

  /** A strong play for the person in turn, in a game with no other person. */
  async hint(userId: string, turnNumber: number): Promise<{ view: SnarkasView; play: Play } | Refusal> {
    const seat = this.seatInTurn(userId, turnNumber);
    if (typeof seat === 'string') return seat;
    if (!isSolo(this.record)) return 'hint-solo-only';
    const view = snarkas.view(this.state, seat);
    // Seeded by the turn, so that asking twice gives the same advice.
    return { view, play: await this.deps.thinker.choose(view, 'hard', turnNumber) };
  }

  override start(): void {
    super.start();
    this.beginTurn();
  }

  protected deal(): { state: SnarkasState; entries: readonly LogEntry[] } {
    return snarkas.start(this.record.options, this.record.seats.length, this.deps.random);
  }

  protected vacate(seat: number): void {
    this.setPresence(seat, 'left');
  }

  protected standings({ state }: SnarkasRecord): Standing[] {
    return state ? standingsOf(state) : [];
  }

  protected closingCredits(): Credit[] {
    return []; // Each round was credited as it ended.
  }

  protected onWake(): void {
    this.beginTurn();
  }

  protected onShown({ revision }: Showing): void {
    const { turn } = this;
    if (!turn || revision < turn.revision || this.record.shelvedAt !== null) return;
    if (turn.startedAt === null) this.startClock(turn);
    else if (turn.probe !== null && revision >= turn.probe) this.timeUp(turn, turn.startedAt);
  }

  protected override onLongStranded(): void {
    if (isSolo(this.record) && this.record.status === 'playing') this.shelve();
    else super.onLongStranded();
  }

  private get state(): SnarkasState {
    if (!this.record.state) throw new Error('The cards are not dealt yet');
    return this.record.state;
  }

  private seatInTurn(userId: string, turnNumber: number): number | Refusal {
    if (this.record.status !== 'playing') return isOpen(this.record) ? 'not-started' : 'game-over';
    const seat = seatOf(this.record, userId);
    if (seat === null || !isSeated(this.record, userId)) return 'not-seated';
    if (turnNumber !== this.state.turnNumber) return 'old-menu';
    return seat === this.state.turn ? seat : 'not-your-turn';
  }

  /** The level that plays the seat in turn; null if a person does. */
  private get computerInTurn(): Level | null {
    const player = at(this.record.seats, this.state.turn);
    if (!isPerson(player)) return player.level;
    return player.presence === 'here' ? null : STAND_IN;
  }

  private setPresence(seat: number, presence: 'here' | 'left'): void {
    this.commit(this.withPresence({ record: this.record }, seat, presence));
    this.misses.delete(seat);
    if (seat === this.state.turn) this.beginTurn();
  }

  private afterPlay(seat: number, play: string, by: string): Change<SnarkasRecord> | Refusal {
    const { clock, random, store } = this.deps;
    const step = snarkas.apply(this.state, { seat, play, by, at: clock.now() }, random);
    if ('refused' in step) return step.refused;
    const { state, entries } = step;
    const record = { ...this.record, state, winners: state.winners ?? [], shelvedAt: null };
    if (state.rounds.length === this.state.rounds.length) return { record, entries };
    const log = [...store.log(record.id), ...entries];
    return { record, entries, credits: roundCredits(record, state, log, clock.now()) };
  }

  private commitPlay(change: Change<SnarkasRecord>): void {
    const { record } = change;
    if (record.winners.length > 0) return this.commit(this.ended(change, 'played-out'));
    if (!anybodyHere(record)) return this.commit(this.ended(change, 'abandoned'));
    const dealt = record.state?.stock.length !== this.state.stock.length;
    this.commit(change, { naturalBreak: dealt });
    this.beginTurn();
  }

  private beginTurn(): void {
    for (const timer of ['ping', 'turn', 'choice']) this.cancel(timer);
    const timed = this.computerInTurn === null && !isSolo(this.record);
    const deadline = timed ? this.deps.clock.now() + this.turnLength : null;
    this.turn = {
      revision: this.revision,
      deadline,
      startedAt: null,
      restarts: 0,
      pinged: false,
      probe: null,
    };
  }

  private get turnLength(): number {
    return this.record.options.turn_seconds * SECOND;
  }

  private startClock(turn: Turn): void {
    const now = this.deps.clock.now();
    const level = this.computerInTurn;
    turn.startedAt = now;
    turn.probe = null;
    if (level) {
      const { plays, turnNumber } = this.state;
      const event = plays.at(-1)?.snarkas ?? turnNumber > 0;
      this.schedule('turn', COMPUTER_PAUSE[event ? 'afterEvent' : 'usual'], () => this.playFor(turn, level));
    } else if (turn.deadline === null) {
      this.schedule('turn', SHELVE_AFTER, () => this.shelve());
    } else {
      this.timePerson(turn, turn.deadline, now + this.turnLength);
    }
  }

  private timePerson(turn: Turn, printedDeadline: number, deadline: number): void {
    this.schedule('ping', Math.min(PING_AFTER, this.turnLength / 2), () => {
      turn.pinged = true;
      this.refresh();
    });
    this.schedule('turn', this.turnLength, () => {
      this.refresh({ force: true });
      turn.probe = this.revision;
    });
    if (Math.abs(deadline - printedDeadline) > DEADLINE_SLACK) {
      turn.deadline = deadline;
      this.refresh();
    }
  }

  /** A turn counts as missed only if the player could have played throughout. Otherwise it starts again. */
  private timeUp(turn: Turn, startedAt: number): void {
    const { stage } = this.deps;
    if (!stage.reachableSince(this, startedAt) || stage.failedSince(this, startedAt)) {
      turn.restarts++;
      return this.startClock(turn);
    }
    turn.probe = null;
    this.playFor(turn, STAND_IN);
  }

  private playFor(turn: Turn, level: Level): void {
    const { thinker, random } = this.deps;
    const seat = this.state.turn;
    void thinker.choose(snarkas.view(this.state, seat), level, random.int(2 ** 31)).then((play) => {
      if (this.turn === turn) this.attempt('choice', () => this.commitChoice(seat, play, level));
    });
  }

  private commitChoice(seat: number, play: Play, level: Level): void {
    const change = this.afterPlay(seat, formatPlay(play), playerId({ level }));
    if (typeof change === 'string') throw new Error(`The computer's play was refused: ${change}`);
    const misses = this.computerInTurn === null ? (this.misses.get(seat) ?? 0) + 1 : 0;
    this.commitPlay(misses >= MISSES_BEFORE_AWAY ? this.withPresence(change, seat, 'away') : change);
    this.misses.set(seat, misses);
  }

  private shelve(): void {
    this.commit({ record: { ...this.record, shelvedAt: this.record.shelvedAt ?? this.deps.clock.now() } });
  }
}

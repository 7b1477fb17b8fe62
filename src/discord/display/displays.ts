import { isOpen, isSeated } from '../../tables/record.js';
import type { ShowRequest } from '../../tables/showing.js';
import type { Table } from '../../tables/table.js';
import { linkTo } from '../../views/words.js';
import type { Interaction } from '../interactions/interaction.js';
import { Display, type DisplayDeps } from './display.js';
import { readPlacement } from './placement.js';

/** Every table's display. Handlers answer through it whenever the answer is a table or a hand. */
export class Displays {
  private readonly displays = new Map<string, Display>();
  private readonly deps: DisplayDeps;

  constructor(deps: DisplayDeps) {
    const release = (tableId: string): void => {
      this.displays.delete(tableId);
      deps.release(tableId);
    };
    this.deps = { ...deps, release };
  }

  show(table: Table, request: ShowRequest): void {
    this.displayOf(table).show(request);
  }

  /** An interaction in its channel concerns this table. One that has ended may still need a token for its ending. */
  heard(table: Table, interaction: Interaction): void {
    const { record } = table;
    if (!isOpen(record) && (table.hasBot || !this.deps.store.placements.load(record.id))) return;
    if (isOpen(record) && isSeated(record, interaction.user.userId)) this.deps.readers.remember(interaction);
    this.displayOf(table).heard(interaction);
  }

  /** Answers with the table as a new message, in place of the one that it had. */
  answerWithTable(table: Table, interaction: Interaction): void {
    this.displayOf(table).answerWithTable(interaction, () => this.linkTo(table));
  }

  /** Answers a press on the table's message with the table's new content. */
  answerOnTable(table: Table, press: Interaction): void {
    if (press.onPrivateMessage) press.acknowledge();
    else this.displayOf(table).board.answerInPlace(press);
  }

  /** Answers a press on the table's message at once, whatever else is in flight. */
  acknowledgeOnTable(table: Table, press: Interaction): void {
    if (press.onPrivateMessage) press.acknowledge();
    else this.displayOf(table).board.acknowledge(press);
  }

  /** Answers with the user's hand as a new private message, in place of the one that they had. */
  answerWithHand(table: Table, interaction: Interaction): void {
    this.displayOf(table).hands.of(interaction.user.userId).answerAsNew(interaction);
  }

  /** Answers a press on a hand with that page of its new content. A hand never replaces a public message. */
  answerOnHand(table: Table, press: Interaction, page = 0): void {
    const { hands } = this.displayOf(table);
    const { userId } = press.user;
    hands.turnPage(userId, page);
    if (press.onPrivateMessage) hands.of(userId).answerInPlace(press);
    else hands.of(userId).answerAsNew(press);
  }

  /** A link to the table's message, or to its channel if that is all that is known. */
  linkTo(table: Table): string {
    const { id } = table.record;
    const messageId =
      this.displays.get(id)?.board.posted?.id ??
      readPlacement(this.deps.store.placements.load(id)).where?.messageId;
    // No link leads to a private message.
    return linkTo(table.record, table.record.madePrivate ? undefined : messageId);
  }

  /** Sends nothing more for a table whose channel is gone. */
  lose(table: Table): void {
    this.displayOf(table).routes.lost = true;
  }

  /** Stores the freshest tokens for the next start, and sends nothing more. */
  close(): void {
    for (const display of this.displays.values()) {
      display.remember();
      display.close();
    }
  }

  private displayOf(table: Table): Display {
    const display = this.displays.get(table.record.id) ?? new Display(table, this.deps);
    this.displays.set(table.record.id, display);
    // A game that is put away, or waiting, is loaded afresh for each press.
    display.table = table;
    return display;
  }
}

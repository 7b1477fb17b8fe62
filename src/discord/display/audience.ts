import { isOpen, isSolo, peopleHere, type Lack } from '../../tables/record.js';
import type { Answered } from '../interactions/answerer.js';
import type { Interaction } from '../interactions/interaction.js';
import type { Token } from '../rest/tokens.js';
import type { Hands } from './hands.js';
import type { LaneHost } from './lane.js';
import type { LiveMessage } from './live-message.js';

/** What a member is taken to lack if Discord makes their message private, and their permissions don't say why. */
const LIKELIEST: Lack = 'external-apps';

interface Host extends LaneHost {
  readonly board: LiveMessage;
  readonly hands: Hands;
  write(change: () => void): void;
}

/**
 * Who sees a table where Discord makes some members' messages private. Their tokens post nothing that is meant for
 * others. A table that has only such players, and no other way to be shown, becomes private to its host.
 */
export class Audience {
  /** By the permissions in each one's last interaction. */
  private readonly lacks = new Map<string, Lack | null>();
  /** Those whose messages have come out private all the same. */
  private readonly found = new Set<string>();

  constructor(private readonly host: Host) {
    host.routes.forOne = host.table.record.madePrivate !== undefined;
  }

  /** Whether the answer to an interaction may be the table, in place of the copy that it has. */
  mayAnswerWithTable(interaction: Interaction): boolean {
    this.meet(interaction);
    this.review();
    return this.suits(interaction.user.userId);
  }

  /** Keeps an answered interaction's token for the table's messages, if those would reach whom they should. */
  offer(interaction: Interaction, token: Token, answered: Answered): void {
    const { userId } = interaction.user;
    if (answered.madePrivate) this.found.add(userId);
    this.meet(interaction);
    if (this.suits(userId)) this.host.spares.keep(token, answered.public ?? false, userId);
    this.review();
  }

  /** Draws the consequences of what Discord has made private. True if the table has just become so. */
  review(): boolean {
    const { table, routes, spares, board, hands } = this.host;
    if (routes.botHasAccess) return false;
    for (const userId of spares.dropPrivate()) this.found.add(userId);
    const { record } = table;
    if (record.madePrivate) {
      // Nobody could join it. Its message says why.
      if (record.status === 'lobby' && board.posted) table.stopUnattended('lost-channel');
      return false;
    }
    const lack = this.lackOf(record.hostId);
    if (!lack || !peopleHere(record).every(({ userId }) => this.lackOf(userId))) return false;
    // A public copy stays for as long as it can be changed. An ending needs a new message.
    const needsPost = isOpen(record) ? !board.hasKey : record.state !== null;
    if (!needsPost || spares.best() || (record.status === 'lobby' && board.posted)) return false;
    this.show(lack);
    const token = hands.tokens.get(record.hostId);
    if (token && routes.forOne) spares.keep(token, false, record.hostId);
    return routes.forOne;
  }

  /** A game among people is public again as soon as anybody's token can show it. */
  private meet({ club, user: { userId } }: Interaction): void {
    const { table, board } = this.host;
    const { record } = table;
    this.lacks.set(userId, club.whyUnseen);
    // Their permissions will then also tell when it is mended.
    if (club.whyUnseen) this.found.delete(userId);
    if (!record.madePrivate || record.status !== 'playing' || isSolo(record) || this.lackOf(userId)) return;
    this.show(undefined);
    if (!table.record.madePrivate) board.startOver();
  }

  private lackOf(userId: string): Lack | undefined {
    return this.lacks.get(userId) ?? (this.found.has(userId) ? LIKELIEST : undefined);
  }

  private suits(userId: string): boolean {
    const { madePrivate, hostId } = this.host.table.record;
    return madePrivate ? userId === hostId : !this.lackOf(userId);
  }

  private show(madePrivate: Lack | undefined): void {
    const { table, routes, spares } = this.host;
    if (isOpen(table.record)) this.host.write(() => table.amend({ madePrivate }));
    else table.record = { ...table.record, madePrivate };
    routes.forOne = table.record.madePrivate !== undefined;
    spares.drop(() => true);
  }
}

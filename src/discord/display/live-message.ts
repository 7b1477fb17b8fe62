import { hash } from 'node:crypto';
import { InteractionResponseType } from 'discord.js';
import { MINUTE, SECOND } from '../../lib/clock.js';
import { stampOf } from '../../lib/snowflake.js';
import { isOpen } from '../../tables/record.js';
import type { Showing } from '../../tables/showing.js';
import type { Message } from '../../views/components.js';
import type { Interaction } from '../interactions/interaction.js';
import type { Miss } from '../rest/channel-routes.js';
import { fresher, keyOf, tokenOf, type Posted, type Token } from '../rest/tokens.js';
import { EditStamps } from './edit-stamps.js';
import { Lane, type LaneHost, type Outcome } from './lane.js';

/** A table that needs a key is posted anew when its own is this old, while some token can still do that. */
const RENEW_AT = 12 * MINUTE;
/** Discord rations the bot's edits of messages that are over an hour old. */
const TOO_OLD = 55 * MINUTE;
/** An edit that got no answer may land after a newer one. After this long the newest is sent again. */
const STRAGGLER_WAIT = 10 * SECOND;

/** What a live message shows. */
export interface Subject {
  readonly private: boolean;
  render(): Message;
  /** What an earlier copy shrinks to if a follow-up hangs on it, which would else say that it was deleted. */
  remnant(): Message;
  /** The token to post it with. It is a `courtesy` to move a message that can be edited where it is. */
  token(courtesy: boolean): Token | null;
  /** Whether it keeps a beat, and so goes before other edits. */
  isUrgent?(): boolean;
  /** How long a change should hold back, for the sake of more pressing ones. */
  delay?(): number;
}

interface Draft {
  readonly message: Message;
  /** Kept in place of the content, to tell whether that has changed. */
  readonly digest: string;
  readonly revision: number;
  /** On the local clock. */
  readonly sentAt: number;
}

/** One message that changes in place: a table or a hand. It is posted anew when it must be, or is asked to. */
export class LiveMessage extends Lane {
  /** The newest showing that Discord confirmed. */
  confirmed: Omit<Showing, 'failedAt' | 'handIsLost'> | null = null;
  /** Post anew at the bottom of the channel with the next request. */
  wantsMove = false;
  private shownDigest: string | null = null;
  /** When the first of the attempts that Discord left unanswered was sent. */
  private unsureSince: number | null = null;
  private lastSentAt = 0;
  /** The newest copy there ever was. It keeps a repost from looking like a repeat of a deleted one. */
  private lastId: string | null;
  /** The copy that was last discarded, unless that failed. Presses that crossed its removal may still arrive. */
  private discardedId: string | null = null;
  /** The edit that is on its way. */
  private editing: { readonly posted: Posted; readonly sent: Promise<unknown> } | null = null;
  private removed = false;
  private readonly stamps: EditStamps;

  constructor(
    host: LaneHost,
    private readonly subject: Subject,
    public posted: Posted | null,
  ) {
    super(host);
    this.stamps = new EditStamps(host.deps);
    this.lastId = posted?.id ?? null;
  }

  get awaitsStraggler(): boolean {
    return this.timers.has('resend');
  }

  /** Whether no token is left to change it with, or to post it anew. */
  get isOutOfReach(): boolean {
    return this.stuck || (!this.hasKey && !this.subject.token(false));
  }

  get hasKey(): boolean {
    return this.host.routes.ageOf(this.posted?.key ?? null) < Infinity;
  }

  /** Whether the key is older than `age`, and posting anew would give a better one. */
  needsKey(age: number): boolean {
    const { routes } = this.host;
    const keyAge = routes.ageOf(this.posted?.key ?? null);
    return keyAge > age && routes.ageOf(this.subject.token(false)) < Math.min(keyAge, RENEW_AT) - MINUTE;
  }

  /** Sends the next request even if it changes nothing. */
  resend(): void {
    this.shownDigest = null;
    this.touch();
  }

  /** Answers a press on this message with its new content, which saves an edit. */
  answerInPlace(press: Interaction): void {
    const posted = this.pressedCopy(press);
    if (posted !== this.posted || this.inFlight || this.wantsMove) return this.acknowledge(press);
    this.run(async () => {
      const draft = this.draft();
      const { taken } = await press.answer({
        type: InteractionResponseType.UpdateMessage,
        message: this.answerWith(draft),
      });
      this.stamps.last = undefined;
      this.shownDigest = null;
      if (!taken) return 'again';
      takeKey(posted, press);
      return posted === this.posted ? this.confirm(draft, null) : 'again';
    });
  }

  /** Answers a press on this message without changing it, and keeps the press's token as its key. */
  acknowledge(press: Interaction): void {
    const posted = this.pressedCopy(press);
    const stale = posted !== this.posted;
    void press
      .answer({ type: InteractionResponseType.DeferredMessageUpdate })
      .then(({ taken, messageId }) => {
        // After a "thinking…", the token opens that instead.
        if (taken && messageId === press.messageId) takeKey(posted, press);
        if (stale && posted.id !== this.discardedId) this.discard(posted);
      });
  }

  /** Answers with a fresh copy at the bottom of the channel, and deletes the old one. */
  answerAsNew(interaction: Interaction): void {
    this.wantsMove = false;
    const overlapping = this.inFlight;
    // The old copy may be showing this content already.
    if (overlapping) this.unsureSince ??= this.lastSentAt;
    this.run(async () => {
      const draft = this.draft();
      const { taken, messageId, followUpId, madePrivate } = await interaction.answer({
        type: InteractionResponseType.ChannelMessageWithSource,
        message: this.answerWith(draft),
        private: this.subject.private || this.host.routes.forOne,
        wantId: true,
      });
      if (!taken || (madePrivate && !this.host.routes.forOne)) return 'again';
      if (messageId) this.host.deps.clock.answered(stampOf(messageId), draft.sentAt);
      this.replace({ id: messageId, key: keyOf(tokenOf(interaction), followUpId) });
      this.confirm(draft, messageId ? stampOf(messageId) : null);
      // The request that was in flight may have carried other content to the old copy.
      return overlapping ? 'again' : 'done';
    });
  }

  /** Deletes this copy, and one that is on its way, for the next to be posted anew. */
  startOver(): void {
    if (this.posted) this.discard(this.posted);
    this.posted = null;
    this.wantsMove = true;
    this.host.remember();
    this.resend();
  }

  /** Deletes the message, and sends nothing more. */
  remove(): void {
    this.removed = true;
    this.close();
    if (this.posted) this.discard(this.posted);
  }

  protected async step(): Promise<Outcome> {
    await this.host.deps.spareTime.wait(this.subject.isUrgent?.() ?? false);
    if (this.timers.closed) return 'done';
    const { posted } = this;
    const wait = posted ? (this.subject.delay?.() ?? 0) : 0;
    if (wait > 0) return { failed: 'rate-limited', wait };
    const mayPost = isOpen(this.host.table.record);
    const { isWornOut } = this;
    const moving = mayPost && (this.wantsMove || isWornOut);
    this.wantsMove = false;
    // Moving is a courtesy. If it fails, the copy that is there gets the edit.
    if (posted && moving && (await this.post(!isWornOut)) === 'done') return 'done';
    const edited = posted ? await this.edit(posted) : 'stuck';
    if (edited !== 'stuck') return edited;
    return mayPost ? this.post(false) : 'stuck';
  }

  /** Whether editing this copy is about to stop working. */
  private get isWornOut(): boolean {
    const { routes, deps } = this.host;
    if (this.subject.private) return false;
    if (routes.needsTokens('full')) return this.needsKey(RENEW_AT);
    const id = this.posted?.id;
    return !!id && !this.hasKey && deps.clock.now() - stampOf(id) > TOO_OLD;
  }

  private async edit(posted: Posted): Promise<Outcome> {
    const draft = this.draft();
    if (draft.digest === this.shownDigest) return this.confirm(draft, null);
    const editing = { posted, sent: this.host.routes.edit(posted, draft.message, this.subject.private) };
    this.editing = editing;
    const sent = await editing.sent.finally(() => (this.editing = null));
    if (posted !== this.posted) return 'again';
    if (!sent.failed) {
      const stamp = this.subject.private
        ? null
        : this.stamps.read(sent.message?.edited_timestamp, draft.sentAt);
      return this.confirm(draft, stamp);
    }
    if (sent.failed === 'message-gone') {
      this.posted = null;
      this.host.remember();
    }
    if (sent.failed === 'unsure') this.outlastStraggler(draft);
    return this.missed(sent, draft);
  }

  private async post(courtesy: boolean): Promise<Outcome> {
    const draft = this.draft();
    const nonce = this.nonce(`after ${this.lastId} ${draft.digest}`);
    const sent = await this.host.routes.post(draft.message, this.subject.token(courtesy), {
      private: this.subject.private,
      nonce,
    });
    if (sent.failed) return this.missed(sent, draft);
    this.replace(sent.posted);
    return this.confirm(draft, stampOf(sent.posted.id));
  }

  private draft(): Draft {
    const message = this.subject.render();
    const sentAt = (this.lastSentAt = this.host.deps.clock.local.now());
    return {
      message,
      digest: hash('sha1', JSON.stringify(message), 'base64'),
      revision: this.host.table.revision,
      sentAt,
    };
  }

  /** If an erasure has it rendered again, the draft's digest no longer fits, and the table's next refresh sends it anew. */
  private answerWith({ message }: Draft): () => Message {
    const first = [message];
    return () => first.pop() ?? this.subject.render();
  }

  private confirm(draft: Draft, stamp: number | null): 'done' {
    const { clock } = this.host.deps;
    const exact = stamp !== null && this.unsureSince === null;
    const shownAt = stamp ?? clock.now();
    const sentAt = Math.min(clock.fromLocal(this.unsureSince ?? draft.sentAt), shownAt);
    this.confirmed = { revision: draft.revision, sentAt, shownAt, exact };
    this.shownDigest = draft.digest;
    this.unsureSince = null;
    return 'done';
  }

  private missed(miss: Miss, draft: Draft): Outcome {
    if (miss.failed === 'unsure') this.unsureSince ??= draft.sentAt;
    return this.outcomeOf(miss);
  }

  private outlastStraggler({ digest }: Draft): void {
    this.shownDigest = null;
    this.stamps.last = undefined;
    const several = this.awaitsStraggler;
    this.timers.schedule('resend', STRAGGLER_WAIT, () => {
      if (several || this.shownDigest !== digest) this.resend();
      this.host.advance();
    });
  }

  /** The copy that was pressed. One newer than ours is a post whose confirmation was lost, and takes over. */
  private pressedCopy(press: Interaction): Posted {
    const id = press.messageId;
    const { posted } = this;
    if (posted && (posted.id ??= id) === id) return posted;
    const copy = { id, key: null };
    if (!posted || BigInt(id ?? 0) > BigInt(posted.id ?? 0)) {
      this.replace(copy);
      this.stamps.last = undefined;
      this.resend();
    }
    return copy;
  }

  private replace(posted: Posted): void {
    const old = this.posted;
    this.posted = posted;
    this.lastId = posted.id;
    this.stamps.last = null;
    if (this.removed) this.discard(posted);
    this.host.remember();
    if (old && (old.id === null || old.id !== posted.id)) this.discard(old);
  }

  private discard(posted: Posted): void {
    const remnant = posted.id && this.host.isAnchor(posted.id) ? this.subject.remnant() : null;
    this.discardedId = posted.id;
    const retire = async (): Promise<void> => {
      const isRetired = await this.host.routes.retire(posted, this.subject.private, remnant);
      if (!isRetired && this.discardedId === posted.id) this.discardedId = null;
    };
    // An edit that it overtook would be refused, or would undo the remnant.
    void (this.editing?.posted === posted ? this.editing.sent.then(retire, retire) : retire());
  }
}

function takeKey(posted: Posted, press: Interaction): void {
  posted.key = fresher(posted.key, keyOf(tokenOf(press)));
}

import { SECOND } from '../../lib/clock.js';
import type { Interaction } from './interaction.js';

/** Long enough for somebody who taps again because the answer is slow. */
const SAME_TAP = 3 * SECOND;
/** The gap between the two halves of a double tap. Nobody reads a message in that time, and no thumb is quicker. */
const BOUNCE = { shortest: 30, longest: 300 };

interface Tap {
  readonly press: Interaction;
  /** Its `custom_id`; null for a command or a menu. */
  readonly button: string | null;
  /** The tap on a button that it came straight after, if any. */
  readonly after: { readonly id: string; readonly shields: boolean } | null;
  shields: boolean;
}

/** Notices double taps. */
export class Taps {
  private recent: { readonly key: string; readonly at: number }[] = [];
  /** Each member's last interaction, the oldest first. */
  private readonly latest = new Map<string, Tap>();

  /** Told of every interaction. Returns the one that it repeats: the member's last, if that was on the same button. */
  follow(press: Interaction, button: string | null): Interaction | null {
    for (const [userId, it] of this.latest) {
      if (press.receivedAt - it.press.receivedAt < SAME_TAP) break;
      this.latest.delete(userId);
    }
    const { user, messageId } = press;
    const last = this.latest.get(user.userId);
    const first = button !== null && last?.button ? last : null;
    const gap = press.receivedAt - (first?.press.receivedAt ?? 0);
    const isBounce = first && gap >= BOUNCE.shortest && gap <= BOUNCE.longest;
    const after = isBounce ? { id: first.press.id, shields: first.shields } : null;
    this.latest.delete(user.userId);
    this.latest.set(user.userId, { press, button, after, shields: false });
    return first?.button === button && first?.press.messageId === messageId ? first.press : null;
  }

  /** Whether it came straight after another tap, on whatever button. */
  isBounce({ user }: Interaction): boolean {
    return Boolean(this.latest.get(user.userId)?.after);
  }

  /** Whether it is a second tap on a message that the first has just put under the thumb. */
  isStray({ user, messageId }: Interaction): boolean {
    const after = this.latest.get(user.userId)?.after;
    return Boolean(after && BigInt(messageId ?? 0) > BigInt(after.id));
  }

  /** A tap that comes straight after this press will do nothing. */
  shield({ user }: Interaction): void {
    const tap = this.latest.get(user.userId);
    if (tap) tap.shields = true;
  }

  isShielded({ user }: Interaction): boolean {
    return Boolean(this.latest.get(user.userId)?.after?.shields);
  }

  /** For a button whose work must not be done twice. */
  isSecond({ user, messageId, receivedAt }: Interaction, button: string): boolean {
    const key = `${user.userId} ${messageId} ${button}`;
    this.recent = this.recent.filter(({ at }) => receivedAt - at < SAME_TAP);
    if (this.recent.some((tap) => tap.key === key)) return true;
    this.recent.push({ key, at: receivedAt });
    return false;
  }
}

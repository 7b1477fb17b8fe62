import { SECOND } from '../../lib/clock.js';
import type { Interaction } from './interaction.js';

/** Long enough for somebody who taps again because the answer is slow. */
const SAME_TAP = 3 * SECOND;

/** Notices a double tap on a button whose work must not be done twice. */
export class Taps {
  private recent: { readonly key: string; readonly at: number }[] = [];

  isSecond({ user, messageId, receivedAt }: Interaction, button: string): boolean {
    const key = `${user.userId} ${messageId} ${button}`;
    this.recent = this.recent.filter(({ at }) => receivedAt - at < SAME_TAP);
    if (this.recent.some((tap) => tap.key === key)) return true;
    this.recent.push({ key, at: receivedAt });
    return false;
  }
}

import { SECOND_TAP } from '../rules/judge.js';

/** How long a table must have stood under a thumb for a press to be surely meant for it. */
const SETTLES_IN = 800;

/** Knows what has just been under each player's thumb, to tell the presses that were meant for something else. */
export class Thumbs {
  private readonly tappedAt = new Map<number, number>();
  private readonly cameBackAt = new Map<number, number>();
  private changedAt = -Infinity;

  /** That seat pressed a button that is no call. */
  tapped(seat: number, at: number): void {
    this.tappedAt.set(seat, at);
  }

  /** That seat pressed the button that puts the table in its place. */
  cameBack(seat: number, at: number): void {
    this.tapped(seat, at);
    this.cameBackAt.set(seat, at);
  }

  /** A press has given everybody other buttons: Start, Pause or Resume. */
  buttonsChanged(at: number): void {
    this.changedAt = at;
  }

  /** Whether it is the second half of a double tap on such a button, and so nothing at all. */
  isSecondTap(seat: number, at: number): boolean {
    const gap = at - (this.tappedAt.get(seat) ?? -Infinity);
    return gap >= 0 && gap <= SECOND_TAP;
  }

  /** Whether the buttons are too new to that seat for a press on them to cost anything. */
  areNew(seat: number, at: number, postedAt = -Infinity): boolean {
    return at < Math.max(this.changedAt, this.cameBackAt.get(seat) ?? -Infinity, postedAt) + SETTLES_IN;
  }
}

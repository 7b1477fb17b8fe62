import { flipsShownBy } from '../../src/games/snap/views/table.js';
import type { Message } from '../../src/views/components.js';
import type { Party } from '../../test/support/crowd/party.js';
import type { DueFlip } from './probe.js';

/** A timer may fire a millisecond early. */
const TIMER_SLACK = 2;
/** A race's result, a penalty, the countdown or a pause: what a Snap table says between flips. */
const ANNOUNCEMENT = /^(⚡|🤝|🐌|❌|💨|🔀|⏸️|⏳).*/mu;

/** Puts each request down to the flip or the play that caused it, from the messages that it changed. */
export class Accounts {
  /** Requests are counted only while this is set. */
  open = false;
  readonly snap = { flips: 0, requests: 0, announcements: 0 };
  /** A play that brought a new message (a round's score, a repost, a ping) counts only as `withPosts`. */
  readonly snarkas = { plays: 0, requests: 0, allowed: 0, overAllowance: 0, withPosts: 0 };
  private readonly flipsShownAt = new Map<string, number[]>();

  follow(party: Party): void {
    if (party.kind === 'snap') this.followSnap(party);
    else this.followSnarkas(party);
  }

  /** How long after it was due each flip was on Discord; Infinity if it never was. */
  lateness(flips: readonly DueFlip[]): number[] {
    return flips.map(({ gameId, dueAt }) => {
      const shownAt = this.flipsShownAt.get(gameId)?.find((time) => time >= dueAt - TIMER_SLACK);
      return Math.max(0, (shownAt ?? Infinity) - dueAt);
    });
  }

  private followSnap(party: Party): void {
    let last = '';
    let flips = 0;
    party.on('screen', (screen, { changedAt, components }) => {
      if (screen.kind !== 'snap') return;
      const shown = flipsShownBy(components as Message['components']) ?? 0;
      const isFlip = shown > flips;
      flips = shown;
      // The same words may announce two races, but then the cards have moved.
      const announces = !isFlip && screen.text !== last && ANNOUNCEMENT.test(screen.text);
      last = screen.text;
      if (isFlip) {
        const times = this.flipsShownAt.get(screen.gameId) ?? [];
        this.flipsShownAt.set(screen.gameId, times);
        times.push(changedAt);
      }
      if (!this.open) return;
      if (isFlip) this.snap.flips++;
      this.snap[announces ? 'announcements' : 'requests']++;
    });
  }

  private followSnarkas(party: Party): void {
    const { snarkas } = this;
    const allowed = 2 + (party.members.length - 1);
    let play: { requests: number; posted: boolean } | null = null;
    party.on('playing', () => {
      if (play?.posted) snarkas.withPosts++;
      else if (play) {
        snarkas.plays++;
        snarkas.requests += play.requests;
        snarkas.allowed += allowed;
        if (play.requests > allowed) snarkas.overAllowance++;
      }
      play = this.open ? { requests: 0, posted: false } : null;
    });
    party.on('screen', (_screen, _message, change) => {
      if (!play) return;
      play.requests++;
      play.posted ||= change === 'created';
    });
    // An acknowledgement that brings the new hand is already counted, as that hand's edit.
    party.on('sent', ({ done }) =>
      done.then((outcome) => play && outcome.state === 'answered' && outcome.type === 6 && play.requests++),
    );
  }
}

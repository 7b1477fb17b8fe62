import type { Message } from './model.js';

export type Outcome =
  | {
      state: 'answered';
      /** The callback's type: 4 a reply, 5 a deferred reply, 6 a bare acknowledgement, 7 an update. */
      type: 4 | 5 | 6 | 7;
      /** The reply, or for types 6 and 7 the message that was pressed. */
      message: Message;
      afterMs: number;
    }
  /** `failed`: no answer within 3 s. `refused`: Discord never sent it to the bot. */
  | { state: 'failed' | 'refused'; reason: string };

/** A command, press or choice, as the person who made it follows it. */
export class Interaction {
  /** Resolves with `outcome`, and never rejects. */
  readonly done: Promise<Outcome>;
  outcome: Outcome | undefined;
  private resolve: (outcome: Outcome) => void = () => {};

  constructor(
    readonly id: string,
    /** Who did what, for a failing test to print. */
    readonly description: string,
    /** Sends it to the bot: to release one that was held, or once more for a duplicate. */
    readonly deliver: () => void,
  ) {
    this.done = new Promise((resolve) => (this.resolve = resolve));
  }

  get state(): 'pending' | Outcome['state'] {
    return this.outcome?.state ?? 'pending';
  }

  /** The message that it was answered with. Throws, saying why, if there is none. */
  get message(): Message {
    if (this.outcome?.state === 'answered') return this.outcome.message;
    throw new Error(`${this.description}: ${this.state}. ${this.outcome?.reason ?? ''}`);
  }

  settle(outcome: Outcome): void {
    this.outcome = outcome;
    this.resolve(outcome);
  }
}

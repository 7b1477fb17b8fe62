import type { DeliveryDeps } from '../rest/channel-routes.js';

/** With no earlier stamp to compare with, one that is this much older than the request is not this edit's. */
const SLACK = 500;

/** Tells whether Discord's `edited_timestamp` is really the time of an edit: it may stay null, or stand still. */
export class EditStamps {
  /** Null if the message was never marked; undefined if it was changed without our seeing its stamp. */
  last: number | null | undefined;

  constructor(private readonly deps: DeliveryDeps) {}

  /** The edit's time on Discord's clock, or null if Discord didn't say. */
  read(editedTimestamp: string | null | undefined, sentAtLocal: number): number | null {
    const { clock, observations } = this.deps;
    const { last } = this;
    const stamp = editedTimestamp ? Date.parse(editedTimestamp) : null;
    this.last = stamp;
    if (stamp === null) {
      observations.once('edits are not marked with a time, so flips are timed by their confirmation');
      return null;
    }
    if (last === undefined) return stamp >= clock.fromLocal(sentAtLocal) - SLACK ? stamp : null;
    if (last !== null && stamp <= last) {
      observations.once(
        'an edit kept the time of the one before, so that flip was timed by its confirmation',
      );
      return null;
    }
    observations.once('edits are marked with a time, which is when a flip counts as shown');
    clock.answered(stamp, sentAtLocal);
    return stamp;
  }
}

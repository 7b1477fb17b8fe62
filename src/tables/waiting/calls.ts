// The pings of a lobby. Each is in its record, so it is sent once, whatever happens to the bot.
import { HOUR, MINUTE, type Clock } from '../../lib/clock.js';
import { isAnonymous } from '../anonymous.js';
import { isSeated, type Call, type Person, type PublicRecord } from '../record.js';

/** A host who has pressed nothing for this long has looked away. */
const LOOKED_AWAY = MINUTE;
/** Nobody can pester a host by coming and going: a second ping needs the host to have been back, or much time. */
const HOST_CALLS = { most: 3, apart: HOUR };

/** When people last pressed anything at their lobbies. It isn't stored: after a restart, a host has looked away. */
export class Glances {
  /** Oldest first. */
  private readonly times = new Map<string, number>();

  constructor(private readonly clock: Clock) {}

  note(lobby: PublicRecord, userId: string): void {
    const now = this.clock.now();
    for (const [key, at] of this.times) {
      if (now - at < HOST_CALLS.apart) break;
      this.times.delete(key);
    }
    this.times.delete(`${lobby.id} ${userId}`);
    this.times.set(`${lobby.id} ${userId}`, now);
  }

  /** The lobby's calls, now that somebody has joined it. */
  callsAfterJoin(lobby: PublicRecord): PublicRecord['calls'] {
    const { id, hostId, createdAt, calls } = lobby;
    const now = this.clock.now();
    const seenAt = this.times.get(`${id} ${hostId}`) ?? createdAt;
    const earlier = calls?.filter(({ why }) => why === 'joined') ?? [];
    const lastAt = earlier.at(-1)?.at ?? -Infinity;
    const isNews = seenAt > lastAt || now - lastAt >= HOST_CALLS.apart;
    const isDue = now - seenAt >= LOOKED_AWAY && isNews && earlier.length < HOST_CALLS.most;
    return isDue ? withCall(calls, 'joined', [{ userId: hostId }], now) : calls;
  }
}

export function withCall(
  calls: PublicRecord['calls'],
  why: Call['why'],
  people: readonly Pick<Person, 'userId'>[],
  at: number,
): PublicRecord['calls'] {
  const userIds = people.map(({ userId }) => userId).filter((it) => !isAnonymous(it));
  return userIds.length > 0 ? [...(calls ?? []), { why, at, userIds }] : calls;
}

/** Whether it asks people to take a seat. The others are for people who have one. */
export function isInvitation({ why }: Call): boolean {
  return why === 'opened' || why === 'rematch' || why === 'reopened';
}

/** The calls without those who have answered them: by coming, or by leaving. A call keeps its place in the list. */
export function unanswered(lobby: PublicRecord): PublicRecord['calls'] {
  return lobby.calls?.map((call) => ({
    ...call,
    userIds: call.userIds.filter((it) => isSeated(lobby, it) !== isInvitation(call)),
  }));
}

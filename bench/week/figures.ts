// What a week came to, for each member.
import { DAY, HOUR } from '../../src/lib/clock.js';
import { textOf } from '../../src/local-discord/message-parts.js';
import type { Message } from '../../src/local-discord/model.js';
import type { LogEntry, TurnAction } from '../../src/tables/rules.js';
import { isPerson, isSeated, type TableRecord } from '../../src/tables/record.js';

export interface Figures {
  readonly name: string;
  /** Games with another person, duels included, in which they played a card. */
  readonly begun: number;
  readonly finished: number;
  /** Those of the finished ones that were duels. */
  readonly duels: number;
  readonly ownPings: number;
  readonly otherPings: number;
  /** Those of the others that challenged them to a duel. */
  readonly duelPings: number;
  /** In any 24 hours. */
  readonly mostOtherPings: number;
  /** The same, without those for a rematch of a game that they played until less than an hour ago. */
  readonly mostInvitations: number;
}

export interface Game {
  readonly record: TableRecord;
  readonly log: readonly LogEntry[];
}

/** About a table where they have a seat, or a duel that they played. Any other ping, such as one for a rematch or a new duel, counts against the bot. */
const OWN_GAME =
  /your turn|missed two turns|your game of|table has company|now have a seat|your duel is over/;

export function figuresOf(
  { id, name }: { id: string; name: string },
  games: readonly Game[],
  pings: readonly Message[],
): Figures {
  const theirs = pings.filter(({ pinged }) => pinged.includes(id));
  const others = theirs.filter((it) => !OWN_GAME.test(textOf(it)));
  const isForPromptRematch = (ping: Message): boolean =>
    textOf(ping).includes('wants a rematch') &&
    games.some(
      ({ record }) =>
        isSeated(record, id) &&
        !record.private &&
        record.ending?.reason === 'played-out' &&
        within(HOUR, record.ending.at, ping.createdAt),
    );
  const together = games.filter(({ record }) => record.seats.filter(isPerson).length > 1);
  const rounds = games.filter(({ record }) => record.origin?.type === 'duel');
  const playedOut = rounds.map(({ record }) => record).filter(({ status }) => status === 'finished');
  // A duel counts once both have played it out.
  const duels = playedOut.filter(
    (own) => own.hostId === id && playedOut.some((it) => it !== own && it.origin?.id === own.origin?.id),
  ).length;
  return {
    name,
    duels,
    duelPings: others.filter((it) => textOf(it).includes('challenges you to a duel')).length,
    begun: [...together, ...rounds].filter((game) => turnActionsIn(game).some(({ by }) => by === id)).length,
    finished:
      duels + together.filter((game) => finishers(game).length > 1 && finishers(game).includes(id)).length,
    ownPings: theirs.length - others.length,
    otherPings: others.length,
    mostOtherPings: mostInADay(others),
    mostInvitations: mostInADay(others.filter((it) => !isForPromptRematch(it))),
  };
}

function mostInADay(pings: readonly Message[]): number {
  const times = pings.map(({ createdAt }) => createdAt);
  return Math.max(0, ...times.map((from) => times.filter((it) => within(DAY, from, it)).length));
}

function within(span: number, from: number, time: number): boolean {
  return time >= from && time < from + span;
}

/** Those who made at least half of their seat's plays, in a game that was played out. */
function finishers(game: Game): string[] {
  const { seats, ending } = game.record;
  if (ending?.reason !== 'played-out') return [];
  return seats.flatMap((player, seat) => {
    if (!isPerson(player)) return [];
    const plays = turnActionsIn(game).filter((it) => it.seat === seat);
    return 2 * plays.filter(({ by }) => by === player.userId).length >= plays.length ? player.userId : [];
  });
}

function turnActionsIn({ log }: Game): TurnAction[] {
  return log.filter((it): it is LogEntry & TurnAction => it.type === 'play').filter(({ forced }) => !forced);
}

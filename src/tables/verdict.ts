// How a game counts. It is decided once, as the game ends, and every screen and figure follows it.
import { at, sum } from '../lib/lists.js';
import {
  isPerson,
  isSolo,
  type Credit,
  type Ending,
  type Finding,
  type PublicRecord,
  type Seat,
  type SideScore,
  type TableEntry,
  type Verdict,
} from './record.js';
import type { LogEntry, TurnAction } from './rules.js';

/** A game is somebody's own if they made this much of their seat's plays, even if they are away at its end. */
export const OWN_SHARE = 3 / 4;

/** How many games the very same people may have rated within a day. */
export const RATED_PER_DAY = 3;

/** What a verdict goes by, besides the record. */
export interface Evidence {
  readonly log: readonly LogEntry[];
  tookPart(seat: number): boolean;
  /** The rules have put that seat out, so nothing that its person does afterwards changes its place. */
  readonly isOut?: (seat: number) => boolean;
  /** The rules named their winners only because somebody left. */
  readonly cutShort?: boolean;
  /** The game's rows in the ledger. */
  readonly credits: readonly Pick<Credit, 'userId' | 'gems' | 'practice'>[];
  /** Whether these very people have had their rated games for the day. */
  readonly repeat: boolean;
  /** Whether it is a game of two that must have a winner. */
  readonly decisive?: boolean;
}

export type Judged = Pick<PublicRecord, 'winners'> & { readonly verdict: Verdict };

type Decision = Pick<Verdict, 'why'> & {
  readonly findings: readonly Omit<Finding, 'gems' | 'practiceGems'>[];
};

/** A tier, and a score within it. */
type Merit = readonly [number, number];

const NO_RESULT = { result: null, forfeit: null, places: [] } as const;

/** `game.winners` are those of the rules, if they named any. */
export function judge(game: PublicRecord, ending: Ending, evidence: Evidence): Judged {
  const { seats } = game;
  const { why, findings } =
    (evidence.decisive && forceDecision(game, ending, evidence)) || decideOrCallOff(game, ending, evidence);
  const credited = (seat: number, practice: boolean): number => {
    const person = seats[seat];
    const own = evidence.credits.filter((it) => isPerson(person) && it.userId === person.userId);
    return sum(own.filter((it) => Boolean(it.practice) === practice).map(({ gems }) => gems));
  };
  return {
    winners: findings.flatMap(({ result }, seat) => (result === 'won' ? [seat] : [])),
    verdict: {
      why,
      unrated: findings.some(({ result }) => result) ? whyUnrated(game, evidence) : 'no-result',
      findings: findings.map((it, seat) => ({
        gems: credited(seat, false),
        practiceGems: credited(seat, true),
        ...it,
      })),
      ...(evidence.decisive && { decisive: true }),
    },
  };
}

/** A game among several people in which fewer than two took part. */
export function isUnopposed(game: PublicRecord, tookPart: Evidence['tookPart']): boolean {
  return !isSolo(game) && takingPart(game, tookPart) < 2;
}

function takingPart({ seats }: PublicRecord, tookPart: Evidence['tookPart']): number {
  return seats.filter((it, seat) => isPerson(it) && tookPart(seat)).length;
}

/** A game that is unopposed has a result only if somebody took part, and it ran to its end or its time limit. */
function decideOrCallOff(game: PublicRecord, ending: Ending, evidence: Evidence): Decision {
  const decision = decide(game, ending, evidence);
  if (!isUnopposed(game, evidence.tookPart)) return decision;
  const ranItsCourse = ending.reason === 'overtime' || (ending.reason === 'played-out' && !evidence.cutShort);
  const isDecided = decision.findings.some(({ result }) => result === 'won');
  return ranItsCourse && isDecided && takingPart(game, evidence.tookPart) > 0
    ? decision
    : { why: 'called-off', findings: game.seats.map(() => NO_RESULT) };
}

/** How many of a seat's chosen plays its person made, and how many it had, in a game of turns. */
export function playsOf(log: readonly LogEntry[], seat: number): { own: number; all: number } {
  const plays = chosenPlays(log).filter((it) => it.seat === seat);
  return { own: plays.filter(({ by }) => !by.startsWith('computer:')).length, all: plays.length };
}

/** The numbers of the turns, from 0, that the computer played in a person's seat. */
export function standInTurns(seats: readonly Seat[], log: readonly LogEntry[]): Set<number> {
  return new Set(
    turnActionsIn(log).flatMap(({ seat, by }, turn) =>
      isPerson(seats[seat]) && by.startsWith('computer:') ? turn : [],
    ),
  );
}

/** The numbers of the turns whose only play was made at once. */
export function forcedTurns(log: readonly LogEntry[]): Set<number> {
  return new Set(turnActionsIn(log).flatMap(({ forced }, turn) => (forced ? turn : [])));
}

export function chosenPlays(log: readonly LogEntry[]): TurnAction[] {
  return turnActionsIn(log).filter(({ forced }) => !forced);
}

function turnActionsIn(log: readonly LogEntry[]): TurnAction[] {
  return log.filter((entry): entry is LogEntry & TurnAction => entry.type === 'play');
}

function whyUnrated(game: PublicRecord, { tookPart, repeat }: Evidence): Verdict['unrated'] {
  const { seats } = game;
  if (isUnopposed(game, tookPart)) return 'practice';
  if (!seats.every(isPerson)) return 'computer';
  if (seats.some(({ headStart }) => headStart)) return 'head-start';
  return repeat ? 'repeat' : null;
}

/**
 * Whoever is gone at the end loses, and sides that are wholly gone rank last, the first to go lowest. The
 * rest rank by score if the game was played out, if nobody is left to play on against, or if a side that was
 * behind gave up, which puts it below the others that stayed. Any other stop decides nothing between them.
 */
function decide(game: PublicRecord, ending: Ending, evidence: Evidence): Decision {
  const sides = ending.standings;
  const { isOut = () => false } = evidence;
  const { gone, excused, quitter, walkedAway } = departures(game, ending, evidence);
  const stayed = sides.filter((side) => side.seats.some((seat) => !gone.includes(seat)));
  const present = stayed.filter((side) => side.seats.some((seat) => ![...gone, ...excused].includes(seat)));
  const lead = Math.max(...stayed.map((side) => side.score));
  const gaveUp = stayed.find((side) => side.score < lead && side.seats.some((seat) => seat === quitter));
  const byCards = ending.reason === 'played-out' || (quitter !== null && present.length === 1);
  const decided = byCards || stayed.length === 1 || gaveUp !== undefined;
  if (sides.length < 2 || stayed.length === 0)
    return { why: walkedAway ? 'walked-away' : 'undecided', findings: game.seats.map(() => NO_RESULT) };

  const merit = (side: SideScore): Merit => {
    if (side.seats.every(isOut)) return [2, side.score];
    if (!stayed.includes(side)) return [0, Math.max(...side.seats.map((seat) => gone.indexOf(seat)))];
    if (side === gaveUp) return [1, 0];
    if (side.seats.some((seat) => game.winners.includes(seat))) return [3, 0];
    return [2, decided ? side.score : 0];
  };
  const merits = sides.map(merit);
  const places = merits.map((own) => merits.filter((other) => beats(other, own)).length);

  const findings = game.seats.map((player, seat): Decision['findings'][number] => {
    const own = sides.findIndex((side) => side.seats.includes(seat));
    if (own < 0 || (!decided && !gone.includes(seat))) return NO_RESULT;
    if (!gone.includes(seat) || (decided && isOut(seat)))
      return {
        result: places[own] === 0 ? 'won' : 'lost',
        forfeit: gaveUp && seat === quitter ? 'conceded' : null,
        places,
      };
    // A partner who stayed keeps the team's result; for the one who went, the team came last.
    const deserted = stayed.includes(at(sides, own));
    return {
      result: 'lost',
      forfeit: isPerson(player) && player.presence === 'away' ? 'away' : 'left',
      places: deserted ? places.with(own, sides.length) : places,
    };
  });
  if (stayed.length === 1 || gaveUp) return { why: 'forfeit', findings };
  return { why: byCards ? 'cards' : walkedAway ? 'walked-away' : 'undecided', findings };
}

/** Of two, whoever went or stopped first loses; else the score decides. Null if both walked away, or nobody took part. */
function forceDecision(game: PublicRecord, ending: Ending, evidence: Evidence): Decision | null {
  const { gone, quitter, walkedAway } = departures(game, ending, evidence);
  if (gone.length === 1) return decide(game, ending, evidence);
  if (quitter === null) {
    const isPlayed = !walkedAway && (evidence.tookPart(0) || evidence.tookPart(1));
    return isPlayed ? decide(game, { ...ending, reason: 'played-out' }, evidence) : null;
  }
  const places = ending.standings.map((side) => Number(side.seats.includes(quitter)));
  const forfeit = ending.by === null ? 'left' : 'conceded';
  return {
    why: 'forfeit',
    findings: game.seats.map((_, seat) =>
      seat === quitter ? { result: 'lost', forfeit, places } : { result: 'won', forfeit: null, places },
    ),
  };
}

function beats(a: Merit, b: Merit): boolean {
  return a[0] === b[0] ? a[1] > b[1] : a[0] > b[0];
}

/**
 * The seats that are forfeit, in the order in which their people went; those away but judged by the cards; and
 * the seat that ended the game. When the last person's leaving ended it, they count as having stopped it.
 */
function departures(
  { seats }: PublicRecord,
  ending: Ending,
  { log }: Evidence,
): { gone: number[]; excused: number[]; quitter: number | null; walkedAway: boolean } {
  const wentAt = new Map<number, number>();
  for (const [index, entry] of (log as readonly TableEntry[]).entries()) {
    if (entry.type !== 'presence') continue;
    if (entry.presence === 'here') wentAt.delete(entry.seat);
    else if (!wentAt.has(entry.seat)) wentAt.set(entry.seat, index);
  }
  const absent = seats
    .flatMap((person, seat) => (isPerson(person) && person.presence !== 'here' ? [seat] : []))
    .sort((a, b) => (wentAt.get(a) ?? -1) - (wentAt.get(b) ?? -1));
  const away = absent.filter((seat) => isPerson(seats[seat]) && seats[seat].presence === 'away');
  const everybody = absent.length === seats.filter(isPerson).length;
  const last = everybody && ending.reason !== 'played-out' ? (absent.at(-1) ?? null) : null;
  const walkedAway = last === null ? everybody : away.includes(last);
  const excused = away.filter((seat) => {
    const { own, all } = playsOf(log, seat);
    return (walkedAway && last !== null) || own >= all * OWN_SHARE;
  });
  return {
    gone: absent.filter((seat) => seat !== last && !excused.includes(seat)),
    excused,
    quitter: walkedAway ? null : (last ?? ending.by),
    walkedAway,
  };
}

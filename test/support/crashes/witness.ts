import type { SnapEntry } from '../../../src/games/snap/rules/types.js';
import type { SnapRecord } from '../../../src/games/snap/table/table-view.js';
import { raceLine } from '../../../src/games/snap/views/news.js';
import { cardText } from '../../../src/games/snap/views/words.js';
import { snarkas } from '../../../src/games/snarkas/rules/game.js';
import { replaySteps } from '../../../src/games/snarkas/rules/replay.js';
import type { SnarkasState } from '../../../src/games/snarkas/rules/types.js';
import type { SnarkasRecord } from '../../../src/games/snarkas/table/snarkas-table.js';
import { cardReader, cardRow } from '../../../src/games/snarkas/views/cards.js';
import { latestNews, newsLines } from '../../../src/games/snarkas/views/news.js';
import { namingFor, SHORT_NAME, TINY_NAME } from '../../../src/games/snarkas/views/parts.js';
import { at, sum } from '../../../src/lib/lists.js';
import type { Message } from '../../../src/local-discord/model.js';
import type { Store } from '../../../src/store/store.js';
import { seatOf, type TableRecord } from '../../../src/tables/record.js';
import type { LogEntry } from '../../../src/tables/rules.js';
import { forcedTurns, standInTurns } from '../../../src/tables/verdict.js';
import type { Party } from '../crowd/party.js';
import { FlipSpotter, type Screen } from '../crowd/screen.js';
import { READER, t } from '../english.js';

const HAND = /YOUR HAND.*\n(?:#+ (.*))?/;
const FLOP = /THE FLOP\n(?:#+ (.*))?/;
/** In words, or as marks alone. */
const MOMENTS = /(( · |\n)\*\*[^\n]*\*\*|( \p{Extended_Pictographic})+)\n$/u;
const RACE = /^(⚡|🤝|🐌).*/mu;
const ROUND_SCORE = /^### Round (\d+) score/;
const ROUND_GEMS = /^\*\*(.+)\*\*: \+(\d+)💎, now /gm;
const FINAL_GEMS = /^\*\*(.+)\*\*: \*\*(\d+)💎\*\*(?:\n-# (\d+)💎 of them)?/gm;
const SNAP_GEMS = /^(?:-# )?(\S+) (?:.* · )?\+(\d+)💎(?: practice)?$/gm;

/** What people were shown of one game, in the order in which they were. */
class Seen {
  readonly tables: string[] = [];
  readonly hands: { userId: string; turn: number; text: string }[] = [];
  readonly flips: string[] = [];
  readonly races: string[] = [];
  /** The text of each round's score, and under `ending` the game's last message. */
  readonly notices = new Map<string, string>();
  readonly spotter = new FlipSpotter();
  lastRace: string | undefined;
}

/** Notes all that one party is shown, and later holds the database to it. */
export class Witness {
  readonly counts = { plays: 0, flips: 0, races: 0, rounds: 0, games: 0, repeatedNotices: 0 };
  private readonly games = new Map<string, Seen>();
  /** Ended games that passed once, and are looked at again only at the very end. */
  private readonly cleared = new Set<string>();

  constructor(
    readonly party: Party,
    private readonly violate: (what: string) => void,
  ) {
    party.on('screen', (screen, message) => this.note(screen, message));
  }

  /** Everything shown must be in the stored log, and that log must replay. */
  checkNothingLost(store: Store, evenCleared = false): void {
    for (const [id, seen] of this.games) {
      if (this.cleared.has(id) && !evenCleared) continue;
      const record = store.games.find(id);
      const loss = record ? lossIn(record, store.games.log(id), seen) : 'the whole game is gone';
      if (loss) this.violate(`Lost in game ${id}: ${loss}`);
      if (loss) this.games.delete(id);
      else if (seen.notices.has('ending')) this.cleared.add(id);
    }
  }

  /** The gems that the round scores and endings announced for this person. */
  gemsAnnounced(name: string): number {
    const announced = ({ notices }: Seen): RegExpExecArray[] => {
      const ending = notices.get('ending');
      if (ending?.includes('No round was finished')) return [];
      if (ending) return [...ending.matchAll(this.party.kind === 'snap' ? SNAP_GEMS : FINAL_GEMS)];
      return [...notices.values()].flatMap((text) => [...text.matchAll(ROUND_GEMS)]);
    };
    return sum(
      [...this.games.values()]
        .flatMap(announced)
        .filter(([, side]) => side?.split(' & ').includes(name))
        .map(([, , gems, unfinished = 0]) => Number(gems) - Number(unfinished)),
    );
  }

  private note(screen: Screen, { onlyFor }: Message): void {
    const { kind, text, turn } = screen;
    const round = ROUND_SCORE.exec(text)?.[1];
    const id = round ? this.party.table?.screen.gameId : kind !== 'other' && screen.gameId;
    if (!id) return;
    const seen = this.games.get(id) ?? new Seen();
    this.games.set(id, seen);
    if (round || kind === 'ending') this.noteNotice(seen, round ?? 'ending', text);
    else if (kind === 'snarkas') seen.tables.push(text);
    else if (kind === 'snap') this.noteSnap(seen, screen);
    else if (kind === 'hand') {
      this.counts.plays += Math.max(0, turn - Math.max(0, ...seen.hands.map((hand) => hand.turn)));
      seen.hands.push({ userId: onlyFor ?? '', turn, text });
    }
  }

  private noteNotice({ notices }: Seen, name: string, text: string): void {
    const earlier = notices.get(name);
    if (earlier === undefined) this.counts[name === 'ending' ? 'games' : 'rounds']++;
    else if (saysAllOf(earlier, text) || saysAllOf(text, earlier)) this.counts.repeatedNotices++;
    else this.violate(`A result was announced twice, differently:\n${earlier}${text}`);
    notices.set(name, text);
  }

  private noteSnap(seen: Seen, screen: Screen): void {
    const card = seen.spotter.spot(screen);
    const race = RACE.exec(screen.text)?.[0];
    if (card) seen.flips.push(card);
    if (card) this.counts.flips++;
    if (!race || race === seen.lastRace) return;
    seen.races.push((seen.lastRace = race));
    this.counts.races++;
  }
}

/** A copy that got its picture has less room, so it may leave out lines or put them in small print. */
function saysAllOf(text: string, other: string): boolean {
  return other.split('\n').every((line) => text.includes(line.replace(/^-# /, '')));
}

function lossIn(record: TableRecord, log: LogEntry[], seen: Seen): string | undefined {
  if (seen.notices.has('ending') && !record.ending) return 'its ending';
  try {
    return record.kind === 'snap'
      ? lossInSnap(record as SnapRecord, log as SnapEntry[], seen)
      : lossInSnarkas(record as SnarkasRecord, log, seen);
  } catch (error) {
    return String(error);
  }
}

function lossInSnarkas(record: SnarkasRecord, log: LogEntry[], seen: Seen): string | undefined {
  const steps = record.state ? replaySteps(record.options, record.seats.length, log) : [];
  if (record.state && record.state.turnNumber !== steps.at(-1)?.turnNumber) return 'its state is not its log';
  const reader = cardReader(READER, record.options);
  const showsFlop = (text: string, { flop }: SnarkasState): boolean =>
    (FLOP.exec(text)?.[1] ?? '') === cardRow(flop, reader);

  // After a round's last play, the next deal has the same turn number and comes later.
  const byTurn = new Map(steps.map((state) => [state.turnNumber, state]));
  const hand = seen.hands.find(({ userId, turn, text }) => {
    const state = byTurn.get(turn);
    const cards = state && snarkas.view(state, seatOf(record, userId)).hand;
    return !cards || !showsFlop(text, state) || HAND.exec(text)?.[1] !== cardRow(cards, reader);
  });
  if (hand) return `the hand shown after play ${hand.turn}\n${hand.text}`;

  const [standIns, forced] = [standInTurns(record.seats, log), forcedTurns(log)];
  const table = firstMissing(seen.tables, steps, 0, (text, state) => {
    if (!showsFlop(text, state)) return false;
    const news = latestNews({ game: state, standIns, forced }).map((it) => ({ ...it, moments: [] }));
    const told = (form: 'small' | 'counted', width?: number): string =>
      newsLines(news, state, namingFor(null, record, state, t, width), form, reader)[0]?.slice(
        '-# '.length,
      ) ?? ' dealt.';
    // The last play stands right above the Flop, with at most its moments between them.
    const newest = text.slice(0, text.indexOf('-# THE FLOP')).replace(MOMENTS, '\n');
    return [told('small'), told('small', SHORT_NAME), told('counted', TINY_NAME)].some((it) =>
      newest.endsWith(`${it}\n`),
    );
  });
  return table && `the table\n${table}`;
}

function lossInSnap(record: SnapRecord, log: SnapEntry[], seen: Seen): string | undefined {
  const unlogged = record.state?.unlogged;
  const flips = [...log.filter((entry) => entry.type === 'flip'), ...(unlogged ? [unlogged] : [])];
  const flip = firstMissing(
    seen.flips,
    flips,
    1,
    (shown, { card }) => shown === cardText(card, record.options),
  );
  if (flip) return `the flip of ${flip}`;

  const races = log.filter((entry) => entry.type === 'race');
  const race = firstMissing(seen.races, races, 1, (shown, entry) => shown === raceLine(record, entry, t));
  return race && `the race "${race}"`;
}

/** The first text that has no match in `stored`, in order. With a `stride` of 0, one item may match several. */
function firstMissing<T>(
  shown: readonly string[],
  stored: readonly T[],
  stride: 0 | 1,
  matches: (text: string, item: T) => boolean,
): string | undefined {
  let place = 0;
  for (const text of shown) {
    while (place < stored.length && !matches(text, at(stored, place))) place++;
    if (place === stored.length) return text;
    place += stride;
  }
  return undefined;
}

// What an ended game shows of each of its people.
import { readLog } from '../../store/games/game-rows.js';
import type { StoreCore } from '../../store/stored-feature.js';
import type { Readings } from '../../tables/aims.js';
import { isAnonymous } from '../../tables/anonymous.js';
import { gameOf } from '../../tables/game.js';
import { headStartOf, isPerson, isPractice, isSolo, type TableRecord } from '../../tables/record.js';
import { OWN_SHARE, playsOf } from '../../tables/verdict.js';
import { dailyStreakWith } from '../daily/index.js';
import type { COMMON } from './measures.js';

export interface Performance {
  readonly userId: string;
  readonly readings: Readings;
  /** What it does to their wins in a row. */
  readonly streak: 'grows' | 'ends' | 'stands';
}

export function performancesIn(store: StoreCore, game: TableRecord): Performance[] {
  const { seats, verdict } = game;
  const log = readLog(store.sql, game.id);
  const { rules, aims } = gameOf(store.modules.games, game);
  const ofGame = aims?.read(game, log);
  const people = seats.filter((it, seat) => isPerson(it) && rules.tookPart(log, seat)).length;
  const isLevel = !hasHeadStart(game);
  const isAgainstHard = isSolo(game) && seats.every((it) => isPerson(it) || it.level === 'hard');
  const wonMeeting =
    Boolean(game.private) && store.modules.features.some((it) => it.wonMeeting?.(store, game));
  return seats.flatMap((person, seat): Performance | [] => {
    const finding = verdict?.findings[seat];
    if (!finding || !isPerson(person) || isAnonymous(person.userId)) return [];
    const { own, all } = playsOf(log, seat);
    const played = finding.result !== null && !finding.forfeit && own >= all * OWN_SHARE;
    const won = played && finding.result === 'won';
    const beatPerson =
      won && !isPractice(game) && seats.some((it, other) => isPerson(it) && !game.winners.includes(other));
    const common: Readings<keyof typeof COMMON> = {
      games: Number(played),
      wins: Number(won || wonMeeting),
      winsOverPeople: Number(beatPerson || wonMeeting),
      winsOverHard: Number(won && isAgainstHard && isLevel),
      people: played ? people : 0,
      dailyStreak: dailyStreakWith(store, game),
      gems: finding.gems + finding.practiceGems,
    };
    const lost = finding.result === 'lost';
    const streak = isPractice(game) ? 'stands' : lost ? 'ends' : won && isLevel ? 'grows' : 'stands';
    return { userId: person.userId, readings: { ...common, ...ofGame?.[seat] }, streak };
  });
}

export function hasHeadStart({ seats }: TableRecord): boolean {
  return seats.some((seat) => headStartOf(seat) > 0);
}

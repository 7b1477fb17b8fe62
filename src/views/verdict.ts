// A verdict in words. The ending, the hands and the replay all say it through these.
import type { Language } from '../language/language.js';
import { isAnonymous } from '../tables/anonymous.js';
import { isPerson, type PublicRecord } from '../tables/record.js';
import { RATED_PER_DAY } from '../tables/verdict.js';
import { dotted, present, type Optional } from './components.js';
import { seatName } from './words.js';

/** Leaves room on a phone for the figures beside it. */
const NAME_WIDTH = 12;

/** Who won, or that nobody did. `game` is the game's name. */
export function headline(
  { seats, winners, verdict, ending }: PublicRecord,
  game: string,
  t: Language,
): string {
  if (verdict?.why === 'called-off') return `### ${t('verdict.called-off', { game })}`;
  if (winners.length === 0) return `### ${t('ending.stopped', { game })}`;
  const names = t.and(winners.map((seat) => seatName(t, seats, seat)));
  const sides = ending?.standings.filter((side) => side.seats.some((seat) => winners.includes(seat))) ?? [];
  return `## 🏆 ${sides.length > 1 ? t('verdict.shared', { names }) : t('ending.wins', { names, count: winners.length })}`;
}

/** Whatever decided the game that wasn't the cards. */
export function reasons({ seats, verdict, status }: PublicRecord, t: Language): string[] {
  if (!verdict) return [];
  const { why, findings, decisive } = verdict;
  const forfeits = (['conceded', 'left', 'away'] as const).map((forfeit) => {
    const names = findings.flatMap((it, seat) => (it.forfeit === forfeit ? seatName(t, seats, seat) : []));
    const how = decisive && forfeit === 'conceded' ? 'stopped' : forfeit;
    return names.length > 0 && t(`verdict.forfeit.${how}`, { names: t.and(names), count: names.length });
  });
  // Beside computers alone, nobody stayed.
  const goesUnsaid = why === 'forfeit' || (why === 'undecided' && seats.filter(isPerson).length === 1);
  const general =
    why === 'cards'
      ? status === 'stopped' && t(decisive ? 'verdict.why.cut-short' : 'verdict.why.cards')
      : !goesUnsaid && t(`verdict.why.${why}`);
  return present([...forfeits, general, verdict.unrated === 'practice' && t('verdict.why.practice')]);
}

export interface CreditLines {
  /** By user: what stands before their gems. */
  readonly figures?: ReadonlyMap<string, string>;
  readonly smallPrint?: Optional<string>;
}

/** Which credits a message tells, if not all. */
interface CreditsShown {
  readonly onlySeat?: number;
  /** Leaves out gems that are just the side's score. */
  readonly scoresAreGems?: boolean | undefined;
  readonly smallPrint?: boolean;
}

/** What each person was credited, and why the game wasn't rated. */
export function creditLines(
  { seats, verdict, ending }: PublicRecord,
  added: readonly CreditLines[],
  t: Language,
  { onlySeat, scoresAreGems = false, smallPrint = true }: CreditsShown = {},
): string[] {
  if (!verdict) return [];
  const credits = seats.flatMap((person, seat) => {
    const finding = verdict.findings[seat];
    if (!finding || !isPerson(person) || isAnonymous(person.userId) || seat !== (onlySeat ?? seat)) return [];
    const { gems, practiceGems } = finding;
    const score = ending?.standings.find((side) => side.seats.includes(seat))?.score;
    const isSaid = scoresAreGems && gems === score;
    const won = dotted(
      gems > 0 && !isSaid && t('verdict.gems', { gems }),
      practiceGems > 0 &&
        t(scoresAreGems && practiceGems === score ? 'verdict.all-practice' : 'verdict.practice-gems', {
          gems: practiceGems,
        }),
    );
    const figures = dotted(...added.map((it) => it.figures?.get(person.userId)), won);
    const name = onlySeat === undefined ? seatName(t, seats, seat, NAME_WIDTH) : t('name.you');
    const line = figures ? `${name} ${figures}` : !isSaid && `${name} ${t('verdict.no-gems')}`;
    return { line, won };
  });
  if (credits.length === 0) return [];
  const { unrated } = verdict;
  const people = credits.map(({ line }) => line);
  const subject = unrated ? 'gems' : credits.some(({ won }) => won) ? 'both' : 'rating';
  const lonePerson = seats.filter(isPerson).length === 1;
  return present([
    people.some(Boolean) && `-# ${t(`verdict.heading.${subject}`)}`,
    ...people,
    unrated &&
      unrated !== 'no-result' &&
      unrated !== 'practice' &&
      !lonePerson &&
      `-# ${t(`verdict.unrated.${unrated}`, { games: RATED_PER_DAY })}`,
    ...added.map((it) => smallPrint && it.smallPrint && `-# ${it.smallPrint}`),
  ]);
}

/** The result, as one seat is told it. */
export function outcomeFor(table: PublicRecord, seat: number, t: Language): string {
  const result = table.verdict?.findings[seat]?.result;
  if (table.winners.includes(seat)) return [`**${t('turns.over.won')}**`, ...reasons(table, t)].join(' ');
  const winners = table.winners.map((it) => seatName(t, table.seats, it));
  const outcome =
    winners.length > 0
      ? t('turns.over.lost', { names: t.and(winners), count: winners.length })
      : t(result || table.status === 'stopped' ? 'turns.over.stopped' : 'turns.over.no-winner');
  return [`**${outcome}**`, ...reasons(table, t)].join(' ');
}

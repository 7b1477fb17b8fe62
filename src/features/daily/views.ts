import type { Club } from '../../discord/interactions/club.js';
import type { SnarkasOptions, SnarkasView } from '../../games/snarkas/rules/types.js';
import { roundHand, roundSummary, type HandShown } from '../../games/snarkas/seeded-round/views.js';
import { ACCENT_COLOUR } from '../../games/snarkas/views/parts.js';
import type { Language } from '../../language/language.js';
import { at } from '../../lib/lists.js';
import type { PublicRecord } from '../../tables/record.js';
import {
  ACCENT,
  button,
  customId,
  divider,
  dotted,
  panel,
  row,
  text,
  type Message,
} from '../../views/components.js';
import { shrinking, squeezing } from '../../views/fit/forms.js';
import type { Reader } from '../../views/game-views.js';
import { listedNames, rankMark, relativeTime, signed } from '../../views/words.js';
import { reviewButton } from '../coach/index.js';
import {
  dailyScore,
  type Attempt,
  type DailyBoard,
  type DailyOrigin,
  type DailyResult,
  type Day,
} from './days.js';

const ROWS_SHOWN = 10;
const RIVALS_SHOWN = 5;

/** An attempt as its player sees it. */
export interface AttemptView {
  readonly table: PublicRecord<SnarkasOptions>;
  readonly game: SnarkasView;
  readonly origin: DailyOrigin;
}

/** A finished attempt, and how it stands. */
export interface Outcome extends AttemptView {
  readonly board: DailyBoard;
  readonly streak: number;
  readonly voided: boolean;
  /** What other features say of it. */
  readonly news: readonly string[];
}

export function invitation(day: Day, board: DailyBoard, streak: number, t: Language): Message {
  return squeezing(
    panel(
      ACCENT_COLOUR,
      text(
        `### ${dailyHeading(day, t)}`,
        t('daily.invitation'),
        `-# ${t('daily.terms', { when: relativeTime(board.endsAt) })}`,
      ),
      streak > 0 && text(t('daily.streak.at-stake', { streak })),
      divider(),
      text(...dailyBoardLines(board, null, t, RIVALS_SHOWN)),
      row(playDailyButton(t), dailyRulesButton(t)),
    ),
  );
}

/** For somebody whose attempt was erased with the rest of their data. */
export function spentMessage(board: DailyBoard, t: Language): Message {
  return panel(
    ACCENT_COLOUR,
    text(
      `### ${dailyHeading(board.day, t)}`,
      t('daily.spent'),
      `-# ${t('daily.next', { when: relativeTime(board.endsAt) })}`,
    ),
    divider(),
    text(...dailyBoardLines(board, null, t, RIVALS_SHOWN)),
  );
}

export function dailyHand(attempt: Attempt, shown: HandShown, reader: Reader): Message {
  const { t } = reader;
  const { par } = attempt.origin;
  const aim = par === undefined ? t('daily.name') : t('daily.hand', { par: signed(t, par) });
  return roundHand(attempt, { aim, playPress: 'daily-play', pagePress: 'daily-page' }, shown, reader);
}

export function resultMessage(
  outcome: Outcome,
  club: Pick<Club, 'hasBot' | 'isAlone'>,
  reader: Reader,
): Message {
  const { t } = reader;
  const { table, game, origin, board, voided } = outcome;
  const own = at(game.sides, 0).total;
  const page = (rivals: number, isBrief: boolean): Message =>
    panel(
      accentOf(outcome),
      ...roundSummary(dailyHeading(origin.id, t), game, reader, isBrief),
      text(
        `# ${signed(t, dailyScore(table))}`,
        parLine(outcome, t) || t('daily.par.unknown'),
        `-# ${voided ? t('daily.result.voided') : t('daily.result.kept', { gems: own })}`,
        ...outcome.news,
      ),
      divider(),
      text(standingLine(outcome, t), ...dailyBoardLines(board, table.hostId, t, rivals)),
      text(`-# ${t('daily.next', { when: relativeTime(board.endsAt) })}`),
      row(
        !voided &&
          !club.isAlone &&
          button(t('daily.share'), customId('daily-share', table.id), 'primary', origin.shared),
        reviewButton(table.id, t),
        button(t('ending.replay'), customId('replay', table.id)),
        club.hasBot && remindButton(t),
        origin.par === undefined && button(t('daily.par.show'), attemptId(table)),
      ),
    );
  return shrinking(RIVALS_SHOWN + 1, (cut) =>
    squeezing(page(Math.max(0, RIVALS_SHOWN - cut), cut > RIVALS_SHOWN)),
  );
}

/** For /gems. */
export function dailyFigures(results: readonly DailyResult[], streak: number, t: Language): string {
  if (results.length === 0) return t('daily.profile.none');
  const gaps = results.flatMap(({ score, par }) => (par === null ? [] : score - par));
  return t('daily.profile', { streak, beaten: gaps.filter((gap) => gap > 0).length, played: gaps.length });
}

/** The `custom_id` that shows an attempt as it now stands. */
export function attemptId({ id }: Pick<Attempt, 'id'>): string {
  return customId('daily-page', id);
}

export function accentOf({ table, origin }: Outcome): number {
  return dailyScore(table) >= (origin.par ?? Infinity) ? ACCENT.gold : ACCENT_COLOUR;
}

export function parLine({ table, origin }: Outcome, t: Language): string | false {
  if (origin.par === undefined) return false;
  const gap = dailyScore(table) - origin.par;
  const values = { gap: Math.abs(gap), par: signed(t, origin.par) };
  return t(gap > 0 ? 'daily.par.above' : gap < 0 ? 'daily.par.below' : 'daily.par.level', values);
}

export function standingLine({ table, board, streak }: Outcome, t: Language): string {
  const own = board.rows.find(({ userId }) => userId === table.hostId);
  return dotted(
    own ? t('daily.place', { rank: own.rank, of: board.rows.length }) : t('daily.place.none'),
    streak > 0 && t('daily.streak', { streak }),
  );
}

/** Not one of Discord's timestamps, which would show readers in other time zones another date. */
export function dailyHeading(day: Day, t: Language): string {
  const date = new Date(day).toLocaleDateString(t.code, {
    day: 'numeric',
    month: 'long',
    timeZone: 'UTC',
  });
  return t('daily.heading', { date });
}

/** Opens today's deal for whoever presses it, privately. */
export function playDailyButton(t: Language): ReturnType<typeof button> {
  return button(t('daily.play'), customId('daily'), 'go');
}

export function dailyRulesButton(t: Language): ReturnType<typeof button> {
  return button(t('table.rules'), customId('daily-rules', 0));
}

/** Asks for a ping before a streak would end, or undoes that. */
export function remindButton(t: Language): ReturnType<typeof button> {
  return button(t('daily.remind'), customId('daily-remind'));
}

/** The top of a board, with the viewer's own row wherever it is. */
export function dailyBoardLines(
  { rows, par: sharedPar }: DailyBoard,
  viewerId: string | null,
  t: Language,
  count = ROWS_SHOWN,
): string[] {
  if (rows.length === 0) return [t('daily.board.empty')];
  const shown = rows.filter(({ userId }, index) => index < count || userId === viewerId);
  const names = listedNames(t, shown);
  return shown.map(({ userId, score, par, rank }, index) => {
    const ownPar = sharedPar === null && par !== null && t('daily.board.own-par', { par: signed(t, par) });
    const line = dotted(at(names, index), signed(t, score), ownPar);
    return `${rankMark(t, rank)} ${userId === viewerId ? `**${line}**` : line}`;
  });
}

/** A day's board, for anybody. It gives no card away. */
export function dailyBoardMessage(board: DailyBoard, t: Language): Message {
  const { day, par, rows } = board;
  return panel(
    ACCENT.gold,
    text(
      `### ${dailyHeading(day, t)}`,
      par !== null && `-# ${t('daily.board.par', { par: signed(t, par), count: rows.length })}`,
    ),
    text(...dailyBoardLines(board, null, t)),
    row(playDailyButton(t)),
  );
}

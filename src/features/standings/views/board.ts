import type { APIButtonComponent } from 'discord-api-types/v10';
import type { Language } from '../../../language/language.js';
import { at } from '../../../lib/lists.js';
import {
  ACCENT,
  button,
  customId,
  divider,
  dotted,
  menu,
  panel,
  row,
  text,
  type Message,
} from '../../../views/components.js';
import type { Offer, Reader } from '../../../views/game-views.js';
import {
  gems,
  listedNames,
  localTime,
  millis,
  rankMark,
  rating,
  relativeTime,
  safeName,
} from '../../../views/words.js';
import { ALL_GAMES, BOARD_FIGURES, PAGE_SIZE, type Board, type BoardChoice } from '../rules/board.js';
import { beganInWeek, PERIODS, turnOf, type Period } from '../rules/periods.js';

type Row = ReturnType<typeof row>;

const SCORES: Record<BoardChoice['by'], (t: Language, score: number, provisional?: boolean) => string> = {
  gems,
  wins: (t, count) => t('count.wins', { count }),
  rating,
  time: millis,
};

export function figureName(by: BoardChoice['by'], offer: Offer): string {
  return offer.t(`board.measure.${by}`, { game: timedGames(offer) });
}

/** What a board can be limited to: each choice's name, by its value. */
export function gameFilters({ t, games }: Offer): Map<string, string> {
  const all = t('board.all-games', { games: games.length });
  return new Map([[ALL_GAMES, all], ...games.map(({ kind, views }) => [kind, views.name(t)] as const)]);
}

export function periodName(period: Period, season: number, t: Language): string {
  return t(`board.period.${period}`, { season, last: season - 1 });
}

/** The periods that mean something in a season. */
export function periodsIn(season: number): Period[] {
  return PERIODS.filter((period) => season > 1 || (period !== 'last-season' && period !== 'all-seasons'));
}

export function boardView(
  board: Board,
  viewerId: string,
  now: number,
  reader: Reader,
  pages: readonly APIButtonComponent[] = [],
): Message {
  const { choice, season, own, size } = board;
  const { t } = reader;
  const filters = gameFilters(reader);
  return panel(
    ACCENT.gold,
    heading(board, reader),
    boardRows(board, viewerId, reader),
    divider(),
    text(
      own
        ? t('board.own-place', {
            rank: own.rank,
            size,
            score: SCORES[choice.by](t, own.score, own.provisional),
          })
        : t(isPast(choice.period) ? 'board.no-place' : 'board.no-place-yet'),
      `-# ${whatCounts(board, reader)}`,
      board.rows.some(({ provisional }) => provisional) && `-# ${t('rating.provisional')}`,
      whenItTurns(board, now, t),
      choice.period === 'week' && beganInWeek(board.season, now) && `-# ${t('board.whole-week')}`,
    ),
    size > PAGE_SIZE && pager(board, t),
    chooser(choice, 'by', BOARD_FIGURES, (by) => t(`board.by.${by}`, { game: timedGames(reader) })),
    choice.by !== 'time' && chooser(choice, 'game', [...filters.keys()], (game) => filters.get(game) ?? game),
    chooser(choice, 'period', periodsIn(season.number), (period) => periodName(period, season.number, t)),
    size + pages.length > 0 &&
      row(size > 0 && button(t('board.share'), controlId('share', choice, board.page)), ...pages),
  );
}

/** A page as it stands, for everybody. It is never edited: its button opens a private board. */
export function sharedBoardView(board: Board, sharer: string, reader: Reader): Message {
  const { t } = reader;
  return panel(
    ACCENT.gold,
    heading(board, reader),
    boardRows(board, null, reader),
    text(`-# ${t('board.shared-by', { name: safeName(t, sharer) })}`),
    row(boardButton(t('board.my-place'), board.choice)),
  );
}

export function boardButton(label: string, choice: BoardChoice): ReturnType<typeof button> {
  return button(label, controlId('open', choice, 0));
}

export function boardRows(
  { choice, rows }: Board,
  viewerId: string | null,
  reader: Reader,
): ReturnType<typeof text> {
  const { t } = reader;
  const names = listedNames(t, rows, 16);
  const lines = rows.map((it, index) => {
    const name = at(names, index);
    return `${rankMark(t, it.rank)} ${it.userId === viewerId ? t('board.you', { name }) : name} · **${SCORES[choice.by](t, it.score, it.provisional)}**`;
  });
  return text(lines.join('\n') || t(isPast(choice.period) ? 'board.empty' : 'board.empty-yet'));
}

function heading({ choice, season }: Board, reader: Reader): ReturnType<typeof text> {
  const { t } = reader;
  const game = choice.by === 'time' ? timedGames(reader) : gameFilters(reader).get(choice.game);
  return text(
    `## ${dotted(t('board.title'), figureName(choice.by, reader))}`,
    `-# ${dotted(game, periodName(choice.period, season.number, t))}`,
  );
}

function timedGames({ t, games }: Offer): string {
  return t.and(games.filter(({ timed }) => timed).map(({ views }) => views.name(t)));
}

function isPast(period: Period): boolean {
  return period === 'last-week' || period === 'last-season';
}

function whatCounts({ choice, practiceCounts }: Board, { t, games }: Reader): string {
  switch (choice.by) {
    case 'gems':
      return t(practiceCounts ? 'board.counts.all-gems' : 'board.counts.gems');
    case 'wins':
      return t('board.counts.wins');
    case 'rating':
      return t('board.counts.rating', { games: choice.game === ALL_GAMES ? games.length : 1 });
    case 'time':
      return t('board.counts.time');
  }
}

function whenItTurns({ choice: { period }, season }: Board, now: number, t: Language): string | false {
  const turn = turnOf(period, now);
  if (turn !== null)
    return `-# ${t('board.turns', { period, when: relativeTime(turn), day: localTime(turn, 'F') })}`;
  if (season.startedAt === null || period === 'all-seasons') return false;
  return `-# ${t(period === 'all' ? 'board.season-began' : 'board.season-ended', { day: localTime(season.startedAt, 'D') })}`;
}

function controlId(control: string, { by, game, period }: BoardChoice, page: number): string {
  return customId('board', control, by, game, period, page);
}

function pager({ choice, page, size, own }: Board, t: Language): Row {
  const pages = Math.ceil(size / PAGE_SIZE);
  return row(
    button('◀', controlId('back', choice, Math.max(0, page - 1)), 'plain', page === 0),
    button(`${page + 1} / ${pages}`, controlId('here', choice, page), 'plain', true),
    button('▶', controlId('next', choice, page + 1), 'plain', page === pages - 1),
    own && own.page !== page
      ? button(t('board.me'), controlId('me', choice, own.page))
      : page > 1 && button(t('board.top'), controlId('top', choice, 0)),
  );
}

function chooser<Key extends keyof BoardChoice>(
  choice: BoardChoice,
  key: Key,
  values: readonly BoardChoice[Key][],
  label: (value: BoardChoice[Key]) => string,
): Row {
  const options = values.map((value) => ({ label: label(value), value, default: value === choice[key] }));
  return row(menu(controlId(key, choice, 0), label(choice[key]), options));
}

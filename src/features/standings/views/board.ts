import type { APIButtonComponent } from 'discord-api-types/v10';
import type { Language } from '../../../language/language.js';
import { at } from '../../../lib/lists.js';
import {
  ACCENT,
  button,
  customId,
  dotted,
  menu,
  panel,
  present,
  row,
  rows,
  text,
  withRows,
  type Message,
} from '../../../views/components.js';
import { shrinking, squeezing } from '../../../views/fit/forms.js';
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

const NAME_WIDTH = 16;
const PODIUM = 3;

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
  const { choice, season, size } = board;
  const { t } = reader;
  const notes = present([
    board.rows.some(({ provisional }) => provisional) && t('rating.provisional'),
    whenItTurns(board, now, t),
    choice.period === 'week' && beganInWeek(season, now) && t('board.whole-week'),
  ]).map((it) => `-# ${it}`);
  const buttons = present([
    size > 0 && button(t('board.share'), controlId('share', choice, board.page)),
    ...pages,
  ]);
  // On a full screen the two lines that the menu repeats go, then the lower rows shrink, and then the notes go.
  const page = (cut: number): Message =>
    withRows(
      panel(
        ACCENT.gold,
        text(title(board, reader), cut < 1 && subtitle(board, reader)),
        // High up, away from a second tap on the button that led here.
        ...rows(buttons),
        boardRows(board, viewerId, reader, cut < 3 ? PAGE_SIZE : PODIUM),
        text(
          ownLine(board, t),
          cut < 2 && `-# ${whatCounts(choice.by, board, reader)}`,
          ...notes.slice(0, most - Math.max(3, cut)),
        ),
        chooser(board, reader),
      ),
      size > PAGE_SIZE && pager(board, t),
    );
  const most = notes.length + 3;
  return shrinking(most, (cut) => (cut < most ? page(cut) : squeezing(page(cut))));
}

function ownLine({ choice, own, size, isHidden }: Board, t: Language): string {
  if (own)
    return t('board.own-place', {
      rank: own.rank,
      size,
      score: SCORES[choice.by](t, own.score, own.provisional),
    });
  if (isHidden) return t('profile.hidden');
  return t(isPast(choice.period) ? 'board.no-place' : 'board.no-place-yet');
}

/** A page as it stands, for everybody. It is never edited: its button opens a private board. */
export function sharedBoardView(board: Board, sharer: string, reader: Reader): Message {
  const { t } = reader;
  return squeezing(
    panel(
      ACCENT.gold,
      text(title(board, reader), subtitle(board, reader)),
      boardRows(board, null, reader),
      text(`-# ${t('board.shared-by', { name: safeName(t, sharer) })}`),
      row(boardButton(t('board.my-place'), board.choice)),
    ),
  );
}

export function boardButton(label: string, choice: BoardChoice): ReturnType<typeof button> {
  return button(label, controlId('open', choice, 0));
}

/** The rows after the first `large` are small print. */
export function boardRows(
  { choice, rows: places, namesakes }: Board,
  viewerId: string | null,
  reader: Reader,
  large = PAGE_SIZE,
): ReturnType<typeof text> {
  const { t } = reader;
  const names = listedNames(t, [...places, ...namesakes], NAME_WIDTH);
  const lines = places.map((it, index) => {
    const name = at(names, index);
    return `${index < large ? '' : '-# '}${rankMark(t, it.rank)} ${it.userId === viewerId ? t('board.you', { name }) : name} · **${SCORES[choice.by](t, it.score, it.provisional)}**`;
  });
  return text(lines.join('\n') || t(isPast(choice.period) ? 'board.empty' : 'board.empty-yet'));
}

function title({ choice }: Board, reader: Reader): string {
  return `### ${dotted(reader.t('board.title'), figureName(choice.by, reader))}`;
}

function subtitle({ choice, season }: Board, reader: Reader): string {
  const game = choice.by === 'time' ? timedGames(reader) : gameFilters(reader).get(choice.game);
  return `-# ${dotted(game, periodName(choice.period, season.number, reader.t))}`;
}

function timedGames({ t, games }: Offer): string {
  return t.and(games.filter(({ timed }) => timed).map(({ views }) => views.name(t)));
}

function isPast(period: Period): boolean {
  return period === 'last-week' || period === 'last-season';
}

function whatCounts(by: BoardChoice['by'], { choice, practiceCounts }: Board, { t, games }: Reader): string {
  switch (by) {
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
  if (turn !== null) return t('board.turns', { period, when: relativeTime(turn), day: localTime(turn, 'F') });
  if (season.startedAt === null || period === 'all-seasons') return false;
  return t(period === 'all' ? 'board.season-began' : 'board.season-ended', {
    day: localTime(season.startedAt, 'D'),
  });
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

/** One menu for the figure, the game and the period: a phone has no room for three. */
function chooser(board: Board, reader: Reader): Row {
  const { t } = reader;
  const { choice, season } = board;
  const figures = BOARD_FIGURES.map((by) => ({
    value: by,
    label: t(`board.by.${by}`, { game: timedGames(reader) }),
    description: whatCounts(by, board, reader),
  }));
  const games =
    choice.by === 'time' ? [] : [...gameFilters(reader)].map(([value, label]) => ({ value, label }));
  const periods = periodsIn(season.number).map((value) => ({
    value,
    label: periodName(value, season.number, t),
  }));
  const isChosen = ({ value }: { value: string }): boolean => Object.values(choice).includes(value);
  const options = [...figures, ...games, ...periods];
  return row(
    menu(
      controlId('choose', choice, 0),
      dotted(...options.filter(isChosen).map(({ label }) => label)),
      options.map((it) => ({ ...it, emoji: { name: isChosen(it) ? '🔘' : '⚪' } })),
    ),
  );
}

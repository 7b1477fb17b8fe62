import type { APIActionRowComponent, APIComponentInMessageActionRow } from 'discord.js';
import { GAME_FILTERS, MEASURES, PAGE_SIZE, type Board, type BoardChoice } from '../../standings/figures.js';
import { PERIODS, turnOf, type Period } from '../../standings/periods.js';
import { ACCENT, button, customId, divider, menu, panel, row, text, type Message } from '../components.js';
import { counted, figure, gems, relativeTime, safeName } from '../words.js';
import { GAME_NAMES, localTime, millis } from './words.js';

type Row = APIActionRowComponent<APIComponentInMessageActionRow>;

export const MEASURE_NAMES = { gems: 'Gems', wins: 'Wins', rating: 'Rating', time: 'Snap time' } as const;
export const FILTER_NAMES = { both: 'Both games', ...GAME_NAMES } as const;

const MEDALS = ['🥇', '🥈', '🥉'];

const SCORES: Record<BoardChoice['by'], (score: number) => string> = {
  gems,
  wins: (score) => counted(score, 'win'),
  rating: figure,
  time: millis,
};

export function periodName(period: Period, season: number): string {
  const names: Record<Period, string> = {
    all: season > 1 ? `Season ${season}` : 'All time',
    week: 'This week',
    'last-week': 'Last week',
    month: 'This month',
    'last-season': `Season ${season - 1}`,
    'all-seasons': 'All seasons',
  };
  return names[period];
}

/** The periods that mean something in a season. */
export function periodsIn(season: number): Period[] {
  return PERIODS.filter((period) => season > 1 || (period !== 'last-season' && period !== 'all-seasons'));
}

export function boardView(board: Board, viewerId: string, now: number): Message {
  const { choice, season, own, size } = board;
  const score = SCORES[choice.by];
  return panel(
    ACCENT.gold,
    ...headingAndRows(board, viewerId),
    divider(),
    text(
      own
        ? `Your place: **#${figure(own.rank)}** of ${figure(size)} · **${score(own.score)}**`
        : `Your place: none${isPast(choice.period) ? '' : ' yet'}`,
      `-# ${whatCounts(board)}`,
      whenItTurns(board, now),
    ),
    size > PAGE_SIZE && pager(board),
    chooser(choice, 'by', MEASURES, (by) => `By ${by === 'time' ? MEASURE_NAMES[by] : by}`),
    choice.by !== 'time' && chooser(choice, 'game', GAME_FILTERS, (game) => FILTER_NAMES[game]),
    chooser(choice, 'period', periodsIn(season.number), (period) => periodName(period, season.number)),
    size > 0 && row(button('Show the channel', controlId('share', choice, board.page))),
  );
}

/** A page as it stands, for everybody. It is never edited: its button opens a private board. */
export function sharedBoardView(board: Board, sharer: string): Message {
  return panel(
    ACCENT.gold,
    ...headingAndRows(board, null),
    text(`-# Shared by ${safeName(sharer)}`),
    row(boardButton('My place', board.choice)),
  );
}

export function boardButton(label: string, choice: BoardChoice): ReturnType<typeof button> {
  return button(label, controlId('open', choice, 0));
}

function headingAndRows({ choice, season, rows }: Board, viewerId: string | null): ReturnType<typeof text>[] {
  const lines = rows.map((it) => {
    const place = MEDALS[it.rank - 1] ?? `\`#${figure(it.rank)}\``;
    const name = safeName(it.name, 16);
    return `${place} ${it.userId === viewerId ? `**${name}** (you)` : name} · **${SCORES[choice.by](it.score)}**`;
  });
  return [
    text(
      `## Leaderboard · ${MEASURE_NAMES[choice.by]}`,
      `-# ${FILTER_NAMES[gameShown(choice)]} · ${periodName(choice.period, season.number)}`,
    ),
    text(lines.join('\n') || `Nobody is on this board${isPast(choice.period) ? '' : ' yet'}.`),
  ];
}

function gameShown({ by, game }: BoardChoice): BoardChoice['game'] {
  return by === 'time' ? 'snap' : game;
}

function isPast(period: Period): boolean {
  return period === 'last-week' || period === 'last-season';
}

function whatCounts({ choice, practiceCounts }: Board): string {
  switch (choice.by) {
    case 'gems':
      return practiceCounts ? 'Practice gems count too.' : 'Practice gems don’t count.';
    case 'wins':
      return 'Practice games don’t count.';
    case 'rating':
      return `Only games with no computer are rated.${choice.game === 'both' ? " Shown is each player's higher rating." : ''}`;
    case 'time':
      return "Each player's quickest right call, practice included.";
  }
}

function whenItTurns({ choice, season }: Board, now: number): string | false {
  const turn = turnOf(choice.period, now);
  if (turn !== null) {
    const next = choice.period === 'month' ? 'month' : 'week';
    return `-# The ${next} turns ${relativeTime(turn)}: ${localTime(turn, 'F')}.`;
  }
  if (season.startedAt === null || choice.period === 'all-seasons') return false;
  const day = localTime(season.startedAt, 'D');
  return choice.period === 'all' ? `-# This season began on ${day}.` : `-# That season ended on ${day}.`;
}

function controlId(control: string, { by, game, period }: BoardChoice, page: number): string {
  return customId('board', control, by, game, period, page);
}

function pager({ choice, page, size, own }: Board): Row {
  const pages = Math.ceil(size / PAGE_SIZE);
  return row(
    button('◀', controlId('back', choice, Math.max(0, page - 1)), 'plain', page === 0),
    button(`${page + 1} / ${pages}`, controlId('here', choice, page), 'plain', true),
    button('▶', controlId('next', choice, page + 1), 'plain', page === pages - 1),
    own && own.page !== page
      ? button('Me', controlId('me', choice, own.page))
      : page > 1 && button('Top', controlId('top', choice, 0)),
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

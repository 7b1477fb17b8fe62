import type { Language } from '../../../language/language.js';
import type { LogEntry } from '../../../tables/rules.js';
import {
  divider,
  dotted,
  panel,
  present,
  text,
  type Message,
  type Optional,
} from '../../../views/components.js';
import { whyEnded } from '../../../views/ending.js';
import type { PastGame } from '../../../views/game-views.js';
import { NAME_WIDTH, otherGames, outcomeLine, playedOn, stepButtons } from '../../../views/replay.js';
import { millis, seatName } from '../../../views/words.js';
import { eventsOf, type GameEvent } from '../rules/events.js';
import type { SnapOptions } from '../rules/options.js';
import { figuresOf } from '../rules/race-counts.js';
import type { RaceEntry, SnapEntry } from '../rules/types.js';
import { whyOver } from './summary.js';
import { ACCENT_COLOUR, cardText, penalty, terms, variantName } from './words.js';

type Name = (seat: number) => string;

/** What fits a phone's screen. With many players, each event takes more lines. */
function eventsPerPage(players: number): number {
  return players > 3 ? 3 : 5;
}

/** One page of an ended game's events, with why it ended and each player's figures for the whole game. */
export function snapReplay(
  game: PastGame<SnapOptions>,
  log: readonly LogEntry[],
  wanted: number,
  t: Language,
): Message {
  const { options, seats } = game;
  const name: Name = (seat) => seatName(t, seats, seat, NAME_WIDTH);
  const events = eventsOf(options, seats.length, log);
  const perPage = eventsPerPage(seats.length);
  const last = Math.max(0, Math.ceil(events.length / perPage) - 1);
  const page = Math.max(0, Math.min(wanted, last));
  const first = page * perPage;
  const shown = events.slice(first, first + perPage);
  const count = (type: string): number => events.filter(({ entry }) => entry.type === type).length;
  const end = (log as readonly SnapEntry[]).find((entry) => entry.type === 'end');
  const figures = figuresOf(log, game.seats.length).map(
    ({ racesWon, bestMs, falseCalls }, seat) =>
      `-# ${dotted(name(seat), t('snap.replay.won', { count: racesWon }), bestMs !== null && t('snap.best', { time: millis(t, bestMs) }), falseCalls > 0 && t('snap.false-calls', { count: falseCalls }))}`,
  );
  return panel(
    ACCENT_COLOUR,
    text(
      t('snap.replay.heading', { races: count('race'), falseCalls: count('false-call') }),
      `-# ${dotted(variantName(options, t), playedOn(game), last > 0 && t('help.page', { page: page + 1, pages: last + 1 }))}`,
    ),
    last > 0 && stepButtons(game.id, page, last),
    ...shown.map(({ entry, held }, index) => {
      const [what, ...details] = eventLines(entry, options, name, t);
      const cards = held?.map((cards, seat) => `${name(seat)} ${t.number(cards)}`);
      return text(
        `\`${first + index + 1}\` ${what}`,
        ...present([...details, cards && t('snap.replay.held', { cards: listed(cards) })]).map(
          (it) => `-# ${it}`,
        ),
      );
    }),
    divider(),
    text(
      outcomeLine(game, t),
      game.ending && whyEnded(game, game.ending, t),
      whyOver(game, end ?? null, t),
      ...figures,
    ),
    otherGames(t),
  );
}

/** What happened, and then the small print. */
function eventLines(
  entry: GameEvent['entry'],
  options: SnapOptions,
  name: Name,
  t: Language,
): Optional<string>[] {
  switch (entry.type) {
    case 'race':
      return raceLines(entry, options, name, t);
    case 'false-call':
      return [t('snap.news.false-call', { name: name(entry.seat) }), penalty(entry, options, t)];
    case 'out':
      return [t('snap.news.out', { name: name(entry.seat) }), t('snap.player.out', terms(options))];
    case 'leave':
      return [t('snap.news.leave', { name: name(entry.seat) })];
    case 'unstick':
      return [t('snap.news.unstick')];
  }
}

/** A line may break between two players, and nowhere else. */
function listed(players: readonly string[]): string {
  return players.map((it) => it.replaceAll(' ', '\u00a0')).join('\u00a0· ');
}

function raceLines(race: RaceEntry, options: SnapOptions, name: Name, t: Language): Optional<string>[] {
  const { winner, takers, cards } = race;
  const times = race.calls.map(
    ({ seat, ms, headStart }) =>
      `${name(seat)} ${millis(t, ms)}${headStart ? ` (−${t.number(headStart)})` : ''}`,
  );
  const winnerTook = takers.length === 1 && takers[0] === winner;
  const outcome =
    winner === null
      ? t(times.length > 0 ? 'snap.replay.tie' : 'snap.replay.no-press')
      : t('snap.replay.winner', { name: name(winner), cards: winnerTook ? cards : 0 });
  return [
    `${cardText(race.card, options)} · ${outcome}`,
    times.length > 0 && listed(times),
    // A tie's cards go to the pool, and in Irish Snap to the slowest.
    !winnerTook && t('snap.replay.takers', { cards, takers: takers.length, names: t.and(takers.map(name)) }),
  ];
}

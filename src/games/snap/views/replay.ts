import type { Language } from '../../../language/language.js';
import { at } from '../../../lib/lists.js';
import type { LogEntry } from '../../../tables/rules.js';
import {
  dotted,
  panel,
  paragraph,
  present,
  text,
  type Message,
  type Optional,
} from '../../../views/components.js';
import { whyEnded } from '../../../views/ending.js';
import { squeezing } from '../../../views/fit/forms.js';
import { pagesOf } from '../../../views/fit/pages.js';
import type { PastGame } from '../../../views/game-views.js';
import {
  NAME_WIDTH,
  otherGames,
  outcomeLine,
  playedOn,
  stepButtons,
  withOverruling,
} from '../../../views/replay.js';
import { millis, seatName } from '../../../views/words.js';
import { eventsOf, type GameEvent } from '../rules/events.js';
import type { SnapOptions } from '../rules/options.js';
import { figuresOf } from '../rules/race-counts.js';
import type { LateEntry, RaceEntry, SnapEntry } from '../rules/types.js';
import { whyOver } from './summary.js';
import { ACCENT_COLOUR, cardText, penalty, terms, variantName } from './words.js';

type Name = (seat: number) => string;

/** One page of an ended game: why it ended and each player's figures, and then its events. */
export function snapReplay(
  game: PastGame<SnapOptions>,
  log: readonly LogEntry[],
  wanted: number,
  t: Language,
): Message {
  const { options, seats } = game;
  const name: Name = (seat) => seatName(t, seats, seat, NAME_WIDTH);
  const events = eventsOf(options, seats.length, log);
  const told = events.map((event, index) => {
    const [what, ...details] = eventLines(event, options, name, t);
    const cards = event.held?.map((cards, seat) => `${name(seat)} ${t.number(cards)}`);
    const smallPrint = present([...details, cards && t('snap.replay.held', { cards: listed(cards) })]);
    return paragraph(`\`${index + 1}\` ${what}`, ...smallPrint.map((it) => `-# ${it}`));
  });
  const count = (type: string): number => events.filter(({ entry }) => entry.type === type).length;
  const heading = t('snap.replay.heading', { races: count('race'), falseCalls: count('false-call') });
  const render = (shown: readonly string[], page: number, last: number): Message =>
    panel(
      ACCENT_COLOUR,
      text(
        heading,
        `-# ${dotted(variantName(options, t), playedOn(game), last > 0 && t('help.page', { page: page + 1, pages: last + 1 }))}`,
      ),
      ...shown.map((it) => text(it)),
      // At the foot, where they stay under the thumb however tall a page is.
      last > 0 && stepButtons(game.id, page, last),
      otherGames(t),
    );
  const story = [overview(game, log, name, t), ...told];
  // No page has a longer number than this.
  const sample = (shown: string[]): Message => withOverruling(game, render(shown, told.length, story.length));
  const pages = pagesOf(story, sample);
  // The last page says how it ended too, unless it is the first.
  if (pages.length > 1) pages.push(...pagesOf([...(pages.pop() ?? []), outcomeLine(game, t)], sample));
  const last = pages.length - 1;
  const page = Math.max(0, Math.min(wanted, last));
  return squeezing(render(at(pages, page), page, last));
}

function overview(game: PastGame<SnapOptions>, log: readonly LogEntry[], name: Name, t: Language): string {
  const end = (log as readonly SnapEntry[]).find((entry) => entry.type === 'end');
  const figures = figuresOf(log, game.seats.length).map(
    ({ racesWon, bestMs, falseCalls }, seat) =>
      `-# ${dotted(name(seat), t('snap.replay.won', { count: racesWon }), bestMs !== null && t('snap.best', { time: millis(t, bestMs) }), falseCalls > 0 && t('snap.false-calls.short', { count: falseCalls }))}`,
  );
  return paragraph(
    outcomeLine(game, t),
    game.ending && whyEnded(game, game.ending, t),
    whyOver(game, end ?? null, t),
    ...figures,
  );
}

/** What happened, and then the small print. */
function eventLines(
  { entry, late }: GameEvent,
  options: SnapOptions,
  name: Name,
  t: Language,
): Optional<string>[] {
  switch (entry.type) {
    case 'race':
      return raceLines(entry, inVain(late, entry.shownAt, name, t), options, name, t);
    case 'unclaimed':
      return [
        dotted(cardText(entry.card, options), t('snap.replay.unclaimed')),
        listed(inVain(late, entry.shownAt, name, t)),
      ];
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

/** The presses that could not win, each with its time if the log has that. */
function inVain(late: readonly LateEntry[], shownAt: number, name: Name, t: Language): string[] {
  return late.map(({ seat, at: time, locked }) => {
    const why = t(locked ? 'snap.replay.locked' : 'snap.replay.late');
    return present([name(seat), time !== undefined && millis(t, time - shownAt), `(${why})`]).join(' ');
  });
}

function raceLines(
  race: RaceEntry,
  late: readonly string[],
  options: SnapOptions,
  name: Name,
  t: Language,
): Optional<string>[] {
  const { winner, takers, cards } = race;
  const times = race.calls.map(
    ({ seat, ms, headStart }) =>
      `${name(seat)} ${millis(t, ms)}${headStart ? ` (−${t.number(headStart)})` : ''}`,
  );
  const winnerTook = takers.length === 1 && takers[0] === winner;
  const outcome =
    winner === null
      ? t(`snap.replay.${times.length > 0 ? 'tie' : late.length > 0 ? 'unclaimed' : 'no-press'}`)
      : t('snap.replay.winner', { name: name(winner), cards: winnerTook ? cards : 0 });
  return [
    `${cardText(race.card, options)} · ${outcome}`,
    listed([...times, ...late]),
    // A tie's cards go to the pool, and in Irish Snap to the slowest.
    !winnerTook && t('snap.replay.takers', { cards, takers: takers.length, names: t.and(takers.map(name)) }),
  ];
}

import type { Language } from '../../../language/language.js';
import type { PublicRecord } from '../../../tables/record.js';
import type { LogEntry } from '../../../tables/rules.js';
import { divider, dotted, panel, text, type Message } from '../../../views/components.js';
import { NAME_WIDTH, otherGames, outcomeLine, playedOn, stepButtons } from '../../../views/replay/parts.js';
import { millis, seatName } from '../../../views/words.js';
import type { SnapOptions } from '../rules/options.js';
import { figuresOf } from '../rules/race-counts.js';
import type { RaceEntry, SnapEntry } from '../rules/types.js';
import { ACCENT_COLOUR, cardText, variantName } from './words.js';

type Name = (seat: number) => string;

const RACES_PER_PAGE = 6;

/** One page of an ended game's races, with each player's figures for the whole game. */
export function snapReplay(
  game: PublicRecord<SnapOptions>,
  log: readonly LogEntry[],
  wanted: number,
  t: Language,
): Message {
  const name: Name = (seat) => seatName(t, game.seats, seat, NAME_WIDTH);
  const races = (log as readonly SnapEntry[]).filter((entry) => entry.type === 'race');
  const last = Math.max(0, Math.ceil(races.length / RACES_PER_PAGE) - 1);
  const page = Math.max(0, Math.min(wanted, last));
  const first = page * RACES_PER_PAGE;
  const shown = races.slice(first, first + RACES_PER_PAGE);
  const range = { from: first + 1, to: first + shown.length, races: races.length };
  const figures = figuresOf(log, game.seats.length).map(
    ({ racesWon, bestMs, falseCalls }, seat) =>
      `-# ${dotted(name(seat), t('snap.replay.won', { count: racesWon }), bestMs !== null && t('snap.best', { time: millis(t, bestMs) }), falseCalls > 0 && t('snap.false-calls', { count: falseCalls }))}`,
  );
  return panel(
    ACCENT_COLOUR,
    text(
      t(last > 0 ? 'snap.replay.page' : 'snap.replay.heading', range),
      `-# ${dotted(variantName(game.options, t), playedOn(game))}`,
    ),
    last > 0 && stepButtons(game.id, page, last),
    ...shown.map((race, index) => text(...raceLines(race, first + index + 1, name, t))),
    divider(),
    text(outcomeLine(game, t), ...figures),
    otherGames(t),
  );
}

function raceLines(race: RaceEntry, number: number, name: Name, t: Language): (string | false)[] {
  const { winner, takers, cards } = race;
  // A line may break between two players, and nowhere else.
  const times = race.calls.map((call) =>
    `${name(call.seat)} ${millis(t, call.ms)}`.replaceAll(' ', '\u00a0'),
  );
  const winnerTook = takers.length === 1 && takers[0] === winner;
  const outcome =
    winner === null
      ? t(times.length > 0 ? 'snap.replay.tie' : 'snap.replay.no-press')
      : t('snap.replay.winner', { name: name(winner), cards: winnerTook ? cards : 0 });
  return [
    `\`${number}\` ${cardText(race.card)} · ${outcome}`,
    times.length > 0 && `-# ${times.join('\u00a0· ')}`,
    // A tie's cards go to the pool, and in Irish Snap to the slowest.
    !winnerTook &&
      `-# ${t('snap.replay.takers', { cards, takers: takers.length, names: t.and(takers.map(name)) })}`,
  ];
}

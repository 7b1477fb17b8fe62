import type { LogEntry } from '../../games/game.js';
import { figuresOf } from '../../games/snap/figures.js';
import type { RaceEntry, SnapEntry } from '../../games/snap/types.js';
import type { PublicRecord, SnapRecord } from '../../tables/record.js';
import { ACCENT, divider, panel, row, text, type Message } from '../components.js';
import { cardText, VARIANT_NAMES } from '../snap/words.js';
import { millis } from '../standings/words.js';
import { counted, listed, seatName } from '../words.js';
import { NAME_WIDTH, OTHER_GAMES, outcomeLine, playedOn, stepButtons } from './parts.js';

type Name = (seat: number) => string;

const RACES_PER_PAGE = 6;

/** One page of an ended game's races, with each player's figures for the whole game. */
export function snapReplay(
  game: PublicRecord<SnapRecord>,
  log: readonly LogEntry[],
  wanted: number,
): Message {
  const name: Name = (seat) => seatName(game.seats, seat, NAME_WIDTH);
  const races = (log as readonly SnapEntry[]).filter((entry) => entry.type === 'race');
  const last = Math.max(0, Math.ceil(races.length / RACES_PER_PAGE) - 1);
  const page = Math.max(0, Math.min(wanted, last));
  const first = page * RACES_PER_PAGE;
  const shown = races.slice(first, first + RACES_PER_PAGE);
  const range =
    last > 0
      ? `races ${first + 1}–${first + shown.length} of ${races.length}`
      : counted(races.length, 'race');
  const figures = figuresOf(log, game.seats.length).map(
    ({ racesWon, bestMs, falseCalls }, seat) =>
      `-# ${name(seat)} · won ${racesWon}${bestMs === null ? '' : ` · best ${millis(bestMs)}`}${falseCalls > 0 ? ` · ${counted(falseCalls, 'false call')}` : ''}`,
  );
  return panel(
    ACCENT.snap,
    text(`**Replay · ${range}**`, `-# ${VARIANT_NAMES[game.options.variant]} · ${playedOn(game)}`),
    last > 0 && stepButtons(game.id, page, last),
    ...shown.map((race, index) => text(...raceLines(race, first + index + 1, name))),
    divider(),
    text(outcomeLine(game), ...figures),
    row(OTHER_GAMES),
  );
}

function raceLines(race: RaceEntry, number: number, name: Name): (string | false)[] {
  // A line may break between two players, and nowhere else.
  const times = race.calls.map((call) => `${name(call.seat)} ${millis(call.ms)}`.replaceAll(' ', '\u00a0'));
  const pile = counted(race.cards, 'card');
  const winnerTook = race.takers.length === 1 && race.takers[0] === race.winner;
  const verdict =
    race.winner !== null ? `**${name(race.winner)}** won` : times.length > 0 ? 'a tie' : 'nobody pressed';
  return [
    `\`${number}\` ${cardText(race.card)} · ${verdict}${winnerTook ? ` ${pile}` : ''}`,
    times.length > 0 && `-# ${times.join('\u00a0· ')}`,
    !winnerTook && `-# ${pile} to ${takersOf(race, name)}`,
  ];
}

/** A tie's cards go to the pool, and in Irish Snap to the slowest. */
function takersOf({ takers }: RaceEntry, name: Name): string {
  return takers.length > 2 ? `${takers.length} players` : listed(takers.map(name)) || 'the pool';
}

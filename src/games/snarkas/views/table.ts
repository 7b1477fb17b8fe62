import type { Language } from '../../../language/language.js';
import { at, range } from '../../../lib/lists.js';
import { takesQueue } from '../../../tables/waiting/queue.js';
import { ACCENT, divider, dotted, panel, row, text, type Message } from '../../../views/components.js';
import { shrinking, smallPrint, squeezing } from '../../../views/fit/forms.js';
import type { Reader } from '../../../views/game-views.js';
import { rulesButton } from '../../../views/lobby.js';
import { nextButton, queueLine } from '../../../views/queue.js';
import { absences, myHandButton, putAwayLine } from '../../../views/turns.js';
import { relativeTime, seatName } from '../../../views/words.js';
import { ONE_ROUND } from '../rules/scoring.js';
import type { SnarkasTableView } from '../table/snarkas-table.js';
import { cardReader, type CardReader } from './cards.js';
import { endOf, newsFor, newsLines, type News, type NewsForm } from './news.js';
import {
  ACCENT_COLOUR,
  cardsLeft,
  flopLines,
  leftoversLine,
  namingFor,
  SHORT_NAME,
  TINY_NAME,
} from './parts.js';
import { isOnlyRound, lastRoundLine, stakesLine, totalLines, type RaceForm } from './race.js';

interface Form {
  readonly news: NewsForm;
  readonly race: RaceForm;
  readonly nameWidth?: number;
  readonly tight?: true;
  /** Without the lines on who is away, which the plays tell too, and with a queue of one line. */
  readonly crowded?: true;
  /** With only the latest plays. */
  readonly latest?: true;
}

const QUEUED_ON_A_LINE = 2;

/** A phone gets the first that fits. Each has all the stakes. */
const FORMS: readonly Form[] = [
  { news: 'loud', race: 'tracks' },
  { news: 'bold', race: 'tracks' },
  { news: 'mixed', race: 'tracks' },
  { news: 'mixed', race: 'lines', nameWidth: SHORT_NAME },
  { news: 'small', race: 'small', nameWidth: SHORT_NAME },
  { news: 'counted', race: 'small', nameWidth: TINY_NAME, tight: true },
  { news: 'counted', race: 'line', nameWidth: TINY_NAME, tight: true, crowded: true },
  { news: 'marks', race: 'line', nameWidth: TINY_NAME, tight: true, crowded: true },
  { news: 'counted', race: 'line', nameWidth: TINY_NAME, tight: true, crowded: true, latest: true },
  { news: 'marks', race: 'line', nameWidth: TINY_NAME, tight: true, crowded: true, latest: true },
];

export function snarkasTable(view: SnarkasTableView, to: Reader): Message {
  const { table, game } = view;
  const reader = cardReader(to, game.options);
  // Whoever waits longest has seen nothing since their own play.
  const news = newsFor(range(table.seats.length), view);
  const render = table.ending ? endedTable : table.shelvedAt === null ? runningTable : putAwayTable;
  return shrinking(FORMS.length - 1, (cut) => {
    const form = at(FORMS, cut);
    const message = render(view, form.latest ? endOf(news) : news, form, reader);
    return form.tight ? squeezing(message) : message;
  });
}

function runningTable(
  view: SnarkasTableView,
  news: readonly News[],
  form: Form,
  reader: CardReader,
): Message {
  const { table, game } = view;
  const { t } = reader;
  const { goal, must_capture } = game.options;
  const round = game.rounds.length;
  const naming = namingFor(null, table, game, t, form.nameWidth);
  const told = (index: number): string[] =>
    newsLines(
      news.filter((it) => it.round === index),
      game,
      naming,
      form.news,
      reader,
    );
  const dealt =
    round === 0
      ? game.plays.length === 0 && t('snarkas.dealt', { name: seatName(t, table.seats, game.dealer) })
      : view.roundBefore && smallPrint(t('snarkas.hand.new-round', { round: round + 1 }));
  return panel(
    news.some(({ play }) => play.snarkas) ? ACCENT.gold : ACCENT_COLOUR,
    text(
      `### ${isOnlyRound(game) ? t('snarkas.title', { goal }) : t('snarkas.table.heading', { round: round + 1 })}`,
      smallPrint(
        dotted(
          goal !== ONE_ROUND && t('snarkas.table.goal', { goal }),
          cardsLeft(game, t),
          must_capture && t('snarkas.table.must-capture'),
        ),
      ),
    ),
    text(
      lastRoundLine(game, t),
      ...totalLines(game, naming, form.race, t),
      stakesLine(game, naming, t, form.tight),
    ),
    !form.tight && divider(),
    text(...told(round - 1), dealt, ...told(round)),
    text(flopLines(game.flop, reader, form.tight)),
    text(
      turnLine(view, t),
      ...(form.crowded ? [] : absences(table.seats, t, form.nameWidth)),
      smallPrint(queueLine(table, t, form.nameWidth, form.crowded && QUEUED_ON_A_LINE)),
    ),
    row(myHandButton(table.id, t), rulesButton(table.id, t), takesQueue(table) && nextButton(table.id, t)),
  );
}

function turnLine({ table, game, deadline }: SnarkasTableView, t: Language): string {
  const name = `**${seatName(t, table.seats, game.turn)}**`;
  return dotted(
    `▶ ${t('turns.to-play', { name })}`,
    deadline !== null && t('turns.ends', { when: relativeTime(deadline) }),
  );
}

function putAwayTable(
  { table, game }: SnarkasTableView,
  _: readonly News[],
  form: Form,
  { t }: Reader,
): Message {
  const naming = namingFor(null, table, game, t, form.nameWidth);
  return panel(
    ACCENT.quiet,
    text(
      `**${dotted(t('snarkas.name'), t('table.put-away'))}**`,
      lastRoundLine(game, t),
      ...totalLines(game, naming, 'lines', t),
      stakesLine(game, naming, t),
      smallPrint(putAwayLine(table, game.turn, t)),
    ),
    row(myHandButton(table.id, t)),
  );
}

/** The totals are the ending's to tell. A game that expired has none. */
function endedTable(
  { table, game }: SnarkasTableView,
  news: readonly News[],
  form: Form,
  reader: CardReader,
): Message {
  const { t } = reader;
  const naming = namingFor(null, table, game, t, form.nameWidth);
  const last = game.winners && game.rounds.at(-1);
  return panel(
    ACCENT.quiet,
    text(
      `**${dotted(t('snarkas.name'), t(table.status === 'finished' ? 'table.over' : 'table.stopped'))}**`,
      ...(table.ending?.reason === 'expired' ? totalLines(game, naming, 'line', t) : []),
      ...(last
        ? [...newsLines(news, game, naming, form.news, reader), smallPrint(leftoversLine(last, naming, t))]
        : []),
    ),
  );
}

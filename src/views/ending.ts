import type { APIButtonComponent, APIComponentInContainer } from 'discord-api-types/v10';
import type { Language } from '../language/language.js';
import { at } from '../lib/lists.js';
import type { Ending, PublicRecord } from '../tables/record.js';
import { isSlow } from '../tables/slow/times.js';
import {
  ACCENT,
  button,
  customId,
  image,
  panel,
  ping,
  present,
  row,
  text,
  type Message,
  type Notice,
  type Optional,
  type Picture,
} from './components.js';
import { orElse, shrinking, smallPrint, squeezing } from './fit/forms.js';
import type { Summary } from './game-views.js';
import { queueLine } from './queue.js';
import { myHandButton } from './turns.js';
import { creditLines, headline, outcomeFor, reasons, type CreditLines } from './verdict.js';
import { seatName } from './words.js';

const QUEUED_NAME = 12;

/** What a feature adds to a game's last message. */
export interface EndingLines extends CreditLines {
  /** Under the result: what it means beyond this game. */
  readonly news?: readonly Optional<string>[];
  /** Beside Rematch. */
  readonly buttons?: readonly Optional<APIButtonComponent>[];
  /** Under those. */
  readonly below?: readonly APIComponentInContainer[];
}

interface Form {
  readonly picture?: true;
  readonly brief?: true;
  /** All but the result is in small print. */
  readonly small?: true;
  /** Without the explanations. */
  readonly bare?: true;
  readonly withoutNews?: true;
}

/** A phone gets the first that fits. */
const FORMS: readonly Form[] = [
  { picture: true },
  { picture: true, small: true },
  { picture: true, small: true, brief: true },
  {},
  { small: true },
  { small: true, brief: true },
  { small: true, brief: true, bare: true },
  { small: true, brief: true, bare: true, withoutNews: true },
];

/** The last message of a game. */
export function endingNotice(
  table: PublicRecord,
  name: string,
  { lines, brief = lines, scoresAreGems, picture: chart }: Summary,
  added: readonly EndingLines[],
  t: Language,
): Notice {
  const render = (form: Form, picture: Picture | null): Message => {
    const sized = (some: readonly Optional<string>[]): string[] =>
      present([...some]).map((line) => (form.small ? smallPrint(line) : line));
    const credits = creditLines(table, added, t, { scoresAreGems, smallPrint: !form.bare });
    return panel(
      table.winners.length > 0 ? ACCENT.gold : ACCENT.quiet,
      text(
        headline(table, name, t),
        ...sized([table.ending && whyEnded(table, table.ending, t), ...reasons(table, t)]),
        ...(form.brief ? brief : lines),
        ...sized([
          ...(form.withoutNews ? [] : added.flatMap((it) => it.news ?? [])),
          queueLine(table, t, QUEUED_NAME),
        ]),
      ),
      credits.length > 0 && text(...sized(credits)),
      form.picture && picture && chart && image(picture, chart.altText),
      row(rematchButton(table, t), ...added.flatMap((it) => it.buttons ?? [])),
      ...added.flatMap((it) => it.below ?? []),
    );
  };
  return {
    drawing: chart?.drawing ?? null,
    message(picture) {
      const forms = FORMS.filter((form) => picture !== null || !form.picture);
      return shrinking(forms.length - 1, (cut) => render(at(forms, cut), picture));
    },
  };
}

/** What is left of a seat's hand: its own ending, in its own language. */
export function endedHand(
  table: PublicRecord,
  seat: number,
  summary: Summary | undefined,
  added: readonly CreditLines[],
  t: Language,
): Message {
  const { lines = [], brief = lines } = summary ?? {};
  const credits = creditLines(table, added, t, { onlySeat: seat, smallPrint: false });
  const render = (told: readonly string[]): Message =>
    panel(
      table.winners.includes(seat) ? ACCENT.gold : ACCENT.quiet,
      text(outcomeFor(table, seat, t)),
      told.length > 0 && text(...told),
      credits.length > 0 && text(...credits),
    );
  return orElse(render(lines), () => squeezing(render(brief)));
}

/** Follows a slow game's last message, for those who weren't there to see it. */
export function resultPing(
  table: PublicRecord,
  userIds: readonly string[],
  game: string,
  t: Language,
): Message {
  const sentence = t('slow.result', {
    players: userIds.map((id) => `<@${id}>`).join(' '),
    game,
    names: t.and(table.winners.map((seat) => seatName(t, table.seats, seat))),
    count: table.winners.length,
  });
  return ping(userIds, sentence, rematchButton(table, t), myHandButton(table.id, t));
}

function rematchButton({ id }: PublicRecord, t: Language): APIButtonComponent {
  return button(t('ending.rematch'), customId('rematch', id), 'primary');
}

/** Null where the verdict says it all. */
export function whyEnded(table: PublicRecord, { reason, by, standings }: Ending, t: Language): string | null {
  if (reason === 'played-out') return null;
  if (reason === 'stopped' && by !== null)
    return t('ending.stopped-by', { name: seatName(t, table.seats, by) });
  if (table.opponentId && (reason === 'expired' || reason === 'abandoned'))
    return t(`challenge.why.${reason}`);
  if (reason === 'expired' && standings.length === 0 && isSlow(table)) return t('slow.lobby-expired');
  // The verdict names those who went.
  if (reason === 'abandoned' && table.winners.length > 0) return null;
  return reason === 'abandoned' && standings.length === 0 ? t('ending.all-left') : t(`ending.why.${reason}`);
}

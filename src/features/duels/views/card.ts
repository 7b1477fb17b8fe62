// A duel's public messages. None of them has a card.
import type { APIButtonComponent } from 'discord-api-types/v10';
import { ACCENT_COLOUR } from '../../../games/snarkas/views/parts.js';
import type { Language } from '../../../language/language.js';
import { at } from '../../../lib/lists.js';
import {
  ACCENT,
  button,
  customId,
  divider,
  dotted,
  panel,
  paragraph,
  ping,
  present,
  row,
  text,
  type Message,
  type Optional,
} from '../../../views/components.js';
import type { Reader } from '../../../views/game-views.js';
import { newGameButton } from '../../../views/main-menu.js';
import { listedNames, relativeTime, signed } from '../../../views/words.js';
import {
  DUEL_DAYS,
  finishers,
  isVoid,
  mayBackOut,
  otherThan,
  winnerOf,
  type Duel,
  type Duellist,
} from '../duel.js';

const NAME_WIDTH = 16;

/** `score` is that between the two, over all their games. */
export function duelCard(duel: Duel, score: Optional<string>, { t }: Reader): Message {
  const sides = text(...duel.sides.map((side) => sideLine(duel, side, t)));
  if (duel.ending)
    return panel(
      duel.ending === 'played' || winnerOf(duel) ? ACCENT.gold : ACCENT.quiet,
      text(`### ${heading(duel, t)}`, outcomeLine(duel, t)),
      finishers(duel).length > 0 && sides,
      score && text(`-# ${score}`),
      row(...afterButtons(duel, t), duel.ending !== 'played' && newGameButton(t)),
    );
  const exits = present([
    mayBackOut(duel, 'declined') && declineButton(duel, t),
    mayBackOut(duel, 'withdrawn') && button(t('challenge.withdraw'), customId('duel-withdraw', duel.id)),
  ]);
  return panel(
    ACCENT_COLOUR,
    text(`### ${heading(duel, t)}`, t('duel.about')),
    divider(),
    sides,
    row(playButton(duel, t), button(t('table.rules'), customId('duel-rules', duel.id, 0))),
    exits.length > 0 && row(...exits),
    text(`-# ${t('duel.terms', { when: relativeTime(duel.span.deadline) })}`),
  );
}

export function invitationPing(duel: Duel, { t }: Reader): Message {
  const [challenger, { userId }] = duel.sides;
  const values = { opponent: `<@${userId}>`, name: nameOf(duel, challenger, t), days: DUEL_DAYS };
  return ping([userId], t('duel.ping', values), playButton(duel, t), declineButton(duel, t));
}

export function warningPing(duel: Duel, userId: string, { t }: Reader): Message {
  const other = otherThan(duel, userId);
  const sentence = t('duel.warning-ping', {
    player: `<@${userId}>`,
    name: nameOf(duel, other, t),
    score: signed(t, other.result?.score ?? 0),
    when: relativeTime(duel.span.deadline),
  });
  return ping([userId], sentence, playButton(duel, t));
}

export function resultPing(duel: Duel, userId: string, score: Optional<string>, { t }: Reader): Message {
  const sentence = paragraph(
    t('duel.result-ping', { player: `<@${userId}>`, outcome: outcomeLine(duel, t) }),
    scoresLine(duel, t),
    score && `-# ${score}`,
  );
  return ping([userId], sentence, ...afterButtons(duel, t));
}

export function heading(duel: Duel, t: Language): string {
  const [name, opponent] = [nameOf(duel, duel.sides[0], t), nameOf(duel, duel.sides[1], t)];
  return t('duel.heading', { name, opponent });
}

export function nameOf({ sides }: Duel, side: Duellist, t: Language): string {
  return at(listedNames(t, sides, NAME_WIDTH), sides.indexOf(side));
}

/** How a duel ended. */
export function outcomeLine(duel: Duel, t: Language): string {
  const { ending, sides } = duel;
  const winner = winnerOf(duel);
  if (isVoid(duel)) return t('duel.end.void');
  if (winner)
    return t(ending === 'played' ? 'duel.end.won' : 'duel.end.forfeit', { name: nameOf(duel, winner, t) });
  if (ending === 'played') return t('duel.end.draw');
  if (ending === 'declined') return t('duel.end.declined', { name: nameOf(duel, sides[1], t) });
  if (ending === 'withdrawn') return t('challenge.why.abandoned');
  return t(ending === 'expired' ? 'duel.end.expired' : 'duel.end.called-off');
}

/** "Ana +7 · Ben −2". */
export function scoresLine(duel: Duel, t: Language): string {
  return dotted(
    ...duel.sides.map((it) => it.result && `${nameOf(duel, it, t)} **${signed(t, it.result.score)}**`),
  );
}

export function playButton({ id }: Duel, t: Language): APIButtonComponent {
  return button(t('duel.play'), customId('duel', id), 'go');
}

export function afterButtons(duel: Duel, t: Language): APIButtonComponent[] {
  const { id, ending } = duel;
  const wasFought = ending === 'played' || winnerOf(duel);
  return present([
    ending === 'played' && button(t('duel.compare'), customId('duel-compare', id), 'primary'),
    button(t(wasFought ? 'duel.return' : 'duel.again'), customId('duel-return', id)),
  ]);
}

function declineButton({ id }: Duel, t: Language): APIButtonComponent {
  return button(t('challenge.decline'), customId('duel-decline', id));
}

function sideLine(duel: Duel, side: Duellist, t: Language): string {
  const name = nameOf(duel, side, t);
  if (!side.result)
    return t(
      duel.ending ? 'duel.side.unfinished' : side.roundId ? 'duel.side.playing' : 'duel.side.waiting',
      { name },
    );
  return t(duel.ending ? 'duel.side.scored' : 'duel.side.to-beat', {
    name,
    score: signed(t, side.result.score),
  });
}

import type { APIButtonComponent } from 'discord-api-types/v10';
import type { Language } from '../../language/language.js';
import { at } from '../../lib/lists.js';
import { isSeated, isSolo } from '../../tables/record.js';
import {
  ACCENT,
  button,
  customId,
  present,
  panel,
  row,
  rows,
  text,
  type Message,
} from '../../views/components.js';
import { tightening } from '../../views/fit/forms.js';
import { pagesOf } from '../../views/fit/pages.js';
import { paragraphParts } from '../../views/fit/paragraphs.js';
import type { Page, Reader } from '../../views/game-views.js';
import { aboutHost, overviewBook } from './overview.js';
import { OVERVIEW, pageId, practiceId, type HelpVisit, type Topic } from './topics.js';

export const LAST_PAGE = Infinity;

/** A book's page, or one `part` of one that flows. */
type Sheet = Page & { readonly page: number; readonly part: number };

/** One page of a game's rules, or with no topic of the overview. A page that isn't there gives the first. */
export function helpView(
  scope: HelpVisit,
  topic: Topic | null,
  reader: Reader,
  wanted = 0,
  wantedPart = 0,
): Message {
  const { t } = reader;
  const book = topic?.game.views.rules(topic.options, scope.table, reader) ?? overviewBook(scope, reader);
  const { name, controls = [] } = book;
  const turnTo = ({ page, part }: Sheet): string => pageId(scope, topic?.name ?? OVERVIEW, page, part);
  const render = (sheets: readonly Sheet[], index: number, isTight = false): Message => {
    const { title, paragraphs, buttons = [] } = at(sheets, index);
    const [previous, next] = [sheets[index - 1], sheets[index + 1]];
    const onward = (to: Sheet): string =>
      to.part > 0 ? t('page.next') : t('help.next', { title: to.title });
    const waysOut = topic
      ? [button(t('help.all'), pageId(scope, OVERVIEW))]
      : aboutHost(scope, title === book.pages.at(-1)?.title, t);
    return panel(
      topic?.game.views.accent ?? ACCENT.gold,
      text(`### ${name} · ${title}`),
      // High up, away from a second tap on the button that led here.
      ...rows(topic ? offers(scope, topic, index === 0, t) : []),
      ...paragraphParts(paragraphs, isTight),
      ...rows(buttons),
      ...controls,
      !isTight && text(`-# ${t('help.page', { page: index + 1, pages: sheets.length })}`),
      row(
        previous && button(t('page.back'), turnTo(previous)),
        ...(index === 0 || !next ? waysOut : []),
        next && button(onward(next), turnTo(next), 'primary'),
      ),
    );
  };
  const whole = book.pages.map((it, page) => ({ ...it, page, part: 0 }));
  const sheets = whole.flatMap((sheet) => {
    const withOnly = (paragraphs: Page['paragraphs']): Message =>
      render(whole.with(sheet.page, { ...sheet, paragraphs }), sheet.page);
    const parts = sheet.flows ? pagesOf(sheet.paragraphs, withOnly) : [sheet.paragraphs];
    return parts.map((paragraphs, part) => ({ ...sheet, paragraphs, part }));
  });
  const page = wanted === LAST_PAGE ? whole.length - 1 : wanted;
  const index = sheets.findLastIndex((it) => it.page === page && it.part <= wantedPart);
  return tightening((isTight) => render(sheets, Math.max(0, index), isTight));
}

/** Somebody who is in the middle of that game needs no other, and has here their only buttons to get out of it. */
function offers(
  { table, userId, lines }: HelpVisit,
  topic: Topic,
  isFirstPage: boolean,
  t: Language,
): APIButtonComponent[] {
  const { kind } = topic.game;
  if (table?.kind !== kind || table.status !== 'playing' || !isSeated(table, userId))
    return [
      button(t('help.practice'), practiceId(topic), 'go'),
      ...(isFirstPage ? lines.flatMap((it) => it.rulesPage?.(kind, t) ?? []) : []),
    ];
  if (!isFirstPage) return [];
  return present([
    button(t('help.leave'), customId('quit', table.id)),
    table.hostId === userId && !isSolo(table) && button(t('help.stop'), customId('stop', table.id)),
  ]);
}

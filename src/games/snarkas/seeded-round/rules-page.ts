// The rules as a private round plays them, whatever a club has chosen for its tables.
import type { APIButtonComponent } from 'discord-api-types/v10';
import { at } from '../../../lib/lists.js';
import { button, panel, row, text, type Message } from '../../../views/components.js';
import { tightening } from '../../../views/fit/forms.js';
import { paragraphParts } from '../../../views/fit/paragraphs.js';
import type { Reader } from '../../../views/game-views.js';
import type { SnarkasOptions } from '../rules/types.js';
import { ACCENT_COLOUR } from '../views/parts.js';
import { singleRoundPages } from '../views/rules-book.js';

/** What the round is played as. */
interface Frame {
  readonly name: string;
  pageId(page: number): string;
  readonly wayOut?: APIButtonComponent;
}

export function roundRules(
  options: SnarkasOptions,
  wanted: number,
  { name, pageId, wayOut }: Frame,
  reader: Reader,
): Message {
  const { t } = reader;
  const pages = singleRoundPages(options, reader);
  const index = pages[wanted] ? wanted : 0;
  const { title, paragraphs } = at(pages, index);
  const next = pages[index + 1];
  const page = (isTight: boolean): Message =>
    panel(
      ACCENT_COLOUR,
      text(`### ${name} · ${title}`),
      ...paragraphParts(paragraphs, isTight),
      text(`-# ${t('help.page', { page: index + 1, pages: pages.length })}`),
      row(
        index > 0 && button(t('page.back'), pageId(index - 1)),
        next && button(t('help.next', { title: next.title }), pageId(index + 1), 'primary'),
        wayOut,
      ),
    );
  return tightening(page);
}

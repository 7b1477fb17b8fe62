// The rules as the daily deal plays them, whatever a club has chosen for its tables.
import { ROUND_OPTIONS } from '../../games/snarkas/seeded-round/round.js';
import { ACCENT_COLOUR } from '../../games/snarkas/views/parts.js';
import { singleRoundPages } from '../../games/snarkas/views/rules-book.js';
import { at } from '../../lib/lists.js';
import { button, customId, divider, panel, row, text, type Message } from '../../views/components.js';
import type { Reader } from '../../views/game-views.js';

export function rulesPage(wanted: number, reader: Reader): Message {
  const { t } = reader;
  const pages = singleRoundPages(ROUND_OPTIONS, reader);
  const index = pages[wanted] ? wanted : 0;
  const { title, paragraphs } = at(pages, index);
  const next = pages[index + 1];
  return panel(
    ACCENT_COLOUR,
    text(`### ${t('daily.name')} · ${title}`),
    ...paragraphs.map((it) => (typeof it === 'string' ? text(it) : it)),
    divider(),
    text(`-# ${t('help.page', { page: index + 1, pages: pages.length })}`),
    row(
      index > 0 && button(t('page.back'), customId('daily-rules', index - 1)),
      next && button(t('help.next', { title: next.title }), customId('daily-rules', index + 1), 'primary'),
      button(t('daily.name'), customId('daily-open')),
    ),
  );
}

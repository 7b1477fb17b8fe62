import { at } from '../../lib/lists.js';
import { ACCENT, button, divider, panel, row, text, type Message } from '../../views/components.js';
import type { Reader } from '../../views/game-views.js';
import { aboutHost, overviewBook } from './overview.js';
import { OVERVIEW, pageId, practiceId, type HelpScope, type Topic } from './topics.js';

export const LAST_PAGE = Infinity;

/** One page of a game's rules, or with no topic of the overview. A page that isn't there gives the first. */
export function helpView(scope: HelpScope, topic: Topic | null, reader: Reader, wanted = 0): Message {
  const { t } = reader;
  const book = topic?.game.views.rules(topic.options, scope.table, reader) ?? overviewBook(scope, reader);
  const { name, pages, controls = [] } = book;
  const index = wanted === LAST_PAGE ? pages.length - 1 : pages[wanted] ? wanted : 0;
  const { title, paragraphs } = at(pages, index);
  const next = pages[index + 1];
  const turnTo = (page: number): string => pageId(scope, topic?.name ?? OVERVIEW, page);
  const waysOut = topic ? [button(t('help.all'), pageId(scope, OVERVIEW))] : aboutHost(scope, !next, t);
  const added =
    (topic && index === 0 && scope.lines?.flatMap((it) => it.rulesPage?.(topic.game.kind, t) ?? [])) || [];

  return panel(
    topic?.game.views.accent ?? ACCENT.gold,
    text(`### ${name} · ${title}`),
    ...paragraphs.map((it) => (typeof it === 'string' ? text(it) : it)),
    divider(),
    text(`-# ${t('help.page', { page: index + 1, pages: pages.length })}`),
    row(
      index > 0 && button(t('page.back'), turnTo(index - 1)),
      ...(index === 0 || !next ? waysOut : []),
      next && button(t('help.next', { title: next.title }), turnTo(index + 1), 'primary'),
    ),
    topic && row(button(t('help.practice'), practiceId(topic), 'go'), ...added),
    ...controls,
  );
}

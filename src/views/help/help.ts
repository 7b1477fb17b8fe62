import { at } from '../../lists.js';
import type { CardEmoji } from '../cards.js';
import { button, divider, panel, row, text, type Message } from '../components.js';
import { pageId, type Book, type Setting, type Topic } from './book.js';
import { overviewBook } from './overview.js';
import { snapBook } from './snap-rules.js';
import { snarkasBook } from './snarkas-rules.js';

/** One page of help. A page that the topic doesn't have gives its first. */
export function helpView(setting: Setting, emoji: CardEmoji, topic: Topic, wanted = 0): Message {
  const { name, accent, pages, controls } = bookFor(setting, emoji, topic);
  const index = pages[wanted] ? wanted : 0;
  const { title, paragraphs } = at(pages, index);
  const next = pages[index + 1];

  return panel(
    accent,
    text(`### ${name} · ${title}`),
    ...paragraphs.map((paragraph) => text(paragraph)),
    divider(),
    text(`-# Page ${index + 1} of ${pages.length}`),
    row(
      index > 0
        ? button('Back', pageId(setting, topic, index - 1))
        : topic !== 'overview' && button('All help', pageId(setting, 'overview')),
      next && button(`Next: ${next.title}`, pageId(setting, topic, index + 1), 'primary'),
      !next && topic !== 'overview' && button('All help', pageId(setting, 'overview')),
    ),
    ...controls,
  );
}

function bookFor(setting: Setting, emoji: CardEmoji, topic: Topic): Book {
  if (topic === 'overview') return overviewBook(setting, emoji);
  return topic === 'snarkas' ? snarkasBook(setting, emoji) : snapBook(setting, topic);
}

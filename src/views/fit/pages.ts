// A list of any length, in any language, on pages that fit a phone.
import type { Language } from '../../language/language.js';
import { button, row, withRows, type Message } from '../components.js';
import { fitted, orElse, squeezing } from './forms.js';
import { fitsPhone } from './height.js';

export type Pager = ReturnType<typeof row>;

interface Paging<Entry> {
  readonly entries: readonly Entry[];
  /** The index of an entry that must be shown. Pages move as their entries change, so they have no numbers. */
  readonly at: number;
  /** The `custom_id` that shows the page with that entry. */
  turnTo(at: number): string;
  /** Where `entries` are only a stretch of a long list. */
  readonly stretch?: { readonly from: number; readonly isLast: boolean };
  readonly labels?: readonly [back: string, on: string];
}

/** All the entries if they can be made to fit, and else one page of them with a `pager`. */
export function paged<Entry>(
  { entries, at, turnTo, stretch = { from: 0, isLast: true }, labels }: Paging<Entry>,
  t: Language,
  render: (shown: readonly Entry[], pager: Pager | null) => Message,
): Message {
  const [back, on] = labels ?? [t('page.previous'), t('page.next')];
  const end = stretch.from + entries.length;
  const page = (shown: readonly Entry[], from: number): Message => {
    const to = from + shown.length;
    const [isFirst, isLast] = [from === 0, to === end && stretch.isLast];
    const pager = row(
      button(back, turnTo(from - 1), 'plain', isFirst),
      button(on, turnTo(to), 'plain', isLast),
    );
    return render(shown, isFirst && isLast ? null : pager);
  };
  return orElse(squeezing(page(entries, stretch.from)), () => {
    const pages = pagesOf(entries, (shown) => page(shown, 1));
    let from = stretch.from;
    while (pages.length > 1 && at >= from + (pages[0]?.length ?? 0)) from += pages.shift()?.length ?? 0;
    return squeezing(page(pages[0] ?? [], from));
  });
}

/** Shares entries out among as few pages as fit. */
export function pagesOf<Entry>(entries: readonly Entry[], render: (shown: Entry[]) => Message): Entry[][] {
  const pages: Entry[][] = [];
  for (const entry of entries) {
    const page = pages.at(-1);
    if (page && isPage(render([...page, entry]))) page.push(entry);
    else pages.push([entry]);
  }
  return pages;
}

/** It fits as it is, and with `squeezing` also above the buttons that may go under a private answer. */
function isPage(message: Message): boolean {
  return fitsPhone(message) && fitsPhone(fitted(squeezing(message), withFoot));
}

function withFoot(message: Message): Message {
  return withRows(message, row(button('', '')));
}

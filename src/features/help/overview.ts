import type { APIButtonComponent } from 'discord-api-types/v10';
import type { HelpEntry } from '../../discord/interactions/lines.js';
import type { Language } from '../../language/language.js';
import { button, linkButton, present, row } from '../../views/components.js';
import type { Book, Page, Reader } from '../../views/game-views.js';
import { OVERVIEW, pageId, practiceId, topicOf, type HelpScope } from './topics.js';

const PAGES = ['commands', 'between', 'alone'] as const;

export function overviewBook(scope: HelpScope, reader: Reader): Book {
  const { t } = reader;
  const { privacy, support } = scope.links ?? {};
  const entries = scope.lines?.flatMap((it) => it.help?.(reader) ?? []) ?? [];
  const pages = [
    gamesPage(scope, entries, reader),
    ...PAGES.map((page) =>
      pageOf(
        t(`help.${page}`),
        entries.filter((it) => it.page === page),
      ),
    ),
  ];
  if (!privacy) pages.push(privacyPage(support !== undefined, t));
  return { name: t('help.title'), pages };
}

/** The ways to the privacy policy and to the host. Without a link to it, the policy is the last page. */
export function aboutHost(scope: HelpScope, onLastPage: boolean, t: Language): APIButtonComponent[] {
  const { privacy, support } = scope.links ?? {};
  return present<APIButtonComponent>([
    privacy
      ? linkButton(t('help.privacy'), privacy)
      : // The suffix finds the page however many come before it.
        !onLastPage && button(t('help.privacy'), `${pageId(scope, OVERVIEW)}:privacy`),
    support && linkButton(t('help.support'), support),
  ]);
}

function privacyPage(hasSupport: boolean, t: Language): Page {
  return {
    title: t('help.privacy'),
    flows: true,
    paragraphs: [
      t('help.privacy.stored'),
      t('help.privacy.erase'),
      t('help.privacy.seen'),
      hasSupport ? t('help.privacy.support') : t('help.privacy.host'),
    ],
  };
}

/** Commands have a line of their own, with what they do in small print under it. */
function pageOf(title: string, entries: readonly HelpEntry[]): Page {
  const described = entries.map(
    ({ commands = [], text }) =>
      commands.length > 0 && `${commands.map((it) => `\`/${it}\``).join(' ')}\n-# ${text}`,
  );
  return {
    title,
    flows: true,
    paragraphs: present([...described, ...entries.map((it) => !it.commands && it.text)]),
  };
}

function gamesPage(scope: HelpScope, entries: readonly HelpEntry[], reader: Reader): Page {
  const { t, games } = reader;
  const leads = entries.flatMap(({ page, text }) => (page === 'games' ? text : []));
  const offers = games.flatMap((it) => {
    const { views, seating } = it;
    const [topic, game] = [topicOf(it, scope), views.name(t)];
    return [
      t('help.game', {
        game,
        min: seating.min,
        max: seating.max,
        teaser: views.teaser(topic.options, reader),
      }),
      row(
        button(t('help.try', { game }), practiceId(topic), 'go'),
        button(t('help.rules-of', { game }), pageId(scope, topic.name)),
      ),
    ];
  });
  return {
    title: t('help.games'),
    paragraphs: [...leads, ...offers],
  };
}

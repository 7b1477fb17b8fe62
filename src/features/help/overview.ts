import type { APIButtonComponent } from 'discord-api-types/v10';
import type { HelpEntry } from '../../discord/interactions/lines.js';
import type { Language } from '../../language/language.js';
import { isConversation } from '../../lib/club-ids.js';
import { button, linkButton, present, row } from '../../views/components.js';
import type { Book, Page, Reader } from '../../views/game-views.js';
import { OVERVIEW, pageId, practiceId, topicOf, type HelpScope, type HelpVisit } from './topics.js';

const PAGES = ['commands', 'between', 'alone'] as const;

export function overviewBook(scope: HelpVisit, reader: Reader): Book {
  const { t } = reader;
  const { club, lines, installUrl } = scope;
  const has = { server: !isConversation(club.id), bot: club.hasBot };
  const entries = lines.flatMap((it) => it.help?.(reader) ?? []).filter(({ needs }) => !needs || has[needs]);
  const install = installUrl
    ? [t('help.install'), row(linkButton(t('help.install.button'), installUrl))]
    : [];
  const pages = PAGES.map((page) => ({
    title: t(`help.${page}`),
    flows: true,
    paragraphs: [
      ...(page === 'commands' ? install : []),
      ...paragraphsOf(entries.filter((it) => it.page === page)),
    ],
  }));
  return {
    name: t('help.title'),
    pages: [gamesPage(scope, entries, reader), ...pages, privacyPage(scope, t)],
  };
}

/** The ways to the last page, which is on privacy, and to the host. */
export function aboutHost(scope: HelpVisit, onLastPage: boolean, t: Language): APIButtonComponent[] {
  const { support } = scope.links;
  return present<APIButtonComponent>([
    // The suffix finds the page however many come before it.
    !onLastPage && button(t('help.privacy'), `${pageId(scope, OVERVIEW)}:privacy`),
    support && linkButton(t('help.support'), support),
  ]);
}

/** The host's own policy takes the place of all but how to erase. */
function privacyPage({ club, links: { privacy, support }, lines }: HelpVisit, t: Language): Page {
  return {
    title: t('help.privacy'),
    flows: true,
    paragraphs: privacy
      ? [row(linkButton(t('help.privacy.policy'), privacy)), t('help.privacy.erase')]
      : [
          t('help.privacy.stored', { place: isConversation(club.id) ? 'chat' : 'server' }),
          t('help.privacy.erase'),
          t('help.privacy.seen'),
          t(support ? 'help.privacy.support' : 'help.privacy.host'),
        ],
    buttons: lines.flatMap((it) => it.privacyPage?.(t) ?? []),
  };
}

/** Commands have a line of their own, with what they do in small print under it. */
function paragraphsOf(entries: readonly HelpEntry[]): string[] {
  const described = entries.map(
    ({ commands = [], text }) =>
      commands.length > 0 && `${commands.map((it) => `\`/${it}\``).join(' ')}\n-# ${text}`,
  );
  return present([...described, ...entries.map((it) => !it.commands && it.text)]);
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

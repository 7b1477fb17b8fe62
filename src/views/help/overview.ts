import type { APIButtonComponent } from 'discord-api-types/v10';
import type { Language } from '../../language/language.js';
import { button, linkButton, paragraph, present, row } from '../components.js';
import type { Book, Page, Reader, ShownGame } from '../game-views.js';
import { OVERVIEW, pageId, practiceId, topicOf, type HelpScope } from './topics.js';

export function overviewBook(scope: HelpScope, reader: Reader): Book {
  const { t, games } = reader;
  const { privacy, support } = scope.links ?? {};
  const pages = [
    gamesPage(scope, reader),
    playing(games, t),
    betweenGames(t),
    ...games.flatMap(({ views }) => views.help?.(t) ?? []),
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
    paragraphs: [
      t('help.privacy.stored'),
      t('help.privacy.seen'),
      t('help.privacy.erase'),
      hasSupport ? t('help.privacy.support') : t('help.privacy.host'),
    ],
  };
}

/** Commands on a line of their own, with what they do in small print under it. */
function described(commands: readonly string[], does: string): string | false {
  return commands.length > 0 && `${commands.map((it) => `\`/${it}\``).join(' ')}\n-# ${does}`;
}

function gamesPage(scope: HelpScope, reader: Reader): Page {
  const { t, games } = reader;
  const offers = games.flatMap((it) => {
    const { kind, views, seating } = it;
    const [topic, game] = [topicOf(it, scope), views.name(t)];
    return [
      t('help.game', { game, min: seating.min, max: seating.max, teaser: views.teaser(reader), kind }),
      row(
        button(t('help.try', { game }), practiceId(topic), 'go'),
        button(t('help.rules-of', { game }), pageId(scope, topic.name)),
      ),
    ];
  });
  return { title: t('help.games'), paragraphs: [...offers, `-# ${t('help.gems', { games: games.length })}`] };
}

function playing(games: readonly ShownGame[], t: Language): Page {
  const each = (subcommand: string, those = games): string[] =>
    those.map(({ kind }) => `${kind} ${subcommand}`);
  const withHands = games.filter(({ views }) => views.hand);
  const withoutHands = games.filter(({ views }) => !views.hand);
  const commands = paragraph(
    described(each('start'), t('help.command.start')),
    described(['games'], t('help.command.games')),
    described(each('rules'), t('help.command.rules')),
    described(each('hand', withHands), t('help.command.hand')),
    described(each('table', withoutHands), t('help.command.table')),
    described(each('leave'), t('help.command.leave')),
    described(each('stop'), t('help.command.stop')),
    described(
      ['start', 'status', 'leave', 'stop'].map((it) => ['tournament', it].join(' ')),
      t('help.command.tournament'),
    ),
  );
  return { title: t('help.commands'), paragraphs: [commands] };
}

function betweenGames(t: Language): Page {
  const names = [
    'gems',
    'leaderboard',
    'replay',
    'preferences',
    'settings',
    'moderate',
    'forget-me',
  ] as const;
  return {
    title: t('help.between'),
    paragraphs: [
      paragraph(...names.map((name) => described([name], t(`help.command.${name}`)))),
      t('help.rating'),
    ],
  };
}

import type { ProfileLine } from '../../../discord/interactions/lines.js';
import type { Language } from '../../../language/language.js';
import {
  ACCENT,
  customId,
  dotted,
  panel,
  paragraph,
  present,
  text,
  withRows,
  type Message,
} from '../../../views/components.js';
import { packedRows } from '../../../views/fit/height.js';
import { paged } from '../../../views/fit/pages.js';
import type { Reader, ShownGame } from '../../../views/game-views.js';
import { mainMenuButton } from '../../../views/main-menu.js';
import { gems, rating as ratingText, safeName } from '../../../views/words.js';
import { MAIN_BOARD } from '../rules/board.js';
import type { GameFigures, Profile, Tally } from '../rules/profile.js';
import { boardButton } from './board.js';

export function profileView(
  { userId, name, at }: { readonly userId: string; readonly name: string; readonly at: number },
  profile: Profile,
  { t, games }: Reader,
  added: readonly ProfileLine[] = [],
): Message {
  const { total, streak } = profile;
  const { practice } = total;
  const isNew = isEmpty(total) && isEmpty(practice);
  const linesOf = (kind?: string): string[] => added.flatMap((it) => (it.kind === kind ? it.text : []));
  const overall = paragraph(
    `# ${gems(t, total.gems)}`,
    profile.season > 1 && `-# ${t('profile.all-seasons')}`,
    practice.gems > 0 && t('profile.practice-gems', { gems: practice.gems }),
    ...linesOf(),
    placeLine(profile, t),
    t('profile.streak', { streak }) + (streak >= 2 ? ' 🔥' : ''),
  );
  const entries = present([
    overall,
    ...games.map((game) => {
      const figures = profile.games[game.kind];
      return figures && paragraph(gameLines(game, figures, t), ...linesOf(game.kind));
    }),
    isNew && t('profile.new'),
    Object.values(profile.games).some(({ provisional }) => provisional) && `-# ${t('rating.provisional')}`,
  ]);
  const buttons = present([
    boardButton(t('board.title'), MAIN_BOARD),
    ...added.map((it) => it.button),
    isNew && mainMenuButton(t),
  ]);
  return paged({ entries, at, turnTo: (to) => customId('profile', userId, to) }, t, (shown, pager) =>
    withRows(
      panel(ACCENT.gold, text(`### ${safeName(t, name, 32)}`), ...shown.map((it) => text(it)), pager),
      ...packedRows(buttons),
    ),
  );
}

function placeLine({ place, season, practiceCounts, total, hidden }: Profile, t: Language): string {
  if (hidden) return t('profile.hidden');
  if (!place)
    return t(!practiceCounts && total.practice.gems > 0 ? 'profile.only-practice' : 'profile.no-rank', {
      season,
    });
  if (place.by === 'wins') return t('profile.rank-by-wins', { season, ...place });
  return t(place.score === total.gems ? 'profile.rank' : 'profile.rank-with', { season, ...place });
}

export function ratingLine({ views }: ShownGame, figures: GameFigures | undefined, t: Language): string {
  const { rating = null, provisional } = figures ?? {};
  return dotted(
    `**${views.name(t)}**`,
    rating === null
      ? t('profile.no-rating')
      : t('profile.rating', { rating: ratingText(t, rating, provisional) }),
  );
}

function gameLines(game: ShownGame, figures: GameFigures, t: Language): string {
  const { practice } = figures;
  return paragraph(
    ratingLine(game, figures, t),
    tallyLine(figures, t),
    game.views.feats({ count: figures.feats, bestMs: figures.bestMs }, t),
    !isEmpty(practice) && `-# ${t('profile.practice', { tally: tallyLine(practice, t) })}`,
    ...figures.levels.map((record) => `-# ${t('profile.against', record)}`),
  );
}

function isEmpty(tally: Tally): boolean {
  return tally.games + tally.gems === 0;
}

export function tallyLine(tally: Tally, t: Language): string {
  // A daily deal pays gems, and so does a round of a game that is still going on.
  if (tally.games === 0 && tally.gems > 0) return gems(t, tally.gems);
  return dotted(
    t('count.games', { count: tally.games }),
    t('count.wins', { count: tally.wins }),
    gems(t, tally.gems),
  );
}

import type { Language } from '../../language/language.js';
import { MAIN_BOARD } from '../../standings/board.js';
import type { GameFigures, Profile, Tally } from '../../standings/profile.js';
import { ACCENT, divider, dotted, panel, paragraph, row, text, type Message } from '../components.js';
import type { Reader, ShownGame } from '../game-views.js';
import { gems, rating as ratingText, safeName, startCommands } from '../words.js';
import { boardButton } from './board.js';

/** `own` has each game's own lines, by kind. */
export function profileView(
  name: string,
  profile: Profile,
  { t, games }: Reader,
  own: ReadonlyMap<string, readonly string[]> = new Map(),
): Message {
  const { total, streak } = profile;
  const { practice } = total;
  return panel(
    ACCENT.gold,
    text(
      `### ${safeName(t, name, 32)}`,
      `# ${gems(t, total.gems)}`,
      profile.season > 1 && `-# ${t('profile.all-seasons')}`,
      practice.gems > 0 && t('profile.practice-gems', { gems: practice.gems }),
      profile.titles > 0 && t('profile.titles', { titles: profile.titles }),
      placeLine(profile, t),
      t('profile.streak', { streak }) + (streak >= 2 ? ' 🔥' : ''),
    ),
    ...games.flatMap((game) => {
      const figures = profile.games[game.kind];
      return figures ? [divider(), text(gameLines(game, figures, t), ...(own.get(game.kind) ?? []))] : [];
    }),
    isEmpty(total) && isEmpty(practice) && text(t('profile.new', { starts: startCommands(t, games) })),
    Object.values(profile.games).some(({ provisional }) => provisional) &&
      text(`-# ${t('rating.provisional')}`),
    row(boardButton(t('board.title'), MAIN_BOARD)),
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
    game.views.feats(figures, t),
    !isEmpty(practice) && `-# ${t('profile.practice', { tally: tallyLine(practice, t) })}`,
    ...figures.levels.map((record) => `-# ${t('profile.against', record)}`),
  );
}

function isEmpty(tally: Tally): boolean {
  return tally.games + tally.gems === 0;
}

export function tallyLine(tally: Tally, t: Language): string {
  return dotted(
    t('count.games', { count: tally.games }),
    t('count.wins', { count: tally.wins }),
    gems(t, tally.gems),
  );
}

import { MAIN_BOARD, type GameFigures, type Profile, type Tally } from '../../standings/figures.js';
import type { Kind } from '../../tables/record.js';
import { ACCENT, divider, note, panel, row, text, type Message } from '../components.js';
import { counted, figure, gems, safeName } from '../words.js';
import { boardButton } from './board.js';
import { GAME_NAMES, millis } from './words.js';

export const NOT_A_PLAYER: Message = note("Bots don't collect gems. Pick a person, or leave `member` empty.");

export function profileView(name: string, profile: Profile): Message {
  const { snarkas, snap, streak } = profile;
  const practiceGems = snarkas.practice.gems + snap.practice.gems;
  const isNew = [snarkas, snarkas.practice, snap, snap.practice].every((it) => it.gems + it.games === 0);
  return panel(
    ACCENT.gold,
    text(
      `### ${safeName(name, 32)}`,
      `# ${gems(snarkas.gems + snap.gems)}`,
      profile.season > 1 && '-# in all seasons',
      practiceGems > 0 && `and **${gems(practiceGems)}** from practice`,
      placeLine(profile),
      `Win streak: **${streak}**${streak >= 2 ? ' 🔥' : ''}`,
    ),
    divider(),
    text(...gameLines('snarkas', snarkas, `SNARKAS count: **${figure(profile.snarkases)}**`)),
    divider(),
    text(
      ...gameLines(
        'snap',
        snap,
        `Best time: ${profile.bestMs === null ? 'none yet' : `**${millis(profile.bestMs)}**`}`,
      ),
    ),
    isNew && text('Gems are won by playing:\n`/snarkas start` or `/snap start`.'),
    row(boardButton('Leaderboard', MAIN_BOARD)),
  );
}

function placeLine({ place, season, practiceCounts, snarkas, snap }: Profile): string {
  const where = season > 1 ? `in season ${season}` : 'in this server';
  if (!place) {
    const onlyPractice = !practiceCounts && snarkas.practice.gems + snap.practice.gems > 0;
    return `No rank ${where} yet${onlyPractice ? ': that takes gems from a game with another person' : ''}`;
  }
  const score = place.score === snarkas.gems + snap.gems ? '' : `, with ${gems(place.score)}`;
  return `Rank **#${figure(place.rank)}** of ${figure(place.of)} ${where}${score}`;
}

function gameLines(kind: Kind, figures: GameFigures, feat: string): (string | false)[] {
  const { rating, practice } = figures;
  return [
    `**${GAME_NAMES[kind]}** · ${rating === null ? 'no rating yet' : `rating **${figure(rating)}**`}`,
    tallyLine(figures),
    feat,
    practice.games + practice.gems > 0 && `-# Practice: ${tallyLine(practice)}`,
  ];
}

function tallyLine(tally: Tally): string {
  return `${counted(tally.games, 'game')} · ${counted(tally.wins, 'win')} · ${gems(tally.gems)}`;
}

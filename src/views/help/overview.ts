import { cardRow, type CardEmoji } from '../cards.js';
import { ACCENT, button, customId, row } from '../components.js';
import { lines, pageId, type Book, type Page, type Setting } from './book.js';

/** Each command on a line of its own, with what it does in small print under it. */
function described(...entries: [commands: string[], does: string][]): string {
  return lines(
    ...entries.map(([commands, does]) => `${commands.map((it) => `\`/${it}\``).join(' ')}\n-# ${does}`),
  );
}

const PLAYING: Page = {
  title: 'Commands',
  paragraphs: [
    described(
      [['snarkas start', 'snap start'], 'Open a table. Add `computer` to play alone.'],
      [['snarkas rules', 'snap rules'], 'Learn the game in a minute.'],
      [['snarkas hand'], 'See your cards again.'],
      [['snap table'], 'Bring a buried table down.'],
      [['snarkas leave', 'snap leave'], 'Give up your seat.'],
      [['snarkas stop', 'snap stop'], 'End the game, as its host or a moderator.'],
    ),
  ],
};

const BETWEEN_GAMES: Page = {
  title: 'Between games',
  paragraphs: [
    described(
      [['gems'], 'Your gems, rank, wins and rating.'],
      [['leaderboard'], 'Who leads this server.'],
      [['replay'], 'Step through a finished game.'],
      [['settings'], 'Defaults and seasons, with Manage Server.'],
      [['forget-me'], 'Erase your name and figures here.'],
    ),
    lines(
      '**Your rating**',
      'It starts at 1,000 in each game, and moves when you play with no computer at the table. Leaving, or stopping while you are behind, is a loss.',
    ),
  ],
};

export function overviewBook(setting: Setting, emoji: CardEmoji): Book {
  const games: Page = {
    title: 'Games',
    paragraphs: [
      lines(
        '**Snarkas** · 2 to 4 players',
        emoji.size > 0 && `## ${cardRow(['1', '7', '10*', 'A', 'J', 'Z'], emoji)}`,
        'Collect cards that match yours or add up to it, and gather gems. Open a table with `/snarkas start`.',
      ),
      lines(
        '**Snap** · 2 to 6 players',
        'Cards flip, and the quickest finger takes them: Classic, Single Pile, Irish Snap and Slapjack. Open a table with `/snap start`.',
      ),
      'Both earn gems 💎 for `/leaderboard`. Games against the computer alone earn practice gems, which are counted apart.',
    ],
  };
  const { variant } = setting.snap;
  return {
    name: 'Help',
    accent: ACCENT.gold,
    pages: [games, PLAYING, BETWEEN_GAMES],
    controls: [
      row(
        button('Snarkas rules', pageId(setting, 'snarkas')),
        button('Try Snarkas', customId('practice', 'snarkas'), 'go'),
      ),
      row(
        button('Snap rules', pageId(setting, variant)),
        button('Try Snap', customId('practice', 'snap', variant), 'go'),
      ),
    ],
  };
}

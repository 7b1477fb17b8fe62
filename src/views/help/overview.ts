import { cardRow, type CardEmoji } from '../cards.js';
import { ACCENT, button, customId, row } from '../components.js';
import { lines, pageId, type Book, type Page, type Setting } from './book.js';

const COMMANDS: Page = {
  title: 'Commands',
  paragraphs: [
    lines(
      '**Playing**',
      '`/snarkas start`, `/snap start` open a table. Add `computer` to play alone at once.',
      '`/snarkas hand` shows your cards again.',
      '`/snap table` brings a buried table down.',
      '`/snarkas rules`, `/snap rules` teach the game.',
      '`/snarkas leave`, `/snap leave` give up your seat.',
      '`/snarkas stop`, `/snap stop` end the game (host or moderator).',
    ),
    lines(
      '**Between games**',
      '`/gems` shows your gems, wins and rating.',
      '`/leaderboard` ranks this server.',
      '`/replay` steps through a finished game.',
      '`/settings` sets the defaults (Manage Server).',
      '`/forget-me` erases your name and figures here.',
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
    pages: [games, COMMANDS],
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

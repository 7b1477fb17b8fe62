import { DECK, type Card } from '../../games/snarkas/cards.js';
import { handSize, SEATS } from '../../games/snarkas/round.js';
import { BONUS } from '../../games/snarkas/scoring.js';
import type { SnarkasOptions } from '../../games/snarkas/types.js';
import { isSolo } from '../../tables/record.js';
import { cardFace, cardName, type CardEmoji } from '../cards.js';
import { ACCENT, button, customId, row } from '../components.js';
import { gems } from '../words.js';
import { lines, type Book, type Page, type Setting } from './book.js';
import { EXAMPLES, worked } from './snarkas-examples.js';

interface Game extends SnarkasOptions {
  /** Null while it isn't known. */
  readonly players: number | null;
  readonly alone: boolean;
  readonly emoji: CardEmoji;
}

export function snarkasBook({ snarkas, table }: Setting, emoji: CardEmoji): Book {
  const own = table?.kind === 'snarkas' ? table : null;
  const game: Game = {
    ...snarkas,
    players: own && own.seats.length >= SEATS.min ? own.seats.length : null,
    alone: own !== null && own.status !== 'lobby' && isSolo(own),
    emoji,
  };
  return {
    name: 'Snarkas',
    accent: ACCENT.snarkas,
    pages: [basics, collecting, specialCards, scoring, atTheTable].map((page) => page(game)),
    controls: [row(button('Practice game', customId('practice', 'snarkas'), 'go'))],
  };
}

/** "Aster" with its face before it, once there are faces. */
function named(card: Card, emoji: CardEmoji): string {
  return `${emoji.has(card) ? `${cardFace(card, emoji)} ` : ''}**${cardName(card)}**`;
}

function basics({ goal, must_capture, players, emoji }: Game): Page {
  return {
    title: 'How to play',
    paragraphs: [
      lines(
        `Be the first ${players === 4 ? 'team ' : ''}to **${goal} gems** 💎.`,
        'The face-up cards are the **Flop**. On your turn, play one card to collect Flop cards that **match** it or **add up** to it.',
      ),
      worked(EXAMPLES.sum, emoji),
      lines(
        must_capture
          ? '- Or lay a card on the Flop. House rule: only one that can’t collect.'
          : '- Or just lay a card on the Flop.',
        `- ${named('A', emoji)} and ${named('J', emoji)} collect their own kind. ${named('Z', emoji)} collects everything.`,
        `- Empty the Flop without a ZAP for a **SNARKAS**: ${gems(BONUS.snarkas)}. Some cards carry gems too.`,
      ),
      'Your hand’s menu lists every play you can make, and what it earns. Pick one. Can’t see it? Press **My hand**.',
    ],
  };
}

function collecting({ must_capture, emoji }: Game): Page {
  return {
    title: 'Collecting',
    paragraphs: [
      lines(
        'One card takes **every** match and sum that it can, all at once.',
        worked(EXAMPLES.groups, emoji),
      ),
      lines('A Flop card counts in one sum only, so sometimes you choose.', worked(EXAMPLES.choice, emoji)),
      'The card you play is collected too, with any gems on it.',
      must_capture
        ? '**House rule:** a card that can collect must collect. You may still lay another that can’t.'
        : 'You never have to collect: you may lay the card and hope for more later.',
    ],
  };
}

function specialCards({ emoji }: Game): Page {
  return {
    title: 'Special cards',
    paragraphs: [
      lines(
        `${named('A', emoji)} and ${named('J', emoji)} are two squads of four robots. They have no number, and collect all of their own squad.`,
        worked(EXAMPLES.robots, emoji),
      ),
      lines(
        `${named('Z', emoji)} collects the whole Flop, but that is no SNARKAS.`,
        worked(EXAMPLES.zap, emoji),
      ),
      'On an empty Flop a ZAP just lies there. Only another ZAP can collect it, so it blocks every SNARKAS.',
    ],
  };
}

function scoring({ goal, players, emoji }: Game): Page {
  const worth = (card: Card): string => `${cardFace(card, emoji)} is worth ${gems(DECK[card].gems)}`;
  return {
    title: 'Scoring',
    paragraphs: [
      lines(
        'Empty the Flop with any card but a ZAP, and it’s a **SNARKAS**.',
        worked(EXAMPLES.snarkas, emoji),
      ),
      lines(
        `When a round ends, ${players === 4 ? 'your team scores its' : 'you score your'} cards:`,
        `- **${gems(BONUS.snarkas)}** for each SNARKAS`,
        `- **${gems(BONUS.squad)}** for all four Asters, and for all four Jolts`,
        `- **${gems(BONUS.mostCards)}** for the most cards (nobody’s on a tie)`,
        `- Each ${cardFace('1', emoji)} and each ${worth('Z')}`,
        `- The one ${worth('2*')}`,
        `- The one ${worth('10*')}`,
      ),
      `Once a round ends with somebody on **${goal}** or more, the highest total wins. If it is shared, you play another round.`,
    ],
  };
}

function atTheTable({ turn_seconds, players, alone }: Game): Page {
  const hand = players
    ? `${handSize(players)} cards`
    : `${handSize(2)} cards (${handSize(3)} with three players)`;
  const teams = 'Partners share their collected cards and score, but can’t see each other’s hands.';
  return {
    title: 'At the table',
    paragraphs: [
      lines(
        '**The deal**',
        `You get ${hand} at a time, and more when all hands are empty. The round ends when the deck runs out, and whoever collected last takes what is left on the Flop.`,
      ),
      ...(players === 4 || !players ? [lines('**Teams**', `Four play two against two. ${teams}`)] : []),
      lines(
        '**Time**',
        alone
          ? 'Against the computer there is no timer. Walk away if you like: `/snarkas hand` brings the game back for a week.'
          : `You have **${turn_seconds} seconds** a turn, then the computer plays a card for you. Miss two in a row, or leave, and it takes your seat until you press **My hand**.`,
      ),
      lines(
        '**Your gems**',
        `Each round’s score goes to your \`/gems\`${alone ? ', as practice gems' : ', if you made at least half of your plays'}.`,
      ),
    ],
  };
}

import { range } from '../../../lib/lists.js';
import { isSolo, type PublicRecord } from '../../../tables/record.js';
import { paragraph, present } from '../../../views/components.js';
import type { Book, Page, Reader } from '../../../views/game-views.js';
import { entryOf, gemsInBox, isUsual, MOST_GEMS, richestOf, USUAL_BOX } from '../rules/box.js';
import { GEM_RANKS, type Card } from '../rules/cards.js';
import { handSize, SEATS } from '../rules/round.js';
import { BONUS } from '../rules/scoring.js';
import type { SnarkasOptions } from '../rules/types.js';
import { cardFace, cardName, cardReader, cardRow, emojiOf, type CardReader } from './cards.js';
import { EXAMPLES, worked } from './examples.js';

interface Game extends SnarkasOptions {
  /** 0 while it isn't known. */
  readonly players: number;
  readonly alone: boolean;
}

const OF_A_ROUND = [basics, collecting, specialCards, gemCards, scoring, laying];

export function teaser(options: SnarkasOptions, to: Reader): string {
  const reader = cardReader(to, options);
  return paragraph(
    emojiOf('1', reader) && `## ${cardRow(['1', '7', richestOf('10', reader.box), 'A', 'J', 'Z'], reader)}`,
    reader.t('snarkas.teaser'),
  );
}

export function snarkasBook(options: SnarkasOptions, table: PublicRecord | null, reader: Reader): Book {
  const own = table?.kind === 'snarkas' ? table : null;
  const game: Game = {
    ...options,
    players: own && own.seats.length >= SEATS.min ? own.seats.length : 0,
    alone: own !== null && own.status !== 'lobby' && isSolo(own),
  };
  return {
    name: reader.t('snarkas.name'),
    pages: [...OF_A_ROUND, winning, yourTurn, atTheTable, tips].map((page) =>
      page(game, cardReader(reader, options)),
    ),
  };
}

/** A private round has no table, and no other round follows it, even after a tie. */
export function singleRoundPages(options: SnarkasOptions, reader: Reader): Page[] {
  const game: Game = { ...options, players: 2, alone: true };
  return [...OF_A_ROUND, tips].map((page) => page(game, cardReader(reader, options)));
}

/** "Aster" and the like, each with its face before it once there are faces. */
function specials(reader: CardReader): Record<'aster' | 'jolt' | 'zap', string> {
  const named = (card: Card): string =>
    `${emojiOf(card, reader) ? `${cardFace(card, reader)} ` : ''}**${cardName(card, reader.box, reader.t)}**`;
  return { aster: named('A'), jolt: named('J'), zap: named('Z') };
}

function basics({ goal, must_capture, players }: Game, reader: CardReader): Page {
  const { t } = reader;
  return {
    title: t('help.how-to-play'),
    paragraphs: [
      t('snarkas.rules.aim', { players, goal }),
      worked(EXAMPLES.sum, reader),
      paragraph(
        t(must_capture ? 'snarkas.rules.lay-strictly' : 'snarkas.rules.lay'),
        t('snarkas.rules.specials', { gems: BONUS.snarkas, ...specials(reader) }),
      ),
    ],
  };
}

function collecting(_: Game, reader: CardReader): Page {
  const { t } = reader;
  return {
    title: t('snarkas.rules.collecting'),
    paragraphs: [
      paragraph(t('snarkas.rules.every-group'), worked(EXAMPLES.groups, reader)),
      paragraph(t('snarkas.rules.choice'), worked(EXAMPLES.choice, reader)),
    ],
  };
}

function specialCards(_: Game, reader: CardReader): Page {
  const { t } = reader;
  return {
    title: t('snarkas.rules.special-cards'),
    paragraphs: [
      paragraph(t('snarkas.rules.robots', specials(reader)), worked(EXAMPLES.robots, reader)),
      paragraph(t('snarkas.rules.zap', specials(reader)), worked(EXAMPLES.zap, reader)),
      `-# ${t('snarkas.rules.lying-zap')}`,
    ],
  };
}

function gemCards(_: Game, reader: CardReader): Page {
  const { t, box } = reader;
  const lines = range(MOST_GEMS).map((index) => {
    const gems = index + 1;
    const cards = GEM_RANKS.flatMap((rank) => {
      const [copies, each] = entryOf(rank, box);
      const richest = richestOf(rank, box);
      const card = emojiOf(richest, reader) ? cardFace(richest, reader) : `**${cardName(rank, box, t)}**`;
      return each === gems ? t('snarkas.rules.copies', { card, copies }) : [];
    });
    return cards.length > 0 && t('snarkas.rules.worth', { gems, cards: t.list(cards) });
  });
  const [total, usual] = [gemsInBox(box), gemsInBox(USUAL_BOX)];
  return {
    title: t('snarkas.rules.gem-cards'),
    paragraphs: [
      paragraph(t(isUsual(box) ? 'snarkas.rules.usual-box' : 'snarkas.rules.own-box', { total }), ...lines),
      paragraph(
        `-# ${t('snarkas.rules.own-card')}`,
        total > usual && `-# ${t('snarkas.rules.rich-box', { total, usual })}`,
      ),
    ],
  };
}

function scoring({ players }: Game, reader: CardReader): Page {
  const { t } = reader;
  return {
    title: t('snarkas.rules.scoring'),
    paragraphs: [
      paragraph(t('snarkas.rules.snarkas'), worked(EXAMPLES.snarkas, reader)),
      t('snarkas.rules.bonuses', { players, ...BONUS }),
    ],
  };
}

function winning({ goal, alone }: Game, { t }: Reader): Page {
  return {
    title: t('snarkas.rules.who-wins'),
    paragraphs: [
      `-# ${t('snarkas.rules.story')}`,
      t('snarkas.rules.winning', { goal }),
      t(alone ? 'snarkas.rules.practice-gems' : 'snarkas.rules.gems'),
    ],
  };
}

function yourTurn({ menu, turn_seconds, turn_hours, alone }: Game, { t }: Reader): Page {
  const timer = turn_hours
    ? t('snarkas.rules.slow-timer', { hours: turn_hours })
    : t('snarkas.rules.timer', { seconds: turn_seconds });
  return {
    title: t('snarkas.rules.your-turn'),
    paragraphs: [
      t(menu === 'plain' ? 'snarkas.rules.plain-menu' : 'snarkas.rules.menu'),
      alone ? t('snarkas.rules.no-timer') : timer,
    ],
  };
}

function atTheTable({ players }: Game, { t }: Reader): Page {
  return {
    title: t('snarkas.rules.at-the-table'),
    paragraphs: present([
      t('snarkas.rules.deal', { players, cards: handSize(players), fewer: handSize(3) }),
      (players === 4 || players === 0) && t('snarkas.rules.teams'),
    ]),
  };
}

function laying({ must_capture }: Game, { t }: Reader): Page {
  return {
    title: t('snarkas.rules.laying'),
    paragraphs: [
      t(must_capture ? 'snarkas.rules.must' : 'snarkas.rules.may'),
      t(must_capture ? 'snarkas.rules.tip.hold-strictly' : 'snarkas.rules.tip.hold'),
    ],
  };
}

function tips(_: Game, { t }: Reader): Page {
  return {
    title: t('snarkas.rules.tips'),
    paragraphs: [t('snarkas.rules.tip.empty-flop'), t('snarkas.rules.tip.zap')],
  };
}

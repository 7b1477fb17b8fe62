import { without, type Card } from '../../games/snarkas/cards.js';
import { gemsOf, groupsOf, isSnarkas } from '../../games/snarkas/plays.js';
import { BONUS } from '../../games/snarkas/scoring.js';
import type { MadePlay, Play } from '../../games/snarkas/types.js';
import { cardFace, cardName, type CardEmoji } from '../cards.js';
import { counted, gems } from '../words.js';

/** Past this many, collected cards are counted instead of listed. */
const LISTED_CARDS = 10;
const DESCRIPTION_LENGTH = 100;

/** "Ben collected 2 + 6 with an 8". `name` is already escaped. */
export function playSentence(name: string, play: Play, emoji: CardEmoji): string {
  const face = (card: Card): string => cardFace(card, emoji);
  const card = emoji.has(play.card)
    ? face(play.card)
    : `${/^[8A]/.test(play.card) ? 'an' : 'a'} ${face(play.card)}`;
  if (play.taken.length === 0) return `${name} laid ${card}`;
  return `${name} collected ${haul(play, face)} with ${card}`;
}

export function snarkasShout(): string {
  return `## 💥 SNARKAS! +${gems(BONUS.snarkas)}`;
}

/** A play in a list of recent ones. */
export function playLine(name: string, play: MadePlay, emoji: CardEmoji): string {
  return playSentence(name, play, emoji) + (play.snarkas ? ' · **SNARKAS!**' : '');
}

/** What a menu option says a play does, and what it earns. */
export function playOffer(play: Play, flop: readonly Card[]): { label: string; description?: string } {
  const card = cardName(play.card);
  if (play.taken.length === 0) return { label: `Lay ${card} on the Flop` };
  const what = play.card === 'Z' ? 'everything' : haul(play, cardName);
  const earned = gemsOf(play, flop);
  const facts = [earned > 0 && gems(earned), `you get ${counted(play.taken.length + 1, 'card')}`];
  const left = without(flop, play.taken).filter((it) => !/[AJZ]/.test(it));
  // Big captures are told apart by what they leave.
  if (play.taken.length > LISTED_CARDS && left.length > 0)
    facts.push(`leaves ${left.map(cardName).join(' ')}`);
  const description = facts.filter(Boolean).join(' · ');
  return {
    label: `${isSnarkas(play, flop) ? '💥 SNARKAS! ' : ''}${card} collects ${what}`,
    description:
      description.length > DESCRIPTION_LENGTH
        ? `${description.slice(0, description.lastIndexOf(' ', DESCRIPTION_LENGTH - 2))} …`
        : description,
  };
}

function haul(play: Play, write: (card: Card) => string): string {
  if (play.taken.length > LISTED_CARDS) return counted(play.taken.length, 'card');
  return groupsOf(play)
    .map((group) => group.map(write).join(' + '))
    .join(', ');
}

// Advice in words.
import type { Language } from '../../../language/language.js';
import { present } from '../../../views/components.js';
import type { Merit } from '../computer/advice/merits.js';
import { eachOf, type Fact, type LinePlay, type Reason, type SolvedFact } from '../computer/advice/reason.js';
import { boxOf } from '../rules/box.js';
import { COPIES, isZap, type Card } from '../rules/cards.js';
import { BONUS } from '../rules/scoring.js';
import type { Play, SnarkasView } from '../rules/types.js';
import { cardName } from './cards.js';
import { haul, playOffer } from './play-words.js';

/** A play is worded as its option in a hand's menu. */
export function playName(view: SnarkasView, play: Play, t: Language): string {
  return playOffer(play, view, t).label;
}

/** Never 0 or 100 for what is not certain. */
export function percentOf(chance: number): number {
  return chance <= 0 || chance >= 1 ? chance * 100 : Math.min(99, Math.max(1, Math.round(chance * 100)));
}

export function bullets(sentences: readonly string[]): string[] {
  return sentences.map((sentence) => `- ${sentence}`);
}

export function meritSentence(merit: Merit, t: Language): string {
  switch (merit.type) {
    case 'snarkas':
      return t('snarkas.why.snarkas', { gems: BONUS.snarkas });
    case 'gems':
    case 'keeps-gems':
      return t(`snarkas.why.${merit.type}`, merit);
    case 'squad':
      return t('snarkas.why.squad', { gems: BONUS.squad, ...merit });
    case 'breaks-squad':
      return t('snarkas.why.breaks-squad', merit);
    case 'leftovers':
      return t('snarkas.why.leftovers', merit);
    case 'cards': {
      const { count, lead } = merit;
      const place = lead === 0 ? 'level' : lead > 0 ? 'ahead' : 'behind';
      return t('snarkas.why.cards', { count, gems: BONUS.mostCards, place, gap: Math.abs(lead) });
    }
    default:
      return t(`snarkas.why.${merit.type}`);
  }
}

/** They stand under the better play, and name the worse. A line of more than `mostPlays` loses its middle. */
export function reasonSentences(
  view: SnarkasView,
  reason: Reason,
  t: Language,
  mostPlays = Infinity,
): string[] {
  const play = playName(view, reason.worse, t);
  if (reason.facts.length === 0) {
    const wastesZap = isZap(reason.worse.card) && reason.worse.taken.length === 0;
    return present([
      t('snarkas.why.played-out', { play, gems: Math.round(reason.cost) }),
      wastesZap && t('snarkas.why.wasted-zap'),
    ]);
  }
  return reason.facts.flatMap((fact) =>
    fact.type === 'line'
      ? lineSentences(view, fact, play, t, mostPlays)
      : present(factSentences(view, fact, play, t)).join(' '),
  );
}

function factSentences(
  view: SnarkasView,
  fact: Exclude<Fact, { type: 'line' }>,
  play: string,
  t: Language,
): (string | false)[] {
  const name = (card: Card): string => cardName(card, boxOf(view.options), t);
  const chances = { play, ...eachOf(fact, percentOf) };
  const amounts = { play, ...eachOf(fact, toTenths) };
  const stake = (gems: number): string => t('snarkas.why.stake', { gems });
  switch (fact.type) {
    case 'wins': {
      const { by } = fact;
      const bonus: Merit | false =
        by !== 'cards' && (by === 'snarkas' ? { type: by } : { type: 'squad', robot: by, count: COPIES });
      return [bonus && meritSentence(bonus, t), t('snarkas.why.wins', amounts)];
    }
    case 'risk':
      return [t('snarkas.why.risk', { cards: t.or(fact.ranks.map(name)), ...chances }), stake(fact.gems)];
    case 'offers':
      return [t('snarkas.why.offers', { gems: fact.gems, ...chances })];
    case 'snarkas-soon':
      return [
        t(`snarkas.why.snarkas-soon.${fact.whose}`, { turns: fact.turns, ...chances }),
        stake(BONUS.snarkas),
      ];
    case 'keeps':
      return [t('snarkas.why.keeps', { card: name(fact.card), ...amounts })];
    case 'gems-in-sight':
      return [t('snarkas.why.gems-in-sight', { gems: fact.gems, ...amounts })];
    case 'bonus':
      return [
        t(`snarkas.why.bonus.${fact.whose}`, { bonus: fact.bonus, ...chances }),
        stake(fact.bonus === 'cards' ? BONUS.mostCards : BONUS.squad),
      ];
    case 'last-capture':
      return [t('snarkas.why.last-capture', { gems: toTenths(fact.gems), ...chances })];
  }
}

function lineSentences(
  view: SnarkasView,
  fact: SolvedFact,
  play: string,
  t: Language,
  mostPlays: number,
): string[] {
  const { better, worse, shown } = fact;
  const line = fact[shown];
  const plays = line.plays.slice(0, fact.plays).map((it) => stepOf(view, it, t));
  const steps = present([
    ...(plays.length > mostPlays ? plays.toSpliced(mostPlays - 1, plays.length - mostPlays, '…') : plays),
    fact.leftovers && t(`snarkas.line.leftovers.${line.leftovers.whose}`),
  ]);
  const score = ({ gems }: typeof line): string => `${t.number(gems.own)}–${t.number(gems.other)}`;
  const result = present([
    t('snarkas.line.result', { play, ...eachOf(fact, score) }),
    better.game !== worse.game &&
      (better.game === 'won' ? t('snarkas.line.wins-game') : t('snarkas.line.loses-game')),
  ]);
  const told = { steps: steps.join(' → ') };
  return present([
    steps.length > 0 &&
      (shown === 'better' ? t('snarkas.line.better', told) : t('snarkas.line.worse', { play, ...told })),
    result.join(' '),
  ]);
}

function stepOf(view: SnarkasView, play: LinePlay, t: Language): string {
  const name = (card: Card): string => cardName(card, boxOf(view.options), t);
  const whose = play.seat === view.turn ? 'own' : 'other';
  const card = name(play.card);
  if (play.taken.length === 0) return t(`snarkas.line.lays.${whose}`, { card });
  const taken = isZap(play.card) ? t('count.cards', { count: play.taken.length }) : haul(play, name, t);
  const step = t(`snarkas.line.takes.${whose}`, { card, taken });
  if (play.bonus === 'snarkas') return `${step} (SNARKAS)`;
  return play.bonus
    ? `${step} (${t(`snarkas.score.${play.bonus === 'A' ? 'asters' : 'jolts'}`, { gems: BONUS.squad })})`
    : step;
}

function toTenths(gems: number): number {
  return Math.round(gems * 10) / 10;
}

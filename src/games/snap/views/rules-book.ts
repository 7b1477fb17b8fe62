import type { Language } from '../../../language/language.js';
import { SECOND } from '../../../lib/clock.js';
import { LONGEST_HEAD_START, type PublicRecord } from '../../../tables/record.js';
import { button, customId, menu, paragraph, present, row } from '../../../views/components.js';
import type { Book, Page } from '../../../views/game-views.js';
import { TIE_WITHIN } from '../rules/calls.js';
import { GEMS_FOR_WINNING, GEMS_PER_RACE } from '../rules/results.js';
import { IRISH_RACE } from '../rules/judge.js';
import { PAUSES_EACH, VARIANTS, type SnapOptions } from '../rules/options.js';
import { MATCHES_BEFORE_PAUSE, PACE } from '../table/pace.js';
import { matchExamples, POOL_EXAMPLE, worked } from './examples.js';
import { terms, variantName } from './words.js';

export function backButton(tableId: string, t: Language): ReturnType<typeof button> {
  return button(t('snap.rules.back'), customId('snap-table', tableId), 'primary');
}

/** Each page is one idea, since a phone has room for about ten lines beside the buttons. */
export function snapBook(options: SnapOptions, table: PublicRecord | null, t: Language): Book {
  const isRunning = table?.kind === 'snap' && table.status === 'playing';
  const { title, paragraphs } = basics(options, t);
  return {
    name: variantName(options, t),
    pages: [
      { title, paragraphs: isRunning ? paragraphs : [...paragraphs, variantMenu(options, table, t)] },
      ...[cards, races, mistakes, winning, time, more].map((page) => page(options, t)),
    ],
    controls: isRunning ? [row(backButton(table.id, t))] : [],
  };
}

function variantMenu(options: SnapOptions, table: PublicRecord | null, t: Language): ReturnType<typeof row> {
  const variants = VARIANTS.map((variant) => ({
    label: variantName({ variant }, t),
    value: variant,
    description: t(`snap.${variant}.summary`, terms(options)),
    default: variant === options.variant,
  }));
  return row(
    menu(customId('help-variant', table?.id ?? '', options.variant), t('snap.rules.variants'), variants),
  );
}

function basics(options: SnapOptions, t: Language): Page {
  const { variant } = options;
  const examples = matchExamples(options).map((it) => worked(it, options, t));
  return {
    title: t('help.how-to-play'),
    paragraphs: [t(`snap.${variant}.aim`), paragraph(t(`snap.${variant}.when`, terms(options)), ...examples)],
  };
}

function cards(options: SnapOptions, t: Language): Page {
  const { variant, flip, pace } = options;
  return {
    title: t('snap.rules.cards'),
    paragraphs: present([
      variant === 'irish' && t('snap.irish.count', terms(options)),
      (variant === 'classic' || variant === 'single') &&
        paragraph(t(`snap.${variant}.pool`), worked(POOL_EXAMPLE, options, t)),
      flip === 'manual' ? t('snap.rules.manual') : t('snap.rules.auto', { seconds: PACE[pace] / SECOND }),
    ]),
  };
}

function races(options: SnapOptions, t: Language): Page {
  return {
    title: t('snap.rules.races'),
    paragraphs: [
      t('snap.rules.who-first'),
      t(`snap.${options.variant}.tie`, { ...terms(options), ms: TIE_WITHIN, seconds: IRISH_RACE / SECOND }),
    ],
  };
}

function mistakes({ variant }: SnapOptions, t: Language): Page {
  return {
    title: t('snap.rules.mistakes'),
    paragraphs: t('snap.rules.late-or-wrong', { variant }).split('\n'),
  };
}

function winning(options: SnapOptions, t: Language): Page {
  const { variant, deck } = options;
  return {
    title: t('snap.rules.winning'),
    paragraphs: [
      `${t('snap.rules.deal', { deck })} ${t(`snap.${variant}.aim`)}`,
      t(`snap.${variant}.going-out`, terms(options)),
    ],
  };
}

function time({ minutes, variant }: SnapOptions, t: Language): Page {
  return {
    title: t('snap.rules.clock'),
    paragraphs: [
      t('snap.rules.time', { minutes, variant, matches: MATCHES_BEFORE_PAUSE }),
      t('snap.rules.pause', { times: PAUSES_EACH }),
    ],
  };
}

function more(_: SnapOptions, t: Language): Page {
  return {
    title: t('snap.rules.more'),
    paragraphs: [
      t('snap.rules.gems', { race: GEMS_PER_RACE, win: GEMS_FOR_WINNING }),
      t('snap.rules.head-start', { seconds: LONGEST_HEAD_START / SECOND }),
    ],
  };
}

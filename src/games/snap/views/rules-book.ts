import type { Language } from '../../../language/language.js';
import { SECOND } from '../../../lib/clock.js';
import { LONGEST_HEAD_START, type PublicRecord } from '../../../tables/record.js';
import { button, customId, menu, paragraph, present, row } from '../../../views/components.js';
import type { Book, Page } from '../../../views/game-views.js';
import { TIE_WITHIN } from '../rules/calls.js';
import { GEMS_FOR_WINNING, GEMS_PER_RACE } from '../rules/results.js';
import { IRISH_RACE } from '../rules/judge.js';
import { VARIANTS, type SnapOptions } from '../rules/options.js';
import { MATCHES_BEFORE_PAUSE, PACE } from '../table/pace.js';
import { matchExamples, POOL_EXAMPLE, worked } from './examples.js';
import { terms, variantName } from './words.js';

export function backButton(tableId: string, t: Language): ReturnType<typeof button> {
  return button(t('snap.rules.back'), customId('snap-table', tableId), 'primary');
}

export function snapBook(options: SnapOptions, table: PublicRecord | null, t: Language): Book {
  const variants = VARIANTS.map((variant) => ({
    label: variantName({ variant }, t),
    value: variant,
    description: t(`snap.${variant}.summary`, terms(options)),
    default: variant === options.variant,
  }));
  return {
    name: variantName(options, t),
    pages: [basics, races, winning].map((page) => page(options, t)),
    controls: present([
      row(
        menu(customId('help-variant', table?.id ?? '', options.variant), t('snap.rules.variants'), variants),
      ),
      table?.kind === 'snap' && table.status === 'playing' && row(backButton(table.id, t)),
    ]),
  };
}

function basics(options: SnapOptions, t: Language): Page {
  const { variant, flip, pace } = options;
  return {
    title: t('help.how-to-play'),
    paragraphs: present([
      t(`snap.${variant}.aim`),
      paragraph(
        t(`snap.${variant}.when`, terms(options)),
        ...matchExamples(options).map((it) => worked(it, options, t)),
      ),
      (variant === 'classic' || variant === 'single') &&
        paragraph(t(`snap.${variant}.pool`), worked(POOL_EXAMPLE, options, t)),
      paragraph(
        flip === 'manual' ? t('snap.rules.manual') : t('snap.rules.auto', { seconds: PACE[pace] / SECOND }),
        t('snap.rules.dont-guess', options),
      ),
    ]),
  };
}

function races(options: SnapOptions, t: Language): Page {
  const { variant } = options;
  return {
    title: t('snap.rules.races'),
    paragraphs: [
      t('snap.rules.who-first'),
      t(`snap.${variant}.tie`, { ...terms(options), ms: TIE_WITHIN, seconds: IRISH_RACE / SECOND }),
      t('snap.rules.late-or-wrong', { variant }),
      t('snap.rules.head-start', { seconds: LONGEST_HEAD_START / SECOND }),
    ],
  };
}

function winning(options: SnapOptions, t: Language): Page {
  const { variant, deck, minutes } = options;
  return {
    title: t('snap.rules.winning'),
    paragraphs: [
      paragraph(
        `${t('snap.rules.deal', { deck })} ${t(`snap.${variant}.aim`)}`,
        t(`snap.${variant}.going-out`, terms(options)),
      ),
      t('snap.rules.time', { minutes, variant, matches: MATCHES_BEFORE_PAUSE }),
      t('snap.rules.gems', { race: GEMS_PER_RACE, win: GEMS_FOR_WINNING }),
    ],
  };
}

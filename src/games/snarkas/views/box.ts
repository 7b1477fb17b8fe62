// A server's box, as its managers see and enter it.
import type { Language } from '../../../language/language.js';
import { range } from '../../../lib/lists.js';
import { dotted } from '../../../views/components.js';
import type { EquipmentPart, EquipmentViews } from '../../../views/game-views.js';
import { boxOf, entryOf, gemsInBox, MOST_GEMS, withGems, type Box } from '../rules/box.js';
import { COPIES, GEM_RANKS, type GemRank } from '../rules/cards.js';
import type { SnarkasOptions } from '../rules/types.js';
import { cardName } from './cards.js';

/** As many as fit a phone's line. */
const RANKS_PER_LINE = 3;

export const BOX_SETTINGS: EquipmentViews<SnarkasOptions> = {
  words: (t) => ({
    title: t('snarkas.box.title'),
    inUse: t('snarkas.box.own'),
    restore: t('snarkas.box.restore'),
    question: t('snarkas.box.question'),
  }),
  lines: (options, t) => atAGlance(boxOf(options), t),
  parts: (options, t) => GEM_RANKS.map((rank) => partFor(rank, boxOf(options), t)),
};

function atAGlance(box: Box, t: Language): string[] {
  const entries = GEM_RANKS.map((rank) => {
    const [copies, gems] = entryOf(rank, box);
    return t('snarkas.box.entry', { card: cardName(rank, box, t), copies, gems });
  });
  return [
    t('snarkas.box.about'),
    ...range(Math.ceil(entries.length / RANKS_PER_LINE)).map(
      (line) => `> ${dotted(...entries.slice(line * RANKS_PER_LINE, (line + 1) * RANKS_PER_LINE))}`,
    ),
    `-# ${t('snarkas.box.key', { total: gemsInBox(box) })}`,
  ];
}

function partFor(rank: GemRank, box: Box, t: Language): EquipmentPart<SnarkasOptions> {
  const [copies, gems] = entryOf(rank, box);
  const changedTo = (newCopies: number, newGems: number): Partial<SnarkasOptions> => ({
    gems: withGems(box, rank, newCopies, newGems),
  });
  return {
    id: rank,
    label: t('snarkas.box.card', { card: cardName(rank, box, t) }),
    fields: [
      {
        name: 'copies',
        value: copies,
        choices: range(COPIES + 1),
        label: (value) => t('snarkas.box.copies', { copies: Number(value) }),
        set: (value) => changedTo(Number(value), gems || 1),
      },
      {
        name: 'gems',
        value: gems,
        choices: copies === 0 ? [0] : range(MOST_GEMS).map((it) => it + 1),
        label: (value) => t('snarkas.box.gems', { gems: Number(value) }),
        set: (value) => changedTo(copies, Number(value)),
      },
    ],
  };
}

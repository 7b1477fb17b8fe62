import type { Language } from '../../../language/language.js';
import { dotted } from '../../../views/components.js';
import type { SnapOptions } from '../rules/options.js';

export function introduction({ variant, deck, pace, flip, minutes }: SnapOptions, t: Language): string[] {
  const facts = dotted(
    t('snap.lobby.deck', { deck }),
    flip === 'manual' ? t('snap.lobby.manual') : t('snap.lobby.pace', { pace }),
    t('snap.lobby.minutes', { minutes }),
  );
  return [t(`snap.${variant}.blurb`), `-# ${facts}`];
}

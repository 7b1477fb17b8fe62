import type { Language } from '../../../language/language.js';
import { dotted } from '../../../views/components.js';
import type { Company } from '../../../views/game-views.js';
import { isUsual } from '../rules/box.js';
import type { SnarkasOptions } from '../rules/types.js';

export function introduction(
  { turn_seconds, turn_hours, menu, must_capture, gems }: SnarkasOptions,
  t: Language,
  company: Company,
): string[] {
  const facts = dotted(
    turn_hours
      ? t('slow.hours', { hours: turn_hours })
      : t(company === 'alone' ? 'snarkas.lobby.seconds-if-joined' : 'snarkas.lobby.seconds', {
          seconds: turn_seconds,
        }),
    gems && !isUsual(gems) && t('snarkas.box.own'),
    must_capture && t('snarkas.lobby.must-capture'),
    menu === 'plain' && t('snarkas.lobby.plain-menu'),
    company !== 'challenge' && t('snarkas.lobby.teams'),
  );
  return [t('snarkas.nutshell'), `-# ${facts}`];
}

import type { Language } from '../../../language/language.js';
import { dotted } from '../../../views/components.js';
import type { SnarkasOptions } from '../rules/types.js';

export function introduction(
  { turn_seconds, must_capture }: SnarkasOptions,
  t: Language,
  alone: boolean,
): string[] {
  const facts = dotted(
    t(alone ? 'snarkas.lobby.seconds-if-joined' : 'snarkas.lobby.seconds', { seconds: turn_seconds }),
    must_capture && t('snarkas.lobby.must-capture'),
    t('snarkas.lobby.teams'),
  );
  return [t('snarkas.nutshell'), `-# ${facts}`];
}

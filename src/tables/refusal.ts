import type { Key } from '../language/language.js';

type ReasonOf<K> = K extends `refusal.${infer Reason}` ? Reason : never;

/** Why a table did nothing. Each is the name of a sentence in the catalogue. */
export type Refusal = ReasonOf<Key>;

/**
 * Part of each card emoji's name. Raise it whenever a face changes, so that running bots upload the deck again;
 * test/art/faces.test.ts fails until you do.
 */
export const ART_VERSION = 1;

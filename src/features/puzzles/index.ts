// Positions from Snarkas's last deal, which have one provable answer.
export { THEMES, type Theme } from './analysis/themes.js';
export { puzzleButton } from './views/buttons.js';

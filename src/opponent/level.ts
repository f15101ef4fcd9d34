/** How well the computer plays. */
export type Level = 'easy' | 'medium' | 'hard' | 'expert';

/** The levels, weakest first. */
export const LEVELS: readonly Level[] = ['easy', 'medium', 'hard', 'expert'];

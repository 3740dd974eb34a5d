// Games that the engine's levels played against each other, in stages.

export const PLACING = "d2 e5 b4 c5 b2 d5xb2 b2 b6 f2xb6 b6 f4 f6 d6 a7 a4 c4 c3 d7";
export const SLIDING =
  "d2-d1 e5-e4 d1-d2xe4 d7-g7 d2-d1 g7-d7 f2-d2 d7-g7 f4-f2xb6 a7-d7 f2-f4 d7-a7 c3-d3xg7 " +
  "a7-d7 d3-c3 d7-g7 d6-b6xd5 g7-d7 f4-f2xc4";
/** Black flies, and then loses its third man. */
export const FLYING = "c5-d3 c3-c4xd7";
export const TO_TWO_MEN = `${PLACING} ${SLIDING} ${FLYING}`;

/** Black is left with no move. */
export const TO_A_BLOCK =
  "d6 d3 b4 g1 b6 b2 f6xb2 b2 f4 f2 d2 a4 a7 d1 a1 g4 g7 d7 b4-c4 d3-e3 b6-b4 e3-d3 b4-b6xd7 " +
  "d3-e3 c4-b4 e3-d3 d6-d7xd3";

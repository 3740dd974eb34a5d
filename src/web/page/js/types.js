// The shapes of the API's JSON. /api/openapi.json describes each field.

/** @typedef {"white" | "black"} Side */
/** @typedef {"win" | "draw" | "loss"} Outcome */
/** @typedef {"easy" | "normal" | "hard" | "perfect"} Level */
/** @typedef {{ code: string, error: string }} Problem */

/**
 * @typedef {object} RuleSet
 * @property {string} variant
 * @property {number} men
 * @property {boolean} flying
 * @property {"draw" | "loss"} full_board
 * @property {number | null} draw_limit
 */

/** @typedef {RuleSet & { repetition: boolean, max_plies: number | null, count_placements: boolean }} Rules */

/** @typedef {{ [name in keyof RuleSet]?: RuleSet[name] | string }} Asked Any of a rule set, as in a link. */

/**
 * @typedef {object} Layout
 * @property {string[]} points
 * @property {string[][]} ranks
 * @property {string[][]} rings
 * @property {string[][]} lines
 * @property {string[][]} edges
 */

/**
 * @typedef {object} Variant
 * @property {string} title
 * @property {Rules} usual
 * @property {number} fewest_men
 * @property {number} most_men
 * @property {number | null} men_to_fill
 * @property {boolean} moves_with_men_in_hand
 * @property {Layout} board
 */

/**
 * @typedef {object} Status
 * @property {Rules} rules
 * @property {Variant[]} variants
 * @property {RuleSet[]} tables
 * @property {Problem | null} problem
 * @property {string | null} public_url
 * @property {number} ply_seconds
 */

/**
 * @typedef {object} Move
 * @property {string} move
 * @property {string | null} from
 * @property {string | null} to
 * @property {string | null} capture
 * @property {string[][]} mills
 * @property {string} after
 */

/** @typedef {{ men: string[], hand: number, phase: "placing" | "moving" | "flying", flies: boolean }} Army */

/**
 * @typedef {object} Ending
 * @property {"two_men" | "blocked" | "resignation" | "draw_limit" | "repetition" | "game_length" | "full_board" | "agreement" | "recorded"} reason
 * @property {Side | null} winner
 */

/**
 * @typedef {object} Position
 * @property {string} position
 * @property {Side} turn
 * @property {Army} white
 * @property {Army} black
 * @property {number} quiet_plies
 * @property {boolean} owes_capture
 * @property {Ending | null} ending
 * @property {Move[]} legal
 */

/** @typedef {{ rules: Rules, start?: string, moves: string[], resigned?: Side | null }} Game */
/** @typedef {Game & { first_to_move: Side, last: Move | null, now: Position }} GameState */
/** @typedef {{ game: Game, white?: string, black?: string, assisted?: number[], agreed_draw?: boolean }} Played */
/** @typedef {{ coverage: "exact" | "safe" | "outcomes_only" | "partial" | "missing", note: string | null }} Perfect */
/** @typedef {{ move: Move, level: Level, note: string | null, nodes: number | null }} Reply */

/** @typedef {{ outcome: Outcome, dtc: number | null, dtm: number | null }} Value */
/** @typedef {Value & { move: string, without_limit: Value | null }} MoveValue */

/** @typedef {{ replies: number, losing_replies: number }} Replies */
/** @typedef {Value & Replies & { move: string, estimate?: { mover: number, opponent: number } }} StudiedMove */
/** @typedef {{ games: number, wins: number, draws: number, losses: number, score: number | null }} Tally */
/** @typedef {StudiedMove & { twins: string[], played?: Tally }} OpeningMove */
/** @typedef {{ side: Side, outcome: Outcome, safe_plies: number, lines: string[][] }} Pitfalls */
/** @typedef {{ moves: OpeningMove[], pitfalls: Pitfalls[], games: number | null, skipped: number }} Explored */

/**
 * @typedef {object} Analysis
 * @property {Rules} rules
 * @property {Position} now
 * @property {{ value: Value, without_limit: Value | null, moves: MoveValue[] } | null} values
 * @property {Problem | null} problem
 */

/**
 * @typedef {object} ReviewedPly
 * @property {string} position
 * @property {Side} side
 * @property {number} number
 * @property {string[]} best
 * @property {string[]} punishment
 * @property {string[]} notes
 * @property {"loses" | "misses_win" | "only_move" | null} judgement
 * @property {(Replies & { sprung: boolean }) | null} trap
 * @property {string | null} only_hold
 * @property {string[]} remarks
 */

/**
 * @typedef {object} Review
 * @property {string[]} summary
 * @property {Outcome[]} for_white
 * @property {number | null} decisive_ply
 * @property {ReviewedPly[]} plies
 * @property {string} pgn
 */

/** @typedef {Move & { parent: number, variation: boolean, preface: string[], comments: string[], glyphs: number[], mark: string | null }} TreeNode */
/** @typedef {{ comments: string[], nodes: TreeNode[] }} TreeData */

/**
 * @typedef {object} GameRecord
 * @property {({ white: string | null, black: string | null, plies: number } | null)[]} contents
 * @property {number} game
 * @property {Rules} rules
 * @property {string | null} white
 * @property {string | null} black
 * @property {string} start
 * @property {number} first_number
 * @property {string[]} comments
 * @property {(Move & { comments: string[], assisted: boolean, past_limit: string | null, held: Move[], refutation: Move[] })[]} plies
 * @property {TreeData} tree
 * @property {Ending | null} ending
 * @property {string[]} warnings
 * @property {string} pgn
 * @property {Review | null} review
 * @property {Problem | null} problem
 */

/**
 * @typedef {object} Puzzle
 * @property {string} position
 * @property {Outcome} outcome
 * @property {string[]} line
 * @property {string[]} other_last_moves
 * @property {string[]} themes
 * @property {string} difficulty
 */

/** @typedef {{ name: string, connected: boolean }} Seated */

/**
 * @typedef {object} Room
 * @property {Side | null} you
 * @property {Seated | null} white
 * @property {Seated | null} black
 * @property {boolean} dark_starts
 * @property {GameState} game
 * @property {number | null} clock_ms
 * @property {number[]} assisted
 * @property {Side | null} draw_offer
 * @property {Side | null} rematch_offer
 * @property {Side | null} declined
 * @property {string | null} rematch
 */

/** @typedef {["move", { ply: number, move: string }] | ["resign", {}] | ["draw" | "rematch", { agree: boolean }]} Deed */

/** @typedef {{ room: string, side: Side, token: string }} Seat */

export {};

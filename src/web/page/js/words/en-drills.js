// The words of the Drills screen, in English.

export const drills = {
  choose: "Choose",
  chooseTitle: "Choose puzzles",
  reveal: "Show move",
  again: "Try again",
  skip: "Skip",
  next: "Next",
  about: "This drill",
  theme: "Theme",
  difficulty: "Difficulty",
  any: "Any",
  /** @type {Record<string, string>} */
  themes: {
    "win-in": "Win in N",
    win: "The only move that wins",
    hold: "The only move that holds",
    "open-mill": "Open and close a mill",
    "close-mill": "Take the right man",
    block: "Block a mill",
    "shut-in": "Leave no move",
    three: "Three against three",
    "double-threat": "Double threat",
    "running-mill": "Running mill",
    zugzwang: "Zugzwang",
    "repertoire-white": "Repertoire for White",
    "repertoire-black": "Repertoire for Black",
  },
  /** @type {Record<string, string>} */
  difficulties: { easy: "Easy", medium: "Medium", hard: "Hard" },
  supply: {
    both: "This game has a stock of puzzles, and after those new ones from its tables.",
    stock: "This game has a stock of puzzles, which needs no tables.",
    tables: "Puzzles for these house rules are found in their tables.",
    neither:
      "These house rules have neither a stock nor tables here, so there are no puzzles. Choose the usual rules, or build the tables with `merels solve`.",
  },
  looking: "Looking for a puzzle…",
  none: "No puzzle",
  noSuch: "None of this theme and difficulty was found for this game. Choose another.",

  /** @type {(side: string, wins: boolean) => string} */
  task: (side, wins) => `${side} to play and ${wins ? "win" : "draw"}`,
  /** @param {boolean} wins */
  onlyMove: (wins) => `Only one move ${wins ? "wins" : "holds"}.`,
  /** @param {boolean} wins */
  goOn: (wins) => `Now find the next move that ${wins ? "wins" : "holds"}.`,
  /** @param {number} plies */
  winIn: (plies) =>
    plies === 1 ? "Win with this move." : `Win in ${plies} turns, counting both sides'.`,
  /** @param {string} move */
  better: (move) => `The game went ${move}. Find a better move.`,
  right: "Right",
  wrong: "Not that one",
  sameAgain: "As in the game",
  /** @type {(wins: boolean) => (move: string) => string} */
  lost: (wins) => (move) => `${move} ${wins ? "lets the win go" : "loses"}.`,
  /** @param {string} move */
  tooSlow: (move) => `${move} does not win in time.`,
  /** @type {(atOnce: boolean) => string} */
  solved: (atOnce) => (atOnce ? "Solved" : "Solved in the end"),
  /** @type {(wins: boolean) => string} */
  kept: (wins) => (wins ? "That wins against any defence." : "That holds the draw."),

  origins: {
    mistake: "A mistake from a reviewed game.",
    due: "You missed this one before.",
    repeat: "You have had this one before.",
  },
  /** @param {string} when */
  comesBack: (when) => `It comes back ${when}.`,
  learnt: "You have learnt it, and it will not come back.",
  /** @param {number} count */
  mistakesLeft: (count) => `Still to come from Analyse: ${count}.`,
  /** @type {(count: number, when: string | null) => string} */
  cards: (count, when) => `Missed drills: ${count}. The next is due ${when ?? "now"}.`,

  repertoire: {
    /** @param {string} side */
    task: (side) => `${side}'s repertoire`,
    ask: "Play the repertoire's move.",
    done: "That is the end of this line.",
    /** @param {string} move */
    other: (move) => `${move} may be playable, but the repertoire has another move.`,
  },
  rehearse: "Drill these lines",
  pupil: "Which side do you play?",
  /** @type {(side: string, count: number) => string} */
  linesOf: (side, count) => `${side}: ${count} ${count === 1 ? "line" : "lines"}`,

  retry: "Retry your mistakes",
  whose: "Which side were you?",
  /** @type {(name: string, count: number) => string} */
  mistakesOf: (name, count) => `${name}: ${count} ${count === 1 ? "mistake" : "mistakes"}`,
};

// The page's words in English. Every other catalogue has this one's shape.
//
// A "turn" is one side's move. Only the analysis board calls it a ply.

/** @import { Limits, Move, Replies, Rules, Tally, Value } from "../types.js" */
import { capturesOf } from "../board/draft.js";
import { drills } from "./en-drills.js";
import { backup, lesson, welcome } from "./en-start.js";
import { net, pocket, sentence, site, trouble } from "./en-trouble.js";

/** @param {number} count */
const turns = (count) => (count === 1 ? "1 turn" : `${count} turns`);
/** @param {unknown} count */
const men = (count) => `${count} men`;
/** @param {Limits} limits */
const limit = ({ draw_limit, endgame_limit }) =>
  (draw_limit ? `a draw limit of ${draw_limit} plies` : "no draw limit") +
  (endgame_limit ? ` (${endgame_limit} in the endgame)` : "");

/**
 * @param {Value} value
 * @param {string} converts
 */
function distance({ dtc, dtm }, converts) {
  if (dtm) return ` in ${dtm}`;
  return dtm === null && dtc ? ` (${converts} in ${dtc})` : "";
}

export const en = {
  languageName: "English",
  language: "Language",
  translation: "The German translation is model-made.",
  screens: "Screens",
  tabs: { play: "Play", online: "Friend", analyse: "Analyse", drills: "Drills", rules: "Rules" },
  sound: "Sound",
  notSaved: "This browser will not save your games. They last until the tab is closed.",

  cancel: "Cancel",
  close: "Close",
  start: "Start",
  newGame: "New game",
  rematch: "Rematch",
  review: "Review",
  you: "You",
  youPlay: "You play",
  yourTurn: "Your turn",
  twoPeople: "Two people",
  sides: { white: "White", black: "Black" },
  levels: {
    easy: "Easy",
    normal: "Normal",
    hard: "Hard",
    unbeatable: "Unbeatable",
    perfect: "Perfect",
  },
  turns,
  men,
  /** @param {string} name */
  toPlay: (name) => `${name} to play`,
  /** @type {(white?: string | null, black?: string | null) => string} */
  against: (white, black) => `${white || "White"} against ${black || "Black"}`,
  /** @param {boolean} orPlacement */
  without: (orPlacement) => `without a capture${orPlacement ? " or a placement" : ""}`,
  /** @type {(label: string, least: string, most: string) => string} */
  outOfRange: (label, least, most) => `“${label}” takes a whole number from ${least} to ${most}.`,
  ...{ trouble, net, site, pocket, welcome, lesson, backup },

  /** @type {Record<string, { name: string, title: string } | undefined>} */
  variants: {
    nine: { name: "Nine", title: "Nine Men's Morris" },
    twelve: { name: "Twelve", title: "Twelve Men's Morris" },
    morabaraba: { name: "Morabaraba", title: "Morabaraba" },
    lasker: { name: "Lasker", title: "Lasker Morris" },
    six: { name: "Six", title: "Six Men's Morris" },
  },

  game: {
    legend: "Game",
    houseRules: "House rules",
    /** @type {(points: number, diagonals: boolean, early: boolean) => string} */
    board: (points, diagonals, early) =>
      `${points} points${diagonals ? " with diagonals" : ""}${early ? ", and men may move before all are placed" : ""}.`,
  },

  /**
   * Each house rule: its `label` and each `option` in a form, and how it is `told` after a game's
   * name. By its value: when it `draws`, who `loses` by it, and what it says of `mills` and `slides`.
   * @type {Record<string, { label: string, option?: (value: unknown) => string, told: (value: unknown) => string } & Partial<Record<"draws" | "loses" | "mills" | "slides", Record<string, string>>> | undefined>}
   */
  house: {
    men: { label: "Men a side", told: men },
    hands: {
      label: "Handicap",
      option: (ahead) =>
        ahead
          ? `The side that ${Number(ahead) > 0 ? "replies" : "starts"} has ${Math.abs(Number(ahead))} fewer`
          : "None",
      told: (hands) => `${hands}`.replace(",", " men against "),
    },
    flying: {
      label: "A side with three men flies",
      told: (on) => (on ? "with flying" : "no flying"),
    },
    full_board: {
      label: "On a full board the side to move loses",
      told: () => "a full board loses",
      draws: { draw: "when the board is full" },
      loses: { loss: "A full board is no draw: the side that started has no move, and loses." },
    },
    protection: {
      label: "Men in a mill are safe",
      option: (value) => (value === "usual" ? "unless there are no others" : `${value}`),
      told: (value) => `mills ${value} protect`,
      mills: {
        usual: "Men in a mill are safe, unless there are no others.",
        never: "Any man may be taken, even out of a mill.",
        always: "Men in a mill are safe. If there are no others, you take nothing.",
      },
    },
    double_mill: {
      label: "Two mills at once take two men",
      told: () => "a man for each mill",
      mills: { each: "Two mills at once take two men, one after the other." },
    },
    shuttle: {
      label: "No going straight back from mill to mill",
      told: () => "no shuttle",
      slides: {
        barred:
          "But a man that has slid out of one mill into another may not go straight back on your next turn.",
      },
    },
  },

  settings: {
    starts: "Which colour starts",
    draws: "Draw settings",
    limit: "Turns without a capture",
    length: "Turns in the game",
    endgame: "Fewer while a side has three men",
    none: "none",
    aside: "Each side's move is one turn. Leave a box empty for no limit.",
    repetition: "The same position three times is a draw",
    placements: "Placements count as turns without a capture",
  },

  draws: {
    /** @type {(count: number, without: string, fromStart: boolean) => string} */
    limit: (count, without, fromStart) =>
      `after ${turns(count)} in a row ${without}${fromStart ? "" : " once all men are placed"}`,
    /** @type {(count: number, without: string) => string} */
    endgame: (count, without) => `after ${turns(count)} ${without} while a side has three men`,
    repetition: "when the same position comes up for the third time",
    /** @param {number} count */
    length: (count) => `after ${turns(count)} in all`,
    /** @param {string[]} ways */
    all: (ways) =>
      `It is drawn ${new Intl.ListFormat("en", { type: "disjunction" }).format(ways)}.`,
    none: "No rule draws this game.",
    /** @type {(left: number, without: string) => string} */
    ahead: (left, without) => `Drawn in ${turns(left)} ${without}`,
  },

  ending: {
    won: "You win",
    lost: "You lose",
    draw: "Draw",
    /** @param {string} name */
    wins: (name) => `${name} wins`,
    /**
     * @param {string | null} loser None if it is the reader.
     * @param {Rules} rules
     * @param {string} without
     */
    reasons: (loser, rules, without) => ({
      two_men: `${loser ? `${loser} has` : "You have"} only two men left.`,
      blocked: `${loser ? `${loser} has` : "You have"} no legal move.`,
      resignation: `${loser ?? "You"} resigned.`,
      draw_limit: `${turns(rules.draw_limit ?? 0)} went by ${without}.`,
      repetition: "The same position has come up for the third time.",
      game_length: `The game has reached its limit of ${turns(rules.max_plies ?? 0)}.`,
      full_board: "The board is full.",
      agreement: "Both players agreed to it.",
      recorded: "The record gives this result.",
    }),
  },

  board: {
    name: "Board",
    help: "The arrow keys or W, A, S and D choose a point. Enter or Space acts, and Escape drops the selection.",
    place: "Place a man on an empty point.",
    slide: "Slide a man to a neighbouring point.",
    fly: "Fly a man to any empty point.",
    placeOrSlide: "Place a new man, or slide one.",
    placeOrFly: "Place a new man, or fly one.",
    mill: "Mill!",
    secondMill: "And another mill!",
    barred: "That man has just closed a mill, and may not go straight back.",
    take: "Take one of the ringed men.",
    dropped: "Selection dropped.",
    notNow: "You cannot move now.",
    liftFirst: "First choose one of your men.",
    orPlace: "To place instead, choose it again.",
    /** @param {string} point */
    lifted: (point) => `Choose where the man on ${point} goes.`,
    /** @param {string} point */
    safe: (point) => `The man on ${point} is safe in a mill.`,
    /** @param {string} point */
    blocked: (point) => `The man on ${point} is blocked.`,
    /** @param {string} point */
    occupied: (point) => `There is a man on ${point}. Choose an empty point.`,
    /** @type {(from: string, to: string) => string} */
    outOfReach: (from, to) => `The man on ${from} cannot go to ${to}.`,
    occupants: { white: "white man", black: "black man", none: "empty" },
    roles: {
      victim: "can be taken",
      destination: "can move here",
      free: "can place here",
      selected: "selected",
      movable: "can move",
    },
  },

  tray: {
    flying: "3 men fly",
    /** @param {string} colour */
    name: (colour) => `${colour}'s tray`,
    /** @param {number} count */
    inHand: (count) => `${count} to place`,
    /** @param {number} count */
    taken: (count) => `Has taken ${count}.`,
    /** @param {string[]} points */
    onBoard: (points) => `On the board: ${points.join(", ") || "none"}.`,
  },

  moves: {
    name: "Moves played",
    none: "No moves yet",
    first: "First position",
    back: "Step back",
    next: "Step forward",
    last: "Last position",
    backToGame: "Back to the game",
    lookingBack: "Looking back",
    assistant: "assistant",
    marks: {
      loses: "loses",
      misses_win: "misses a win",
      only_move: "the only move",
      trap: "sets a trap",
      narrow: "leaves one way to hold",
    },
    /** @type {(at: number, all: number) => string} */
    after: (at, all) => `After ${at} of ${turns(all)}.`,
    /** @type {(move: Move, who: string) => string} */
    story: ({ from, to, move }, who) => {
      const capture = capturesOf({ move }).join(" and ");
      if (!to) return `${who} took ${capture}.`;
      const step = from ? `moved ${from} to ${to}` : `placed on ${to}`;
      return capture ? `${who} ${step}, closed a mill and took ${capture}.` : `${who} ${step}.`;
    },
  },

  drills,

  hint: {
    name: "Hint",
    looking: "Looking for a good move…",
    /** @param {Move} move */
    deed: ({ from, to, move }) => {
      const capture = capturesOf({ move }).join(" and ");
      if (!to) return `Take the man on ${capture}.`;
      const step = from ? `Move ${from} to ${to}` : `Place on ${to}`;
      return capture ? `${step} and take ${capture}.` : `${step}.`;
    },
    /** @param {string} level */
    by: (level) => `${level} would.`,
    /** @param {string} value */
    worth: (value) => `That ${value}.`,
  },

  resign: {
    question: "Resign this game?",
    detail: "It counts as a loss, and cannot be undone.",
    yes: "Resign",
    no: "Play on",
  },

  play: {
    newGameTitle: "New game",
    gift: "Perfect gives you a man",
    undo: "Undo",
    undone: "Undone.",
    opponent: "Opponent",
    moment: "One moment…",
    /** @param {string} name */
    thinking: (name) => `${name} is thinking`,
    about: {
      easy: "For a first game. It has its lapses.",
      normal: "Looks four turns ahead.",
      hard: "Thinks for up to a second, and sees far.",
      unbeatable: "Thinks as Hard does, but never loses a game from the start.",
      perfect: "Checking whether it can play this game…",
      human: "Two people take turns on this screen.",
    },
    noPocket: "Unbeatable lacks its data for these rules, so Hard plays wherever that is missing.",
    outside: "This position is outside Unbeatable's proof, so Hard plays it.",
    coverage: {
      exact: "Knows the value of every position. It never lets a win or a draw slip.",
      safe: "Perfect plays from the tables of a longer draw limit, so it may miss a win, or a draw that only this limit saves.",
      outcomes_only:
        "Perfect has tables without distances, so it may fail to finish a win, or to reach a draw by the limit.",
      pocket:
        "Perfect has no tables here, so Unbeatable plays. It never loses, but may miss a win.",
      partial:
        "Perfect has only some of its tables. Hard will play where they are missing, and the game then counts as Hard's.",
      missing: "Perfect has no tables for these rules, so Hard plays in its place.",
    },
    leave: {
      question: "Leave the game in progress?",
      detail: "You will find it under Recent games.",
      yes: "Leave it",
      no: "Keep it",
    },
  },

  ladder: {
    name: "Ladder",
    /** @param {number} step */
    step: (step) => `Step ${step}`,
    about:
      "A win takes you two steps up, and a loss two down. Easy is 3, Normal 10, Hard 20 and Perfect 30.",
    noTables:
      "The steps above 20 lack their tables for these rules, so Hard plays wherever those are missing.",
    coach: "Tell me when I can win (needs tables)",
    canWin: "You can win this",
  },

  score: {
    title: "Your record",
    outcomes: { win: "Won", draw: "Drawn", loss: "Lost" },
    /** @param {string} level */
    mixed: (level) =>
      `${level} played some turns of this game, so it counts as one against ${level}.`,
    notCounted:
      "A game with house rules, early draws or a set-up position is not counted in your record.",
  },

  recent: {
    title: "Recent games",
    none: "Games that you finish or replace will be kept here.",
    replaced: "The last game is put aside.",
    bringBack: "Bring it back",
    study: "Analysis",
    unfinished: "Unfinished",
  },

  link: { name: "Link", copy: "Copy link", copied: "Link copied" },

  online: {
    title: "Play a friend",
    lead: "Send a link and play. There is no sign-up.",
    name: "Your name (optional)",
    either: "Either",
    create: "Create a link",
    yourGames: "Your games",
    reach: {
      line: "Links from this page work on this computer only.",
      cause:
        "A friend needs a server that listens on your network, or one behind a public address. " +
        "`merels help serve` says how to start either.",
    },
    badSeat: "This link to your seat is cut off or wrong. Open the whole of it to play.",
    rematchBegun: "The rematch has begun.",
    waiting: "Waiting for your friend",
    sendLink: "Send this link. The clock starts when you are both here.",
    otherDevice: "Play on another device",
    ownLink: "Your own link. Whoever has it plays in your seat.",
    join: "Take the seat",
    gone: "This game is not here",
    whyGone: "The link is incomplete, or the game was left idle and expired.",
    another: "Start a new one",
    you: "you",
    away: "away",
    watching: "You are watching.",
    thinking: "Their clock is running.",
    assistantPlays: "They are away, so the assistant will play.",
    notStarted: "The clock starts when you are both here.",
    timeLeft: "Time left",
    offerDraw: "Offer a draw",
    acceptDraw: "Accept",
    withdraw: "Withdraw",
    decline: "Decline",
    goBack: "Go back",
    look: "Look",
    /** @param {number} seconds */
    clock: (seconds) =>
      `Each turn has ${seconds} seconds. If they run out or a player drops off, an assistant plays that turn.`,
    /** @type {(colour: string, starts: boolean) => string} */
    yourSide: (colour, starts) => `You play ${colour}, and move ${starts ? "first" : "second"}.`,
    /** @param {string} name */
    invites: (name) => `${name} invites you to a game`,
    /** @param {string} name */
    summons: (name) => `Your turn against ${name}`,
    /** @param {number} seconds */
    secondsLeft: (seconds) => `${seconds} seconds left.`,
    /** @param {string} name */
    assistantFor: (name) => `The assistant, for ${name},`,
    /** @type {(moves: string[], name: string | null) => string} No name if it is the reader. */
    assisted: (moves, name) =>
      `The assistant played ${moves.length > 3 ? turns(moves.length) : moves.join(", ")} for ${name ?? "you"}.`,
    /** @type {(name: string, isRematch: boolean) => string} */
    declined: (name, isRematch) => `${name} declined the ${isRematch ? "rematch" : "draw"}.`,
    /** @type {(name: string, isHere: boolean) => string} */
    presence: (name, isHere) => `${name} is ${isHere ? "here" : "away"}.`,
    /** @param {string | null} name None if it is the reader. */
    drawOffer: (name) => `${name ? `${name} offers` : "You have offered"} a draw.`,
    /** @param {string | null} name */
    rematchOffer: (name) => `${name ? `${name} offers` : "You have offered"} a rematch.`,
  },

  value: {
    letters: { win: "W", draw: "D", loss: "L" },
    level: "Drawn with best play",
    /** @type {(name: string, value: Value) => string} */
    winner: (name, value) => `${name} wins${distance(value, "converts")}`,
    /** @param {Value} value */
    ofMove: (value) =>
      ({
        win: `wins${distance(value, "converts")}`,
        draw: "draws",
        loss: `loses${distance(value, "converted")}`,
      })[value.outcome],
  },

  ranking: {
    title: "Every move",
    pending: "The values have not come yet.",
    toTheEnd: "Numbers count plies (single turns) to the end of the game.",
    /** @param {boolean} orPlaced */
    toConversion: (orPlaced) =>
      `Numbers count plies (single turns) until it is converted: a man is ${orPlaced ? "placed or " : ""}taken, or a side is blocked.`,
    /** @param {string} side */
    legend: (side) => `W wins, D draws and L loses for ${side}.`,
    /** @param {string} value */
    withoutLimit: (value) => `with no limit, ${value}`,
  },

  traps: {
    /** @param {Replies} counts */
    replies: ({ replies, losing_replies: losing }) => {
      if (losing === 0) return replies === 0 ? "the game ends" : "no reply loses";
      return `${losing} of ${replies} replies ${losing === 1 ? "loses" : "lose"}`;
    },
    exact: "The counts of replies are exact.",
    estimate: "Estimate how hard each draw is",
    aboutEstimate:
      "The engine's guess, from 0 to 100, for a player who looks two plies ahead. It is not exact.",
    /** @param {string} side */
    hardFor: (side) => `For ${side}`,
  },

  explorer: {
    title: "Opening explorer",
    move: "Move",
    twins: "Moves after = give the same position, turned or mirrored.",
    noGames: "Import a file of games to see how often each move was played, and how it scored.",
    /** @type {(games: number, skipped: number) => string} */
    counted: (games, skipped) =>
      `Games counted: ${games}${skipped ? `, left out: ${skipped}` : ""}. Results are for the side to move.`,
    /** @param {Tally} tally */
    played: ({ games }) => (games === 1 ? "1 game" : `${games} games`),
    /** @param {Tally} tally */
    results: ({ wins, draws, losses, score }) =>
      `+${wins} =${draws} −${losses} · ${Math.round(100 * (score ?? 0))}%`,
    /** @type {(side: string, isWinning: boolean) => string} */
    quickest: (side, isWinning) =>
      `The quickest ways for ${side} to ${isWinning ? "miss the win" : "lose"}:`,
    /** @type {(side: string, plies: number) => string} */
    safe: (side, plies) => `${side} cannot go wrong within ${plies} plies.`,
  },

  analyse: {
    newBoard: "New",
    newBoardTitle: "New board",
    importing: "Import",
    importTitle: "Review a game",
    setUp: "Set up",
    paste: "Paste a game or a position",
    formats:
      "Move lists, PGN, PlayOK games, and positions from Sanmill or Malom all work, as do links from this page.",
    file: "Or choose a file",
    assumed: "If it names no game, read it as",
    drop: "Drop a game to review it",
    nothingThere: "That is neither a game nor a position, so the board is as it was.",
    brokenLink: "This link is cut off or damaged. Ask for the whole of it.",
    noStreams:
      "This browser lacks CompressionStream, which a link to a whole game needs. PGN works without it.",
    panes: { review: "Review", values: "Values", moves: "Moves", more: "Tools" },
    wholeGame: "The whole game",
    unjudged: "The review of this game has not come yet.",
    cutShort: "This review was cut short, so some lines and traps are missing.",
    gameOfFile: "Game in the file",
    unreadable: "cannot be read",
    chart: "Ply of the game",
    options: "Options",
    showValues: "Show the value of every move",
    judgeBy: "Judge by",
    playOn: "Play on against the computer",
    bestPlay: "This assumes best play.",
    drawnByRule:
      "A draw by repetition or by length is at hand, which the moves' values do not see.",
    limitIgnored: "This game ran past the draw limit, which the moves' values still count on.",
    coloursSwapped: "In a review the side that starts is White, so the colours are swapped.",
    /** @param {Limits} limits */
    limit: ({ draw_limit, endgame_limit }) =>
      (draw_limit ? `${draw_limit}-ply draw limit` : "No draw limit") +
      (endgame_limit ? `, ${endgame_limit} in the endgame` : ""),
    /** @param {string} verdict */
    withoutLimit: (verdict) => `With no draw limit: ${verdict}.`,
    /** @param {number | null} plies */
    ranOn: (plies) =>
      `The game ran past the ${plies}-ply draw limit, so this is judged with the count at zero.`,
    /** @type {(played: Limits, judged: Limits) => string} */
    otherLimit: (played, judged) =>
      `This game had ${limit(played)}, for which there are no tables. It is judged as if it had ${limit(judged)}.`,
  },

  tree: {
    variation: "Variation",
    tools: "Edit the move on the board",
    comment: "Comment",
    promote: "Promote",
    makeMain: "Main line",
    remove: "Delete",
    ways: { undo: "Undo", redo: "Redo" },
    travelled: { undo: "Undone.", redo: "Redone." },
    save: "Save",
    atStart: "Before the first move",
    before: "Before the move",
    /** @param {string} move */
    after: (move) => `After ${move}`,
    promoted: "The variation is promoted.",
    isMain: "This is now the main line.",
    /** @param {number} count */
    removed: (count) => `${count === 1 ? "1 ply" : `${count} plies`} deleted.`,
    /** @param {number} most */
    tooLong: (most) => `A comment may have at most ${most} characters.`,
    /** @type {Record<"plies" | "nesting", (most: number) => string>} */
    most: {
      plies: (most) => `A game may have at most ${most} plies, its variations included.`,
      nesting: (most) => `Variations may be nested at most ${most} deep.`,
    },
  },

  mistake: {
    /** @param {string} move */
    held: (move) => `Holds in place of ${move}`,
    /** @param {string} move */
    won: (move) => `Wins in place of ${move}`,
    /** @param {string} move */
    refutation: (move) => `Refutation of ${move}`,
    /** @param {string} move */
    missed: (move) => `The win that ${move} missed`,
    rest: "The rest…",
  },

  playOn: {
    from: "Start from",
    here: "The position on the board",
    /** @param {string} move */
    beforeMistake: (move) => `Before the mistake ${move}`,
    over: "The game is over here. Step back to play on.",
  },

  editor: {
    title: "Set up a position",
    brush: "Put on the board",
    nothing: "Nothing",
    turn: "To move",
    clear: "Clear all",
    start: "Starting position",
    done: "Analyse",
    /** @param {string} side */
    hand: (side) => `${side} in hand`,
  },

  warning: sentence,

  rules: {
    title: "How to play",
    /** @param {{ white: number, black: number }} hands */
    lead: ({ white, black }) =>
      `${white === black ? `Each side has ${white} men` : `The side that starts has ${white} men, and the other ${black}`}. Line up three of yours to close a mill and take an enemy man. Leave your opponent with two men, or with no move, and you win.`,
    steps: { place: "1. Place", mill: "2. Close mills", slide: "3. Slide", fly: "4. Fly" },
    /** @type {(early: boolean) => string} */
    place: (early) =>
      early
        ? "While you have men in hand, you may use your turn to put one on any empty point."
        : "Take turns to put a man on any empty point, until your hand is empty.",
    mill: "Three on a line take one enemy man for good.",
    diagonals: "The diagonals are lines too.",
    links: "No mill crosses between the squares.",
    /** @param {boolean} early */
    slide: (early) =>
      `${early ? "Or" : "Then"} move a man along a line to the next point${early ? ", even with others in hand" : ""}. You may open a mill and close it again.`,
    noFlying: "There is no flying: your last three men slide too, and can be blocked.",
    /** @param {boolean} early */
    fly: (early) =>
      `With only three men left${early ? ", those in hand included" : ""}, you may move one to any empty point.`,
    draws: "Draws",
    drawsIntro:
      "Each side's move is one turn. Unless you change the settings of a new game, it is drawn:",
    bestPlay: {
      win: "If neither side errs, the side that starts wins.",
      draw: "If neither side errs, the game is a draw.",
      loss: "If neither side errs, the side that starts loses.",
    },
    tips: "Tips",
    /** @param {string[]} points */
    crossings: (points) => `The crossings have the most ways out: ${points.join(", ")}.`,
    generalTips: [
      "Room to move is worth more than an early mill.",
      "Make two threats at once: only one can be blocked.",
    ],
    flyingTip:
      "Before you leave your opponent with three men, have two mills ready. A flying man blocks anywhere.",
    keys: "Keys",
    keyList: [
      ["Choose a point", "←↑↓→", "WASD"],
      ["Act on it", "Enter", "Space"],
      ["Drop the selection", "Esc"],
      ["Undo", "U", "Ctrl+Z"],
      ["In Analyse: redo", "Ctrl+Y"],
      ["Hint", "H"],
      ["Step through the moves", ",", "."],
      ["In Analyse: step, or go to the start or the end", "←→", "↑↓"],
      ["Leave, enter or switch variations", "Shift+←→", "Shift+↑↓"],
      ["Comment on a move, or delete from it on", "C", "Del"],
    ],
  },
};

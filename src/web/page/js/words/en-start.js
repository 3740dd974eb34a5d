// The words of a first visit, of the lesson and of backups, in English.

/** Each offer has a title and a few words on it. */
export const welcome = {
  lead: "Line up three to take an enemy man.",
  easy: ["Play Easy", "For a first game"],
  unbeatable: ["Play Unbeatable", "It never loses. Can you hold a draw?"],
  perfect: ["Play Perfect", "It never errs. Can you hold a draw?"],
  friend: ["Play a friend", "By link, with no account"],
  neighbour: ["Play a friend", "Take turns on this screen"],
  lesson: ["Learn to play", "One minute, on the board"],
};

export const lesson = {
  invitation: "Learn it on the board, in one minute",
  play: "Play Easy",
  /** Each has a title, a task, and what is said once that is done. */
  steps: {
    place: [
      "Place a man",
      "Choose any empty point.",
      "Good. You take turns until all men are placed.",
    ],
    mill: [
      "Close a mill",
      "Make three on a line, then take a black man.",
      "That is a mill. Each one takes a man.",
    ],
    block: [
      "Block",
      "Black has two on a line. Stop the mill.",
      "Blocked. Watch for two on a line.",
    ],
    slide: [
      "Slide",
      "All are placed. Slide a man along a line to close a mill.",
      "You may open a mill and close it again.",
    ],
    win: [
      "Win",
      "Black has three men left. Take one more.",
      "Two men lose, and so does having no move.",
    ],
  },
};

export const backup = {
  title: "Backup",
  about: "Only this browser has your games, studies, drills and record, and it may erase them.",
  save: "Save a backup",
  restore: "Restore",
  restored: "The backup is restored. Your games from before are still here.",
  foreign: "That is not a backup of this page. Nothing was changed.",
  damaged: "This backup is cut off or damaged. Nothing was changed.",
  newer: "A newer version wrote this backup. Nothing was changed.",
  noRoom: "This browser has no room for that backup. Nothing was changed.",
};

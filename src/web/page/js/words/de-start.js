// The words of a first visit, of the lesson and of backups, in German. The translation is model-made.

/** @import * as english from "./en-start.js" */

/** @type {typeof english.welcome} */
export const welcome = {
  lead: "Drei in einer Reihe nehmen einen Stein.",
  easy: ["Gegen Leicht", "Für die erste Partie"],
  unbeatable: ["Gegen Unschlagbar", "Verliert nie. Hältst du remis?"],
  perfect: ["Gegen Perfekt", "Irrt nie. Hältst du remis?"],
  friend: ["Mit Freunden", "Per Link, ohne Anmeldung"],
  neighbour: ["Zu zweit", "Abwechselnd an diesem Bildschirm"],
  lesson: ["Spiel lernen", "Eine Minute, auf dem Brett"],
};

/** @type {typeof english.lesson} */
export const lesson = {
  invitation: "In einer Minute auf dem Brett lernen",
  play: "Gegen Leicht",
  steps: {
    place: ["Setzen", "Wähle einen freien Punkt.", "Gut. Ihr setzt abwechselnd alle Steine."],
    mill: [
      "Mühle schließen",
      "Bilde eine Dreierreihe und nimm einen schwarzen Stein.",
      "Das ist eine Mühle. Jede nimmt einen Stein.",
    ],
    block: [
      "Blockieren",
      "Schwarz hat zwei in einer Reihe. Verhindere die Mühle.",
      "Verhindert. Achte auf zwei in einer Reihe.",
    ],
    slide: [
      "Ziehen",
      "Alle sind gesetzt. Ziehe entlang einer Linie zur Mühle.",
      "Du darfst eine Mühle öffnen und wieder schließen.",
    ],
    win: [
      "Gewinnen",
      "Schwarz hat noch drei Steine. Nimm einen davon.",
      "Wer nur zwei Steine hat oder nicht ziehen kann, verliert.",
    ],
  },
};

/** @type {typeof english.backup} */
export const backup = {
  title: "Sicherung",
  about:
    "Nur dieser Browser hat deine Partien, Analysen, Übungen und Bilanz, und er kann sie löschen.",
  save: "Sichern",
  restore: "Wiederherstellen",
  restored: "Die Sicherung ist eingelesen. Deine bisherigen Partien sind noch da.",
  foreign: "Das ist keine Sicherung dieser Seite. Nichts wurde geändert.",
  damaged: "Diese Sicherung ist abgeschnitten oder beschädigt. Nichts wurde geändert.",
  newer: "Diese Sicherung stammt von einer neueren Version. Nichts wurde geändert.",
  noRoom: "Dieser Browser hat keinen Platz für die Sicherung. Nichts wurde geändert.",
};

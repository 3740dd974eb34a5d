// The words of the Drills screen, in German. The translation is model-made.

/** @import { drills as english } from "./en-drills.js" */

/** @type {typeof english} */
export const drills = {
  choose: "Auswahl",
  chooseTitle: "Aufgaben wählen",
  reveal: "Zug zeigen",
  again: "Noch einmal",
  skip: "Auslassen",
  next: "Weiter",
  about: "Diese Übung",
  theme: "Thema",
  difficulty: "Schwierigkeit",
  any: "Alle",
  themes: {
    "win-in": "Sieg in N Zügen",
    win: "Der einzige Gewinnzug",
    hold: "Der einzige Zug, der hält",
    "open-mill": "Mühle öffnen und schließen",
    "close-mill": "Den richtigen Stein nehmen",
    block: "Eine Mühle verhindern",
    "shut-in": "Den Gegner einsperren",
    three: "Drei gegen drei",
    "double-threat": "Doppeldrohung",
    "running-mill": "Zwickmühle",
    zugzwang: "Zugzwang",
    "repertoire-white": "Repertoire für Weiß",
    "repertoire-black": "Repertoire für Schwarz",
  },
  difficulties: { easy: "Leicht", medium: "Mittel", hard: "Schwer" },
  supply: {
    both: "Für dieses Spiel gibt es einen Vorrat an Aufgaben, danach neue aus seinen Tabellen.",
    stock: "Für dieses Spiel gibt es einen Vorrat an Aufgaben, der keine Tabellen braucht.",
    tables: "Aufgaben für diese Hausregeln werden in ihren Tabellen gesucht.",
    neither:
      "Für diese Hausregeln gibt es hier weder einen Vorrat noch Tabellen, also keine Aufgaben. Wähle die üblichen Regeln, oder berechne die Tabellen mit `merels solve`.",
  },
  looking: "Suche eine Aufgabe…",
  none: "Keine Aufgabe",
  noSuch:
    "Mit diesem Thema und dieser Schwierigkeit wurde für dieses Spiel keine gefunden. Wähle etwas anderes.",

  task: (side, wins) => `${side} zieht und ${wins ? "gewinnt" : "hält remis"}`,
  onlyMove: (wins) => `Nur ein Zug ${wins ? "gewinnt" : "hält"}.`,
  goOn: (wins) => `Finde nun den nächsten Zug, der ${wins ? "gewinnt" : "hält"}.`,
  winIn: (plies) =>
    plies === 1 ? "Gewinne mit diesem Zug." : `Gewinne in ${plies} Zügen, beide Seiten gezählt.`,
  better: (move) => `In der Partie kam ${move}. Finde Besseres.`,
  right: "Richtig",
  wrong: "Leider nicht",
  sameAgain: "Wie in der Partie",
  lost: (wins) => (move) => `${move} ${wins ? "vergibt den Sieg" : "verliert"}.`,
  tooSlow: (move) => `${move} gewinnt nicht rechtzeitig.`,
  solved: (atOnce) => (atOnce ? "Gelöst" : "Doch noch gelöst"),
  kept: (wins) => (wins ? "Das gewinnt gegen jede Verteidigung." : "Das hält das Remis."),

  origins: {
    mistake: "Ein Fehler aus einer ausgewerteten Partie.",
    due: "Diese Übung hast du zuvor verfehlt.",
    repeat: "Diese Aufgabe hattest du schon.",
  },
  comesBack: (when) => `Sie kommt ${when} wieder.`,
  learnt: "Du hast sie gelernt, und sie kommt nicht wieder.",
  mistakesLeft: (count) => `Noch aus der Analyse zu üben: ${count}.`,
  cards: (count, when) => `Verfehlte Übungen: ${count}. Die nächste ist ${when ?? "jetzt"} fällig.`,

  repertoire: {
    task: (side) => `Repertoire für ${side}`,
    ask: "Spiele den Zug aus dem Repertoire.",
    done: "Hier endet diese Variante.",
    other: (move) => `${move} mag spielbar sein, aber das Repertoire hat einen anderen Zug.`,
  },
  rehearse: "Diese Varianten üben",
  pupil: "Welche Seite spielst du?",
  linesOf: (side, count) => `${side}: ${count} ${count === 1 ? "Variante" : "Varianten"}`,

  retry: "Deine Fehler üben",
  whose: "Welche Seite hast du gespielt?",
  mistakesOf: (name, count) => `${name}: ${count} Fehler`,
};

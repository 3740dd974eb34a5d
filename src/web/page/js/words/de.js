// The page's words in German. The translation is model-made.
//
// A "Zug" is one side's move. Only the analysis board calls it a "Halbzug".

/** @import { Replies, Value } from "../types.js" */
/** @import { en } from "./en.js" */
import { capturesOf } from "../board/draft.js";
import { drills } from "./de-drills.js";
import { backup, lesson, welcome } from "./de-start.js";
import { net, pocket, site, trouble } from "./de-trouble.js";

const SIDES = { white: "Weiß", black: "Schwarz" };

/** @type {(count: number, many?: string) => string} */
const turns = (count, many = "Züge") => (count === 1 ? "1 Zug" : `${count} ${many}`);
/** @param {unknown} count */
const men = (count) => `${count} Steine`;
/** @param {import("../types.js").Limits} limits */
const limit = ({ draw_limit, endgame_limit }) =>
  (draw_limit ? `mit einer Remisgrenze von ${draw_limit} Halbzügen` : "ohne Remisgrenze") +
  (endgame_limit ? ` (${endgame_limit} im Endspiel)` : "");
/** @param {string[]} choices */
const anyOf = (choices) => new Intl.ListFormat("de", { type: "disjunction" }).format(choices);

/** @param {Value} value */
function distance({ dtc, dtm }) {
  if (dtm) return ` in ${dtm}`;
  return dtm === null && dtc ? ` (Abwicklung in ${dtc})` : "";
}

/** @param {Replies} counts */
function replies({ replies: all, losing_replies: losing }) {
  if (losing === 0) return all === 0 ? "die Partie endet" : "keine Antwort verliert";
  return `${losing} von ${all} Antworten ${losing === 1 ? "verliert" : "verlieren"}`;
}

/** @type {typeof en} */
export const de = {
  languageName: "Deutsch",
  language: "Sprache",
  translation: "Die deutsche Übersetzung stammt von einem Sprachmodell.",
  screens: "Bereiche",
  tabs: { play: "Spielen", online: "Online", analyse: "Analyse", drills: "Üben", rules: "Regeln" },
  sound: "Ton",
  notSaved: "Dieser Browser speichert deine Partien nicht. Sie bleiben, bis du den Tab schließt.",

  cancel: "Abbrechen",
  close: "Schließen",
  start: "Starten",
  newGame: "Neu",
  rematch: "Revanche",
  review: "Auswerten",
  you: "Du",
  youPlay: "Du spielst",
  yourTurn: "Du bist am Zug",
  twoPeople: "Zu zweit",
  sides: SIDES,
  levels: {
    easy: "Leicht",
    normal: "Normal",
    hard: "Schwer",
    unbeatable: "Unschlagbar",
    perfect: "Perfekt",
  },
  turns,
  men,
  toPlay: (name) => `${name} am Zug`,
  against: (white, black) =>
    `${white || SIDES.white} gegen ${black === "Du" ? "dich" : black || SIDES.black}`,
  without: (orPlacement) => `ohne Schlagen${orPlacement ? " oder Setzen" : ""}`,
  outOfRange: (label, least, most) =>
    `„${label}“ braucht eine ganze Zahl von ${least} bis ${most}.`,
  ...{ trouble, net, site, pocket, welcome, lesson, backup },

  variants: {
    nine: { name: "Neun", title: "Mühle" },
    twelve: { name: "Zwölf", title: "Zwölfermühle" },
    morabaraba: { name: "Morabaraba", title: "Morabaraba" },
    lasker: { name: "Lasker", title: "Lasker-Mühle" },
    six: { name: "Sechs", title: "Sechsermühle" },
  },

  game: {
    legend: "Spiel",
    houseRules: "Hausregeln",
    board: (points, diagonals, early) =>
      `${points} Punkte${diagonals ? " mit Diagonalen" : ""}${early ? ", und man darf ziehen, bevor alle Steine gesetzt sind" : ""}.`,
  },

  house: {
    men: { label: "Steine je Seite", told: men },
    hands: {
      label: "Vorgabe",
      option: (ahead) =>
        ahead
          ? `Wer ${Number(ahead) > 0 ? "nachzieht" : "beginnt"}, hat ${Math.abs(Number(ahead))} weniger`
          : "Keine",
      told: (hands) => `${hands}`.replace(",", " Steine gegen "),
    },
    flying: {
      label: "Wer nur noch drei Steine hat, springt",
      told: (on) => (on ? "mit Springen" : "ohne Springen"),
    },
    full_board: {
      label: "Bei vollem Brett verliert, wer am Zug ist",
      told: () => "volles Brett verliert",
      draws: { draw: "bei vollem Brett" },
      loses: {
        loss: "Ein volles Brett ist kein Remis: Wer begonnen hat, kann nicht ziehen und verliert.",
      },
    },
    protection: {
      label: "Steine in einer Mühle sind geschützt",
      option: (value) =>
        ({ never: "nie", always: "immer" })[`${value}`] ?? "außer es gibt keine anderen",
      told: (value) => `Mühlen schützen ${value === "never" ? "nie" : "immer"}`,
      mills: {
        usual: "Steine in einer Mühle sind geschützt, außer es gibt keine anderen.",
        never: "Jeder Stein darf genommen werden, auch aus einer Mühle.",
        always: "Steine in einer Mühle sind geschützt. Gibt es keine anderen, nimmst du nichts.",
      },
    },
    double_mill: {
      label: "Zwei Mühlen auf einmal nehmen zwei Steine",
      told: () => "ein Stein je Mühle",
      mills: { each: "Zwei Mühlen auf einmal nehmen zwei Steine, einen nach dem anderen." },
    },
    shuttle: {
      label: "In einer Zwickmühle nicht sofort zurück",
      told: () => "ohne Zwickmühle",
      slides: {
        barred:
          "Ein Stein, der aus einer Mühle in eine andere gezogen ist, darf aber in deinem nächsten Zug nicht sofort zurück.",
      },
    },
  },

  settings: {
    starts: "Welche Farbe beginnt",
    draws: "Remisregeln",
    limit: "Züge ohne Schlagen",
    length: "Züge insgesamt",
    endgame: "Weniger, solange eine Seite drei Steine hat",
    none: "keine",
    aside: "Die Züge beider Seiten zählen einzeln. Ein leeres Feld heißt: keine Grenze.",
    repetition: "Dreimal dieselbe Stellung ist remis",
    placements: "Auch Setzen zählt als Zug ohne Schlagen",
  },

  draws: {
    limit: (count, without, fromStart) =>
      `nach ${turns(count, "Zügen")} in Folge ${without}${fromStart ? "" : " (ab dem Ende des Setzens)"}`,
    endgame: (count, without) =>
      `nach ${turns(count, "Zügen")} ${without}, solange eine Seite drei Steine hat`,
    repetition: "bei dreimal derselben Stellung",
    length: (count) => `nach insgesamt ${turns(count, "Zügen")}`,
    all: (ways) => `Remis ist ${anyOf(ways)}.`,
    none: "Keine Regel macht diese Partie remis.",
    ahead: (left, without) => `Remis in ${turns(left, "Zügen")} ${without}`,
  },

  ending: {
    won: "Du gewinnst",
    lost: "Du verlierst",
    draw: "Remis",
    wins: (name) => `${name} gewinnt`,
    reasons: (loser, rules, without) => ({
      two_men: `${loser ? `${loser} hat` : "Du hast"} nur noch zwei Steine.`,
      blocked: `${loser ? `${loser} kann` : "Du kannst"} nicht mehr ziehen.`,
      resignation: `${loser ? `${loser} hat` : "Du hast"} aufgegeben.`,
      draw_limit: `${turns(rules.draw_limit ?? 0)} ${without}.`,
      repetition: "Dieselbe Stellung kam zum dritten Mal vor.",
      game_length: `Die Grenze von ${turns(rules.max_plies ?? 0, "Zügen")} ist erreicht.`,
      full_board: "Das Brett ist voll.",
      agreement: "Beide haben sich darauf geeinigt.",
      recorded: "So steht es in der Aufzeichnung.",
    }),
  },

  board: {
    name: "Brett",
    help: "Die Pfeiltasten oder W, A, S und D wählen einen Punkt. Eingabe- oder Leertaste führt aus, Escape hebt die Auswahl auf.",
    place: "Setze einen Stein auf einen freien Punkt.",
    slide: "Ziehe einen Stein auf einen Nachbarpunkt.",
    fly: "Springe auf einen beliebigen freien Punkt.",
    placeOrSlide: "Setze einen neuen Stein oder ziehe einen.",
    placeOrFly: "Setze einen neuen Stein oder springe.",
    mill: "Mühle!",
    secondMill: "Und noch eine Mühle!",
    barred: "Dieser Stein hat gerade eine Mühle geschlossen und darf nicht sofort zurück.",
    take: "Nimm einen der markierten Steine.",
    dropped: "Auswahl aufgehoben.",
    notNow: "Du kannst jetzt nicht ziehen.",
    liftFirst: "Wähle zuerst einen deiner Steine.",
    orPlace: "Zum Setzen wähle ihn noch einmal.",
    lifted: (point) => `Wohin soll der Stein von ${point}?`,
    safe: (point) => `Eine Mühle schützt ${point}.`,
    blocked: (point) => `Der Stein auf ${point} ist blockiert.`,
    occupied: (point) => `${point} ist besetzt. Wähle einen freien Punkt.`,
    outOfReach: (from, to) => `Der Stein auf ${from} kommt nicht nach ${to}.`,
    occupants: { white: "weißer Stein", black: "schwarzer Stein", none: "frei" },
    roles: {
      victim: "kann genommen werden",
      destination: "hierher ziehen",
      free: "hierher setzen",
      selected: "ausgewählt",
      movable: "kann ziehen",
    },
  },

  tray: {
    flying: "3 springen",
    name: (colour) => `Steine von ${colour}`,
    inHand: (count) => `${count} zu setzen`,
    taken: (count) => `Hat ${count} genommen.`,
    onBoard: (points) => `Auf dem Brett: ${points.join(", ") || "keine"}.`,
  },

  moves: {
    name: "Gespielte Züge",
    none: "Noch keine Züge",
    first: "Erste Stellung",
    back: "Einen Zug zurück",
    next: "Einen Zug vor",
    last: "Letzte Stellung",
    backToGame: "Zurück zur Partie",
    lookingBack: "Rückblick",
    assistant: "Assistent",
    marks: {
      loses: "verliert",
      misses_win: "vergibt den Sieg",
      only_move: "der einzige Zug",
      trap: "stellt eine Falle",
      narrow: "lässt nur einen Ausweg",
    },
    after: (at, all) => `Nach ${at} von ${turns(all, "Zügen")}.`,
    story: ({ from, to, move }, who) => {
      const capture = capturesOf({ move }).join(" und ");
      if (!to) return `${who} nimmt ${capture}.`;
      const step = from ? `zieht von ${from} nach ${to}` : `setzt auf ${to}`;
      return capture
        ? `${who} ${step}, schließt eine Mühle und nimmt ${capture}.`
        : `${who} ${step}.`;
    },
  },

  drills,

  hint: {
    name: "Tipp",
    looking: "Suche einen guten Zug…",
    deed: ({ from, to, move }) => {
      const capture = capturesOf({ move }).join(" und ");
      if (!to) return `Nimm den Stein auf ${capture}.`;
      const step = from ? `Ziehe von ${from} nach ${to}` : `Setze auf ${to}`;
      return capture ? `${step} und nimm ${capture}.` : `${step}.`;
    },
    by: (level) => `So spielt „${level}“.`,
    worth: (value) => `Das ${value}.`,
  },

  resign: {
    question: "Die Partie aufgeben?",
    detail: "Das zählt als Niederlage und lässt sich nicht zurücknehmen.",
    yes: "Aufgeben",
    no: "Weiterspielen",
  },

  play: {
    newGameTitle: "Neue Partie",
    gift: "„Perfekt“ gibt dir einen Stein vor",
    undo: "Zurück",
    undone: "Zurückgenommen.",
    opponent: "Gegner",
    moment: "Einen Moment…",
    thinking: (name) => `„${name}“ denkt nach`,
    about: {
      easy: "Für die erste Partie. Macht auch Fehler.",
      normal: "Rechnet vier Züge voraus.",
      hard: "Denkt bis zu einer Sekunde nach und sieht weit.",
      unbeatable: "Denkt wie „Schwer“, verliert aber von der Startstellung aus nie.",
      perfect: "Prüfe, ob „Perfekt“ dieses Spiel kennt…",
      human: "Zwei Personen spielen abwechselnd an diesem Bildschirm.",
    },
    noPocket: "Für diese Regeln fehlen „Unschlagbar“ Daten. Wo sie fehlen, spielt „Schwer“.",
    outside: "Für diese Stellung gilt der Beweis von „Unschlagbar“ nicht, also spielt „Schwer“.",
    coverage: {
      exact: "Kennt den Wert jeder Stellung und vergibt nie einen Sieg oder ein Remis.",
      safe: "„Perfekt“ spielt nach den Tabellen einer längeren Remisgrenze. Es kann einen Sieg verpassen, oder ein Remis, das nur diese Grenze rettet.",
      outcomes_only:
        "„Perfekt“ hat Tabellen ohne Distanzen. Es kann einen Sieg oder ein Remis durch die Grenze verfehlen.",
      pocket:
        "„Perfekt“ hat hier keine Tabellen, also spielt „Unschlagbar“. Es verliert nie, kann aber einen Sieg verpassen.",
      partial:
        "„Perfekt“ hat nur einen Teil seiner Tabellen. Wo sie fehlen, spielt „Schwer“, und die Partie zählt dann dafür.",
      missing: "Für diese Regeln hat „Perfekt“ keine Tabellen. An seiner Stelle spielt „Schwer“.",
    },
    leave: {
      question: "Die laufende Partie verlassen?",
      detail: "Du findest sie unter „Letzte Partien“ wieder.",
      yes: "Verlassen",
      no: "Behalten",
    },
  },

  ladder: {
    name: "Leiter",
    step: (step) => `Stufe ${step}`,
    about:
      "Ein Sieg bringt dich zwei Stufen hinauf, eine Niederlage zwei hinab. Leicht ist 3, Normal 10, Schwer 20 und Perfekt 30.",
    noTables:
      "Den Stufen über 20 fehlen für diese Regeln die Tabellen. Wo sie fehlen, spielt „Schwer“.",
    coach: "Sag mir, wenn ich gewinnen kann (braucht Tabellen)",
    canWin: "Das kannst du gewinnen",
  },

  score: {
    title: "Deine Bilanz",
    outcomes: { win: "Sieg", draw: "Remis", loss: "Verlust" },
    mixed: (level) => `Einige Züge dieser Partie kamen von „${level}“, also zählt sie dafür.`,
    notCounted:
      "Partien mit Hausregeln, früherem Remis oder aufgebauter Stellung zählen nicht zur Bilanz.",
  },

  recent: {
    title: "Letzte Partien",
    none: "Hier bleiben die Partien, die du beendest oder ersetzt.",
    replaced: "Die vorige Partie ist abgelegt.",
    bringBack: "Zurückholen",
    study: "Analyse",
    unfinished: "Nicht beendet",
  },

  link: { name: "Link", copy: "Link kopieren", copied: "Link kopiert" },

  online: {
    title: "Mit Freunden spielen",
    lead: "Link verschicken und spielen, ohne Anmeldung.",
    name: "Dein Name (freiwillig)",
    either: "Egal",
    create: "Link erstellen",
    yourGames: "Deine Partien",
    reach: {
      line: "Links von dieser Seite funktionieren nur auf diesem Computer.",
      cause:
        "Für Freunde muss der Server in deinem Netz oder unter einer öffentlichen Adresse erreichbar sein. " +
        "`merels help serve` sagt, wie das geht.",
    },
    badSeat:
      "Dieser Link zu deinem Platz ist abgeschnitten oder falsch. Öffne ihn ganz, um zu spielen.",
    rematchBegun: "Die Revanche hat begonnen.",
    waiting: "Warte auf dein Gegenüber",
    sendLink: "Verschicke diesen Link. Die Uhr läuft erst, wenn ihr beide da seid.",
    otherDevice: "Auf einem anderen Gerät spielen",
    ownLink: "Dein eigener Link. Wer ihn hat, spielt auf deinem Platz.",
    join: "Platz nehmen",
    gone: "Diese Partie gibt es nicht",
    whyGone: "Der Link ist unvollständig, oder die Partie lag zu lange still.",
    another: "Eine neue beginnen",
    you: "du",
    away: "weg",
    watching: "Du schaust zu.",
    thinking: "Die Uhr läuft.",
    assistantPlays: "Nicht da, also zieht der Assistent.",
    notStarted: "Die Uhr läuft erst, wenn ihr beide da seid.",
    timeLeft: "Restzeit",
    offerDraw: "Remis bieten",
    acceptDraw: "Annehmen",
    withdraw: "Widerrufen",
    decline: "Ablehnen",
    goBack: "Zurück",
    look: "Ansehen",
    clock: (seconds) =>
      `Jeder Zug hat ${seconds} Sekunden. Läuft die Zeit ab oder ist jemand weg, macht ein Assistent diesen Zug.`,
    yourSide: (colour, starts) =>
      `Du spielst ${colour} und ziehst ${starts ? "zuerst" : "danach"}.`,
    invites: (name) => `${name} lädt dich zu einer Partie ein`,
    summons: (name) => `Dein Zug gegen ${name}`,
    secondsLeft: (seconds) => `Noch ${seconds} Sekunden.`,
    assistantFor: (name) => `Der Assistent, für ${name},`,
    assisted: (moves, name) =>
      `Der Assistent hat ${moves.length > 3 ? turns(moves.length) : moves.join(", ")} für ${name ?? "dich"} gespielt.`,
    declined: (name, isRematch) =>
      `${name} hat ${isRematch ? "die Revanche" : "das Remis"} abgelehnt.`,
    presence: (name, isHere) => `${name} ist ${isHere ? "da" : "weg"}.`,
    drawOffer: (name) => (name ? `${name} bietet Remis an.` : "Du hast Remis angeboten."),
    rematchOffer: (name) =>
      name ? `${name} bietet eine Revanche an.` : "Du hast eine Revanche angeboten.",
  },

  value: {
    letters: { win: "G", draw: "R", loss: "V" },
    level: "Remis bei bestem Spiel",
    winner: (name, value) => `${name} gewinnt${distance(value)}`,
    ofMove: (value) =>
      ({ win: "gewinnt", draw: "hält remis", loss: "verliert" })[value.outcome] + distance(value),
  },

  ranking: {
    title: "Alle Züge",
    pending: "Die Werte stehen noch aus.",
    toTheEnd: "Die Zahlen sind Halbzüge bis zum Ende der Partie.",
    toConversion: (orPlaced) =>
      `Die Zahlen sind Halbzüge bis zur Abwicklung: Ein Stein wird ${orPlaced ? "gesetzt oder " : ""}genommen, oder eine Seite ist blockiert.`,
    legend: (side) => `Für ${side}: G gewinnt, R hält remis, V verliert.`,
    withoutLimit: (value) => `ohne Grenze: ${value}`,
  },

  traps: {
    replies,
    exact: "Die Antworten sind genau gezählt.",
    estimate: "Schätzen, wie schwer jedes Remis ist",
    aboutEstimate:
      "Eine Schätzung des Programms, von 0 bis 100, für jemanden, der zwei Halbzüge vorausdenkt. Sie ist nicht exakt.",
    hardFor: (side) => `Für ${side}`,
  },

  explorer: {
    title: "Eröffnungsbuch",
    move: "Zug",
    twins: "Züge nach = ergeben dieselbe Stellung, gedreht oder gespiegelt.",
    noGames:
      "Importiere eine Datei mit Partien, um zu sehen, wie oft jeder Zug gespielt wurde und mit welchem Erfolg.",
    counted: (games, skipped) =>
      `Gezählte Partien: ${games}${skipped ? `, ausgelassen: ${skipped}` : ""}. Die Ergebnisse gelten für die Seite am Zug.`,
    played: ({ games }) => (games === 1 ? "1 Partie" : `${games} Partien`),
    results: ({ wins, draws, losses, score }) =>
      `+${wins} =${draws} −${losses} · ${Math.round(100 * (score ?? 0))} %`,
    quickest: (side, isWinning) =>
      `So ${isWinning ? `vergibt ${side} den Sieg` : `verliert ${side}`} am schnellsten:`,
    safe: (side, plies) => `${side} kann in den nächsten ${plies} Halbzügen nichts falsch machen.`,
  },

  analyse: {
    newBoard: "Neu",
    newBoardTitle: "Neues Brett",
    importing: "Import",
    importTitle: "Eine Partie auswerten",
    setUp: "Aufbauen",
    paste: "Partie oder Stellung einfügen",
    formats:
      "Zuglisten, PGN, Partien von PlayOK, Stellungen aus Sanmill oder Malom und Links von dieser Seite.",
    file: "Oder eine Datei wählen",
    assumed: "Wenn kein Spiel genannt ist, lesen als",
    drop: "Partie zum Auswerten hier ablegen",
    nothingThere: "Das ist weder eine Partie noch eine Stellung. Das Brett bleibt, wie es war.",
    brokenLink: "Dieser Link ist abgeschnitten oder beschädigt. Lass ihn dir ganz schicken.",
    noStreams:
      "Diesem Browser fehlt CompressionStream, das ein Link zu einer ganzen Partie braucht. PGN geht auch ohne.",
    panes: { review: "Partie", values: "Werte", moves: "Züge", more: "Mehr" },
    wholeGame: "Die ganze Partie",
    unjudged: "Die Auswertung dieser Partie steht noch aus.",
    cutShort: "Die Auswertung ist abgekürzt: Einige Varianten und Fallen fehlen.",
    gameOfFile: "Partie in der Datei",
    unreadable: "nicht lesbar",
    chart: "Halbzug der Partie",
    options: "Optionen",
    showValues: "Den Wert jedes Zuges zeigen",
    judgeBy: "Bewerten nach",
    playOn: "Gegen den Computer weiterspielen",
    bestPlay: "Bei bestem Spiel.",
    drawnByRule:
      "Ein Remis durch Wiederholung oder Länge steht bevor. Die Werte der Züge sehen das nicht.",
    limitIgnored:
      "Diese Partie lief über die Remisgrenze hinaus. Die Werte der Züge rechnen noch mit ihr.",
    coloursSwapped: "In der Auswertung beginnt immer Weiß, darum sind die Farben getauscht.",
    limit: ({ draw_limit, endgame_limit }) =>
      (draw_limit ? `Remis nach ${draw_limit} Halbzügen` : "Keine Remisgrenze") +
      (endgame_limit ? `, im Endspiel nach ${endgame_limit}` : ""),
    withoutLimit: (verdict) => `Ohne Remisgrenze: ${verdict}.`,
    ranOn: (plies) =>
      `Die Partie lief über die Remisgrenze von ${plies} Halbzügen hinaus. Bewertet wird mit dem Zähler auf null.`,
    otherLimit: (played, judged) =>
      `Diese Partie wurde ${limit(played)} gespielt. Dafür gibt es keine Tabellen, also wird sie ${limit(judged)} bewertet.`,
  },

  tree: {
    variation: "Variante",
    tools: "Den Zug auf dem Brett bearbeiten",
    comment: "Kommentar",
    promote: "Aufwerten",
    makeMain: "Hauptlinie",
    remove: "Löschen",
    ways: { undo: "Rückgängig", redo: "Wiederholen" },
    travelled: { undo: "Rückgängig gemacht.", redo: "Wiederholt." },
    save: "Speichern",
    atStart: "Vor dem ersten Zug",
    before: "Vor dem Zug",
    after: (move) => `Nach ${move}`,
    promoted: "Die Variante ist aufgewertet.",
    isMain: "Das ist jetzt die Hauptlinie.",
    removed: (count) => `${count === 1 ? "1 Halbzug" : `${count} Halbzüge`} gelöscht.`,
    tooLong: (most) => `Ein Kommentar darf höchstens ${most} Zeichen haben.`,
    most: {
      plies: (most) => `Eine Partie darf samt Varianten höchstens ${most} Halbzüge haben.`,
      nesting: (most) => `Varianten dürfen höchstens ${most} Ebenen tief sein.`,
    },
  },

  mistake: {
    held: (move) => `Hält remis statt ${move}`,
    won: (move) => `Gewinnt statt ${move}`,
    refutation: (move) => `Widerlegung von ${move}`,
    missed: (move) => `Der Sieg, den ${move} verpasste`,
    rest: "Der Rest…",
  },

  playOn: {
    from: "Ausgangsstellung",
    here: "Die Stellung auf dem Brett",
    beforeMistake: (move) => `Vor dem Fehler ${move}`,
    over: "Hier ist die Partie zu Ende. Geh zurück, um weiterzuspielen.",
  },

  editor: {
    title: "Stellung aufbauen",
    brush: "Aufs Brett setzen",
    nothing: "Nichts",
    turn: "Am Zug",
    clear: "Leeren",
    start: "Grundstellung",
    done: "Fertig",
    hand: (side) => `${side} zu setzen`,
  },

  warning: (text) => `Hinweis beim Lesen (${text}).`,

  rules: {
    title: "So wird gespielt",
    lead: ({ white, black }) =>
      `${white === black ? `Jede Seite hat ${white} Steine` : `Wer beginnt, hat ${white} Steine, die andere Seite ${black}`}. Drei eigene in einer Reihe sind eine Mühle, und dafür nimmst du einen gegnerischen Stein. Du gewinnst, wenn dein Gegenüber nur noch zwei Steine hat oder nicht mehr ziehen kann.`,
    steps: {
      place: "1. Setzen",
      mill: "2. Mühlen schließen",
      slide: "3. Ziehen",
      fly: "4. Springen",
    },
    place: (early) =>
      early
        ? "Solange du Steine im Vorrat hast, darfst du einen davon auf einen freien Punkt setzen."
        : "Setzt abwechselnd einen Stein auf einen freien Punkt, bis der Vorrat leer ist.",
    mill: "Drei auf einer Linie nehmen einen gegnerischen Stein aus dem Spiel.",
    diagonals: "Auch die Diagonalen sind Linien.",
    links: "Zwischen den Quadraten gibt es keine Mühle.",
    slide: (early) =>
      `${early ? "Oder" : "Dann"} ziehe einen Stein entlang einer Linie zum nächsten Punkt${early ? ", auch wenn du noch Vorrat hast" : ""}. Du darfst eine Mühle öffnen und wieder schließen.`,
    noFlying:
      "Gesprungen wird nicht: Auch deine letzten drei Steine ziehen nur und können blockiert werden.",
    fly: (early) =>
      `Mit nur noch drei Steinen${early ? ", den Vorrat mitgezählt," : ""} darfst du auf jeden freien Punkt springen.`,
    draws: "Remis",
    drawsIntro:
      "Die Züge beider Seiten zählen einzeln. Wenn du nichts anderes einstellst, ist eine Partie remis:",
    bestPlay: {
      win: "Macht niemand einen Fehler, gewinnt, wer beginnt.",
      draw: "Macht niemand einen Fehler, endet die Partie remis.",
      loss: "Macht niemand einen Fehler, verliert, wer beginnt.",
    },
    tips: "Tipps",
    crossings: (points) => `Die Kreuzungen haben die meisten Wege: ${points.join(", ")}.`,
    generalTips: [
      "Bewegungsfreiheit ist mehr wert als eine frühe Mühle.",
      "Drohe zweimal zugleich: Nur eine Drohung lässt sich abwehren.",
    ],
    flyingTip:
      "Halte zwei Mühlen bereit, bevor dein Gegenüber nur noch drei Steine hat. Wer springt, blockiert überall.",
    keys: "Tasten",
    keyList: [
      ["Punkt wählen", "←↑↓→", "WASD"],
      ["Ausführen", "Eingabe", "Leertaste"],
      ["Auswahl aufheben", "Esc"],
      ["Zurücknehmen", "U", "Strg+Z"],
      ["In der Analyse: wiederholen", "Strg+Y"],
      ["Tipp", "H"],
      ["Durch die Züge gehen", ",", "."],
      ["In der Analyse: ein Zug, oder zum Anfang oder Ende", "←→", "↑↓"],
      ["Varianten verlassen, betreten oder wechseln", "Umschalt+←→", "Umschalt+↑↓"],
      ["Zug kommentieren oder ab ihm löschen", "C", "Entf"],
    ],
  },
};

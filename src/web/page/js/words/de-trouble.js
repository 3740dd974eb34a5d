// The words for waiting, for failures and for a site's tables, in German. The translation is model-made.

/** @import * as english from "./en-trouble.js" */

const UNREADABLE = "Die Tabellen lassen sich nicht von ihrem Server lesen.";

/** @type {Record<string, string | undefined>} The server's own words, in English, follow these. */
const LEADS = {
  bad_notation: "Das lässt sich nicht lesen",
  impossible_position: "Diese Stellung ist nicht möglich",
  illegal_move: "Ein Zug ist nicht erlaubt",
  other_game: "Das ist ein anderes Spiel",
  too_large: "Das ist zu groß",
};

/** @type {typeof english.trouble} */
export const trouble = {
  lines: {
    unreachable: "Der Server antwortet nicht.",
    too_slow: "Der Server braucht zu lange.",
    disconnected: "Die Verbindung ist unterbrochen.",
    busy: "Der Server ist ausgelastet.",
    rate_limited: "Das waren zu viele Anfragen.",
    refused: "Der Server lehnt ab.",
    internal: "Auf dem Server ist ein Fehler aufgetreten.",
    room_full: "Beide Plätze sind besetzt.",
    no_such_room: "Diese Partie gibt es nicht mehr.",
    too_many_rooms: "Es sind zu viele Partien offen. Versuche es später noch einmal.",
    bad_token: "Du hast in dieser Partie keinen Platz.",
    no_engine: "Das Programm ließ sich nicht laden.",
    no_tables: "Dafür fehlen die Tabellen, also gibt es keine Werte.",
    damaged_table: "Eine Tabelle ist beschädigt.",
    tables_offline: "Die Tabellen sind nicht erreichbar.",
    tables_refused: "Der Server der Tabellen liefert sie nicht.",
    tables_changed: "Die Tabellen haben sich geändert oder sind beschädigt.",
    tables_not_found: "Auf dem Server wurden keine Tabellen gefunden.",
    tables_no_cors: UNREADABLE,
    tables_no_range: UNREADABLE,
    tables_cut: UNREADABLE,
  },
  refusal: (code, words) => `${LEADS[code] ?? "Der Server lehnt ab"} (${words}).`,
};

/** @type {typeof english.net} */
export const net = {
  waiting: "Warte auf den Server…",
  slow: "Das dauert länger als sonst.",
  retrying: "Neuer Versuch…",
  failed: "Das hat nicht geklappt.",
  details: "Einzelheiten",
  retry: "Erneut versuchen",
};

/** @param {number} bytes */
const megabytes = (bytes) => (bytes / 1e6).toFixed(1).replace(".", ",");

/** @type {typeof english.site} */
export const site = {
  waiting: "In Arbeit…",
  reading: "Lese die Tabellen…",
  read: ({ done, total, bytes }) => `${done} von ${total} Teilen, ${megabytes(bytes)} MB.`,
  standIn: (player, asked) => `„${player}“ vertritt „${asked}“.`,
  tables: "Tabellen",
  fetched: "„Perfekt“ und die Analyse laden die wenigen Teile, die sie brauchen, und behalten sie.",
  none: "Diese Seite hat keine Tabellen. Wähle für „Perfekt“ und genaue Werte einen Ordner, den `merels pack` geschrieben hat.",
  picked: (folder, games) => `Bis die Seite neu geladen wird, liest sie „${folder}“: ${games}.`,
  choose: "Ordner wählen",
  closeFolder: "Ordner schließen",
  usingFolder: "Die Tabellen des Ordners werden benutzt. Nichts wird hochgeladen.",
  folderClosed: "Der Ordner ist geschlossen.",
  noPack:
    "Das ist nicht der Ordner eines einzelnen Pakets. Wähle einen, den `merels pack` geschrieben hat.",
  needsServer: "Eine Partie per Link braucht einen Server, und diese Seite hat keinen.",
  toServer: "Auf dem Server spielen",
  ownServer: "`merels serve` startet einen eigenen.",
  oneScreen: "Zwei Personen können an diesem Bildschirm spielen: Wähle „Neue Partie“.",
  updated: "Eine neue Version ist bereit.",
  later: "Später",
  reload: "Neu laden",
};

/** @type {typeof english.pocket} */
export const pocket = {
  title: "„Unschlagbar“ ohne Netz",
  offer: (size) =>
    `Behalte seine Daten${size ? ` (${megabytes(size)} MB)` : ""} auf diesem Gerät, dann braucht es kein Netz.`,
  kept: "Seine Daten sind auf diesem Gerät. Es spielt auch ohne Netz.",
  count: ({ bytes, size }) => `${megabytes(bytes)} von ${megabytes(size)} MB`,
  keep: "Behalten",
  pause: "Anhalten",
  resume: "Fortsetzen",
  noRoom: "Der Browser speichert sie nicht. Vielleicht fehlt Platz, oder das Fenster ist privat.",
};

// The words for waiting, for failures and for a site's tables, in English.

/** @import { Progress } from "merels/service.js" */

/** @param {string} text */
export const sentence = (text) =>
  text.charAt(0).toUpperCase() + text.slice(1) + (/[.!?]$/.test(text) ? "" : ".");

const UNREADABLE = "The tables cannot be read from their host.";

export const trouble = {
  /** @type {Record<string, string | undefined>} By code. */
  lines: {
    unreachable: "The server does not answer.",
    too_slow: "The server is taking too long.",
    disconnected: "The connection is lost.",
    busy: "The server is busy.",
    rate_limited: "Those were too many requests.",
    refused: "The server refuses.",
    internal: "The server has failed.",
    room_full: "Both seats are taken.",
    no_such_room: "This game is no longer there.",
    too_many_rooms: "Too many games are open. Try again later.",
    bad_token: "You have no seat in this game.",
    no_engine: "The engine could not be loaded.",
    no_tables: "The tables for this are missing, so there are no values.",
    damaged_table: "A table is damaged.",
    tables_offline: "The tables cannot be reached.",
    tables_refused: "The tables' host is not serving them.",
    tables_changed: "The tables have changed, or are damaged.",
    tables_not_found: "No tables were found on their host.",
    tables_no_cors: UNREADABLE,
    tables_no_range: UNREADABLE,
    tables_cut: UNREADABLE,
  },
  /** @type {(code: string, words: string) => string} For any other code, with the server's words. */
  refusal: (_, words) => sentence(words),
};

export const net = {
  waiting: "Waiting for the server…",
  slow: "This is taking longer than usual.",
  retrying: "Trying again…",
  failed: "That did not work.",
  details: "Details",
  retry: "Try again",
};

/** @param {number} bytes */
const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

export const site = {
  waiting: "Working on it…",
  reading: "Reading the tables…",
  /** @param {Progress} fetched */
  read: ({ done, total, bytes }) => `${done} of ${total} pieces, ${megabytes(bytes)} MB.`,
  /** @type {(player: string, asked: string) => string} */
  standIn: (player, asked) => `${player} stands in for ${asked}.`,
  tables: "Tables",
  fetched: "Perfect and the analysis fetch the few pieces that they need, and keep them.",
  none: "This site has no tables. For Perfect and exact values, choose a folder that `merels pack` wrote.",
  /** @type {(folder: string, games: string) => string} */
  picked: (folder, games) => `Until the page is reloaded, it reads “${folder}”: ${games}.`,
  choose: "Choose a folder",
  closeFolder: "Close the folder",
  usingFolder: "The folder's tables are in use. Nothing is uploaded.",
  folderClosed: "The folder is closed.",
  noPack: "That is not the folder of one pack. Choose a folder that `merels pack` wrote.",
  needsServer: "A game by link needs a server, and this site has none.",
  toServer: "Play on the server",
  ownServer: "`merels serve` starts one of your own.",
  oneScreen: "Two people can share this screen: choose New game under Play.",
  updated: "A new version is ready.",
  later: "Later",
  reload: "Reload",
};

export const pocket = {
  title: "Unbeatable, offline",
  /** @param {number} [size] */
  offer: (size) =>
    `Keep its data${size ? ` (${megabytes(size)} MB)` : ""} on this device, and it needs no network.`,
  kept: "Its data is on this device. It plays with no network.",
  /** @param {{ bytes: number, size: number }} kept */
  count: ({ bytes, size }) => `${megabytes(bytes)} of ${megabytes(size)} MB`,
  keep: "Keep",
  pause: "Pause",
  resume: "Resume",
  noRoom: "The browser will not store it. It may be short of room, or in a private window.",
};

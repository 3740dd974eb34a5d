// All that is on the analysis board, for other people: as PGN, and as a link that holds the PGN.

/** @import { Shown } from "./panels.js" */
import { api, query } from "../api.js";
import { newStudy } from "../saved/state.js";
import { briefly, gameOf, limitsOf } from "../variants.js";
import { t } from "../words.js";
import { Line } from "./line.js";
import { addressOfPosition, studyAsked } from "./link.js";
import { checkSize, fromBase64, glanceAt, toBase64 } from "./source.js";
import { Tree } from "./tree.js";

/** It has a checksum, so a link that was cut or changed is never read as another game. */
const PACKING = "deflate";

/** Safari has them from 16.4. Nothing else on the page needs them. */
function requireStreams() {
  if (!("CompressionStream" in window)) throw new Error(t.analyse.noStreams);
}

/**
 * @param {Shown} shown
 * @param {boolean} annotate Whether to add the review's marks, comments and lines.
 * @param {AbortSignal} signal
 */
export async function pgnOf({ line, analysis: { rules } }, annotate, signal) {
  const { record, start, tree, isEdited } = line;
  if (record && !isEdited) return ((annotate && record.review) || record).pgn;
  const { pgn } = record ?? (await api.pgn({ game: { rules, start, moves: [] } }, signal));
  const nodes = tree.data.nodes.map(({ parent, move, variation, preface, comments, glyphs }) => {
    const notes = Object.entries({ preface, comments, glyphs });
    const given = Object.fromEntries(notes.filter(([, items]) => items.length > 0));
    return { parent, move, variation, ...given };
  });
  const asked = { record: pgn, comments: tree.data.comments, nodes, annotate };
  return (await api.tree(asked, rules, signal)).pgn;
}

/**
 * The address of the whole game, open at the move on show.
 * @param {Shown} shown
 * @param {AbortSignal} signal
 */
export async function addressOfGame(shown, signal) {
  const { record, tree, node, last, start, study } = shown.line;
  const { rules } = shown.analysis;
  const isBare = !record && tree.data.nodes.length + tree.data.comments.length === 0;
  if (isBare) return addressOfPosition(start, rules);
  requireStreams();
  const pgn = new Blob([await pgnOf(shown, false, signal)]);
  checkSize(pgn.size);
  const packed = new Response(pgn.stream().pipeThrough(new CompressionStream(PACKING)));
  const game = (await toBase64(packed))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");
  const stated = briefly({ ...gameOf(rules), ...(study.source && limitsOf(study.source)) });
  const route = tree.routeTo(node).join("_");
  return `#/analyse${query({ position: last?.after ?? start, ...stated, route, game })}`;
}

/** @param {string} game */
async function unpack(game) {
  requireStreams();
  const chunks = [];
  let size = 0;
  try {
    const packed = fromBase64(game.replaceAll("-", "+").replaceAll("_", "/")).stream();
    const reader = packed.pipeThrough(new DecompressionStream(PACKING)).getReader();
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      size += read.value.length;
      checkSize(size);
      chunks.push(read.value);
    }
  } catch {
    checkSize(size);
    throw new Error(t.analyse.brokenLink);
  }
  return new Blob(chunks).text();
}

/**
 * What a link to a game or a position leads to.
 * @param {URLSearchParams} params
 * @param {AbortSignal} signal
 */
export async function lineOfLink(params, signal) {
  const { game, position, route, ...rules } = Object.fromEntries(params);
  if (game === undefined) {
    const study = studyAsked(params);
    await api.position(position ?? study.start, study.rules, signal, true);
    return new Line(study, study.source && (await glanceAt(study.source, signal)));
  }
  const source = { text: await unpack(game), assumed: gameOf(rules), ...limitsOf(rules) };
  const record = await glanceAt(source, signal);
  const node = route ? new Tree(record.tree).along(route.split("_")) : undefined;
  return new Line(newStudy({ source, position, node }), record);
}

/**
 * The parameters of a link that stands alone or in a message. One in a tag or a comment is part of a
 * record.
 * @param {string} text
 */
export function linkIn(text) {
  const found = /^[^[{]*?#\/analyse\?([^\s<>"]*[\w%])/.exec(text);
  return found && new URLSearchParams(found[1]);
}

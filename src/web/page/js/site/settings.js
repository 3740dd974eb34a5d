// What `tools/build-site` has written into the page. One that `merels serve` serves has none of it.

/**
 * @typedef {object} Site
 * @property {string} version The folder of its files, but for the page itself.
 * @property {string} rules The game that the page starts with, as a query.
 * @property {string} [tables] The address of a pack, which may be relative to the page.
 * @property {string} [pocket] The same for a pocket.
 * @property {string} [server] The address of a server for games with a friend.
 */

const written = document.querySelector("meta[name=merels-site]")?.getAttribute("content");

/** @type {Site | null} */
export const site = written ? JSON.parse(written) : null;

/** The security policy lets a script be started only through this. */
const policy =
  site && Reflect.get(window, "trustedTypes")?.createPolicy("merels", { createScriptURL: String });

/**
 * One of the site's own scripts, in the form that a worker is made from.
 * @param {URL} url
 * @returns {string}
 */
export function script({ href }) {
  return policy?.createScriptURL(href) ?? href;
}

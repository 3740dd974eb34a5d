// What the browser keeps between visits. Where storage is refused, it lasts until the tab closes.

/** @type {Map<string, string>} */
const unsaved = new Map();

/**
 * @template {object} T
 * @param {string} key
 * @param {T} defaults Stand in for whatever was not saved, as by an earlier release.
 * @returns {T}
 */
export function load(key, defaults) {
  try {
    const text = unsaved.get(key) ?? localStorage.getItem(`merels.${key}`);
    return { ...defaults, ...JSON.parse(text ?? "{}") };
  } catch {
    return defaults;
  }
}

/**
 * @param {string} key
 * @param {object} value
 */
export function save(key, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(`merels.${key}`, text);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, text);
  }
}

// Starts the page, or says why it cannot. It is written for browsers that are too old for the rest,
// and stands alone, since nothing else may have loaded.

{
  const WORDS = {
    en: {
      lacks: "This browser is too old for merels. It lacks: ",
      takes: "Safari 16.4, Chrome 110, Firefox 121 and later ones will do.",
      failed: "The page could not be loaded. Check the connection.",
      retry: "Try again",
    },
    de: {
      lacks: "Dieser Browser ist zu alt für merels. Ihm fehlt: ",
      takes: "Es geht ab Safari 16.4, Chrome 110 und Firefox 121.",
      failed: "Die Seite ließ sich nicht laden. Prüfe die Verbindung.",
      retry: "Erneut versuchen",
    },
  };
  const words = WORDS[/^de\b/.test(navigator.language) ? "de" : "en"];
  const TRIES = 4;

  /** A module that only declares a function's type, whose result is a vector. */
  const VECTORS = new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123]);

  /** The newest things that the page rests on. A browser that has these has all the others. */
  const needs = {
    "container queries": CSS.supports("container-type", "inline-size"),
    ":has()": CSS.supports("selector(:has(a))"),
    "<dialog>": "HTMLDialogElement" in window,
    "Array.toSorted": "toSorted" in Array.prototype,
    "AbortSignal.timeout": "AbortSignal" in window && "timeout" in AbortSignal,
    "WebAssembly with SIMD":
      !document.querySelector("meta[name=merels-site]") ||
      ("WebAssembly" in window && WebAssembly.validate(VECTORS)),
  };

  /** @type {(tag: string, className: string, ...parts: (string | Node)[]) => HTMLElement} */
  const make = (tag, className, ...parts) => {
    const element = Object.assign(document.createElement(tag), { className });
    element.append(...parts);
    return element;
  };
  /** @param {...HTMLElement} parts */
  const show = (...parts) => {
    const main = /** @type {HTMLElement} */ (document.getElementById("main"));
    main.textContent = "";
    main.append(make("div", "sheet narrow", ...parts));
  };

  /**
   * A host that limits the rate refuses some of the files that a page asks for at once. A browser
   * remembers a module that has failed, so each try has an address of its own.
   * @param {HTMLLinkElement} link
   * @param {(address: string) => Promise<unknown>} load
   */
  const persist = async ({ href }, load) => {
    for (let tries = 0; ; tries++) {
      try {
        return await load(tries > 0 ? `${href}?${tries}` : href);
      } catch (error) {
        if (tries === TRIES) throw error;
        await new Promise((resolve) => setTimeout(resolve, 100 * 2 ** tries));
      }
    }
  };

  /** @param {HTMLLinkElement} link A script waits for the sheets above it, so each has come or failed. */
  const restyle = (link) => {
    /** @param {string} href */
    const load = (href) =>
      new Promise((onload, onerror) => {
        link.after(Object.assign(link.cloneNode(), { href, onload, onerror }));
      });
    try {
      if (link.sheet && link.sheet.cssRules.length > 0) return null;
    } catch (_) {
      // Some browsers refuse to show the rules of a sheet that has failed.
    }
    return persist(link, load);
  };

  const start = async () => {
    const lacks = Object.entries(needs).filter(([, isThere]) => !isThere);
    if (lacks.length > 0) {
      const names = lacks.map(([name]) => name).join(", ");
      return show(make("p", "notice", `${words.lacks}${names}. ${words.takes}`));
    }
    /** @type {(kind: string) => HTMLLinkElement[]} */
    const links = (kind) => Array.from(document.querySelectorAll(`link[rel=${kind}]`));
    await Promise.all(links("stylesheet").map(restyle));
    await persist(links("modulepreload")[0], (address) => import(address));
  };

  start().catch((error) => {
    console.error(error);
    const retry = make("button", "button primary", words.retry);
    retry.onclick = () => location.reload();
    show(make("p", "notice", words.failed), retry);
  });
}

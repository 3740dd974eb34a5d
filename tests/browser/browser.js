// A headless browser, and a person using the page in it.

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";
import { folder } from "./server.js";

const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 640 }, isMobile: true, hasTouch: true };
export const IS_FIREFOX = process.env.ENGINE === "firefox";
/** Whether the page is that of the static site, and not the server's. */
export const IS_SITE = process.env.WAY === "site";
/** Playwright is not told of a download in Firefox, so tests look for the file. */
export const downloadsPath = folder();
/** Only a test that fails waits so long. */
const PATIENCE_MILLISECONDS = 45_000;

/**
 * Waits for a state that no locator can name.
 * @param {() => Promise<unknown>} holds
 */
export async function until(holds) {
  const deadline = Date.now() + PATIENCE_MILLISECONDS;
  while (!(await holds())) {
    assert(Date.now() < deadline, `it never came true that ${holds}`);
    await sleep(25);
  }
}

/**
 * The program that `variable` names, else the first of `names` on the path.
 * @param {string} variable
 * @param {string[]} names
 */
function find(variable, ...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = names.flatMap((name) => folders.map((each) => join(each, name)));
  const path = process.env[variable] ?? onPath.find(existsSync);
  assert(path, `install ${names[0]}, or set ${variable} to its path`);
  return path;
}

/**
 * Starts Chromium, or with `ENGINE=firefox` an ordinary Firefox, which is driven by WebDriver BiDi.
 * @param {string} [scheme] Firefox has one for all its pages.
 */
export function launch(scheme = "dark") {
  if (IS_FIREFOX) {
    const firefoxUserPrefs = {
      "ui.prefersReducedMotion": 1,
      // A mouse, which a headless Firefox would not claim to have.
      "ui.primaryPointerCapabilities": 6,
      "ui.allPointerCapabilities": 6,
      "layout.css.prefers-color-scheme.content-override": scheme === "dark" ? 0 : 1,
    };
    const executablePath = find("FIREFOX", "firefox-esr", "firefox");
    return firefox.launch({
      channel: "moz-firefox",
      executablePath,
      firefoxUserPrefs,
      downloadsPath,
    });
  }
  return chromium.launch(chromiumOptions());
}

function chromiumOptions() {
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking"];
  return { executablePath: find("CHROMIUM", "chromium"), args, downloadsPath };
}

/** @param {string} profile Somebody whose Chromium keeps its storage in this folder. */
export async function launchKept(profile) {
  const options = { ...chromiumOptions(), ...DESKTOP, locale: "en-GB", reducedMotion: "reduce" };
  return new Visitor(await (await chromium.launchPersistentContext(profile, options)).newPage());
}

/**
 * Serves the page's scripts and styles as they are now, which saves a rebuild after each change to them.
 * @param {import("playwright-core").Route} route
 */
function fromDisk(route) {
  const file = /\/(js|css)\/[^?]+/.exec(route.request().url())?.[0];
  const path = fileURLToPath(new URL(`../../src/web/page${file}`, import.meta.url));
  return route.fulfill({ path });
}

/** Runs in the page. Keeps the words of whatever shows only for a moment, which a test could miss. */
function notePassingWords() {
  window.passingWords = new Set();
  const note = () => {
    for (const { textContent } of document.querySelectorAll("#toasts p, .ribbon")) {
      window.passingWords.add(textContent);
    }
  };
  new MutationObserver(note).observe(document, { subtree: true, childList: true });
}

/** Runs in the page, so that every run of a test gets the same puzzles from the stock. */
function seedChance() {
  let state = 1;
  Math.random = () => {
    state = (state * 48271) % 0x7fffffff;
    return state / 0x7fffffff;
  };
}

export class Visitor {
  /** @type {string[]} Uncaught errors, and anything that the security policy stopped. */
  faults = [];

  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(PATIENCE_MILLISECONDS);
    page.on("pageerror", (error) => this.faults.push(String(error)));
    page.on("console", (message) => {
      if (/Content.Security.Policy|Trusted/i.test(message.text())) this.faults.push(message.text());
    });
  }

  /**
   * Somebody new, with storage of their own.
   * @param {Browser} browser
   * @param {BrowserContextOptions} [options]
   */
  static async arrive(browser, options = {}) {
    const context = await browser.newContext({
      ...DESKTOP,
      locale: "en-GB",
      reducedMotion: "reduce",
      serviceWorkers: "block",
      ...options,
      ...(IS_FIREFOX && { isMobile: false }),
    });
    await context.addInitScript(notePassingWords);
    await context.addInitScript(seedChance);
    if (process.env.PAGE_FROM_DISK) await context.route(/\/(js|css)\/.+/, fromDisk);
    return new Visitor(await context.newPage());
  }

  /**
   * Another tab of the same browser.
   * @param {string} [url]
   */
  async openTab(url = this.page.url()) {
    const tab = new Visitor(await this.page.context().newPage());
    tab.page.on("pageerror", (error) => this.faults.push(String(error)));
    await tab.page.goto(url);
    return tab;
  }

  /** @param {Record<string, object>} values What the page is to find saved, by name. */
  store(values) {
    return this.page.evaluate((all) => {
      for (const [key, value] of all) localStorage.setItem(`merels.${key}`, JSON.stringify(value));
    }, Object.entries(values));
  }

  /**
   * Puts the game on the Play screen at a later stage, as if it had been played that far.
   * @param {string} moves
   */
  async skipTo(moves) {
    await this.change(() =>
      this.page.evaluate((all) => {
        const match = JSON.parse(localStorage["merels.match"]);
        match.game.moves = all;
        localStorage["merels.match"] = JSON.stringify(match);
        dispatchEvent(new Event("hashchange"));
      }, moves.split(" ")),
    );
  }

  /** @param {RegExp} pattern Firefox counts some failures of the network as errors of the page's. */
  excuse(pattern) {
    this.faults = this.faults.filter((fault) => !pattern.test(fault));
  }

  /** @param {string} tab */
  go(tab) {
    return this.page.getByRole("navigation").getByRole("link", { name: tab }).click();
  }

  /** The name of what has the focus. */
  focus() {
    return this.page.evaluate(() => {
      const { ariaLabel, labels, textContent } = document.activeElement;
      return ariaLabel ?? labels?.[0]?.textContent ?? textContent;
    });
  }

  /** Waits until no dialog is open, and the board is not waiting for anything. */
  async settle() {
    await this.page.locator("dialog").first().waitFor({ state: "detached" });
    await this.page
      .locator(".screen:not(:has([data-reading])) .table[data-position][aria-busy=false]")
      .waitFor({ state: "attached" });
  }

  /** @param {string} name A pane of the analysis board, which a wide screen shows anyway. */
  async pane(name) {
    const tab = this.page.locator("[aria-pressed=false]:visible", { hasText: name });
    if (await tab.count()) await tab.click();
  }

  /** @param {string} name Gives what the page has saved under it. */
  stored(name) {
    return this.page.evaluate((key) => JSON.parse(localStorage[`merels.${key}`] ?? "null"), name);
  }

  /**
   * Presses a button, and gives the text of the file that it saves.
   * @param {string} name
   */
  async download(name) {
    await this.page.evaluate(() => {
      window.saved = undefined;
      URL.createObjectURL = (blob) => void blob.text().then((text) => (window.saved = text));
      HTMLAnchorElement.prototype.click = () => {};
    });
    await this.press(name);
    await until(() => this.page.evaluate(() => window.saved));
    return this.page.evaluate(() => window.saved);
  }

  /** @param {string} text That of a backup, which is chosen on the Play screen. */
  restore(text) {
    return this.page.locator("[name=backup]").evaluate((input, it) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([it], "backup.json"));
      input.files = transfer.files;
      input.dispatchEvent(new Event("change"));
    }, text);
  }

  async copyLink() {
    await this.page.evaluate(() => {
      window.copied = undefined;
      navigator.clipboard.writeText = async (text) => (window.copied = text);
    });
    await this.pane("Tools");
    await this.press("Link");
    await until(() => this.page.evaluate(() => window.copied));
    return this.page.evaluate(() => window.copied);
  }

  /** @param {string} name */
  point(name) {
    return this.page.locator(`.point[data-point=${name}]`);
  }

  /** @param {string} name */
  press(name) {
    return this.page.getByRole("button", { name, exact: true }).last().click();
  }

  /**
   * Waits until an element holds some text.
   * @param {string} selector
   * @param {string | RegExp} text
   */
  async sees(selector, text) {
    const found = this.page.locator(selector, { hasText: text }).first();
    await found.waitFor({ state: "attached" }).catch(async () => {
      const shown = await this.page.evaluate(() => document.body.textContent);
      assert.fail(`no ${selector} says ${text}. The page says: ${shown.replaceAll(/\s+/g, " ")}`);
    });
  }

  /**
   * Waits until a note or a ribbon has said something, even if it has gone again.
   * @param {string} text
   */
  glimpses(text) {
    const hasSaid = (part) => [...window.passingWords].some((words) => words.includes(part));
    return until(() => this.page.evaluate(hasSaid, text));
  }

  /**
   * The points of the men or the buttons that match, in alphabetical order.
   * @param {string} selector
   */
  async points(selector) {
    const found = this.page.locator(`.board ${selector}[data-point]`);
    return (await found.evaluateAll((all) => all.map((each) => each.dataset.point))).sort();
  }

  position() {
    return this.page.evaluate(() => document.querySelector(".table")?.dataset.position);
  }

  /** @param {string} point Or `hand`, for the men in the mover's tray. */
  centre(point) {
    const selector = point === "hand" ? ".to-play .hand" : `.point[data-point=${point}]`;
    return this.page.evaluate((it) => {
      const { x, y, width, height } = document.querySelector(it).getBoundingClientRect();
      return { x: x + width / 2, y: y + height / 2 };
    }, selector);
  }

  /** @param {string} point */
  async click(point) {
    const { x, y } = await this.centre(point);
    await this.page.mouse.click(x, y);
  }

  /**
   * @param {string} from
   * @param {string} to
   */
  async drag(from, to) {
    const [{ mouse }, start, end] = [this.page, await this.centre(from), await this.centre(to)];
    await mouse.move(start.x, start.y);
    await mouse.down();
    await mouse.move(end.x, end.y, { steps: 2 });
    await mouse.up();
  }

  /**
   * Does something, and waits until the board has another position.
   * @param {() => Promise<unknown>} act
   */
  async change(act) {
    const before = await this.position();
    await act();
    await until(async () => ![before, undefined].includes(await this.position()));
  }

  /**
   * Makes moves, waiting for the turn before each and for the server's answer after it.
   * @param {string} moves With blanks between them.
   * @param {(points: string[], slides: boolean) => Promise<unknown>} [hand] How, if not by clicks.
   */
  async play(moves, hand) {
    for (const move of moves.split(" ")) {
      const choices = "[aria-busy=false] .point:is(.target, .movable, .victim)";
      await until(() => this.page.evaluate((it) => !!document.querySelector(it), choices));
      const points = move.split(/[-x]/).filter(Boolean);
      await this.change(async () => {
        if (hand) await hand(points, move.includes("-"));
        else for (const point of points) await this.click(point);
      });
    }
  }

  /**
   * Plays the game on the Play screen to its end, as White, and gives what is saved of it.
   * @param {(match: any) => Promise<string>} [choose] Without it, it clicks the first point on offer.
   * @returns {Promise<any>}
   */
  async playOut(choose) {
    const offers = [".victim", ".target", ".movable"].map((it) => `[aria-busy=false] .point${it}`);
    const first = (all) => all.map((it) => document.querySelector(it)?.dataset.point).find(Boolean);
    for (let match, point; ; ) {
      await until(async () => {
        [point, match] = [await this.page.evaluate(first, offers), await this.stored("match")];
        return match?.ending || point;
      });
      if (match?.ending) return match;
      await (choose ? this.play(await choose(match)) : this.click(point));
    }
  }

  /**
   * Fills in the form that is on show.
   * @param {Record<string, string | boolean>} answers A choice by its group, a field by its label.
   */
  async answer(answers) {
    await this.page.getByText("Draw settings").click();
    for (const [name, value] of Object.entries(answers)) {
      const group = this.page.getByRole("group", { name, exact: true });
      if (typeof value === "boolean") await this.page.getByLabel(name).setChecked(value);
      else if (await group.count()) await group.getByLabel(value).check();
      else await this.type(name, value);
    }
  }

  /**
   * Types over what a field holds. In Firefox, `fill` would add to a number instead.
   * @param {string} name
   * @param {string} text
   */
  async type(name, text) {
    const role = /name/.test(name) ? "textbox" : "spinbutton";
    await this.page.getByRole(role, { name }).press("Control+a");
    await this.page.keyboard.press("Delete");
    await this.page.keyboard.type(text);
  }

  /** @param {Record<string, string | boolean>} answers */
  async newGame(answers) {
    await this.settle();
    await this.press("New game");
    await this.answer(answers);
    await this.press("Start");
    if (await this.page.getByText("Leave the game in progress?").count())
      await this.press("Leave it");
    await this.settle();
  }

  /** @param {string} text */
  async review(text) {
    await this.settle();
    await this.pane("Tools");
    await this.press("Import");
    await this.page.getByLabel("Paste a game").fill(text);
    await this.press("Review");
    await this.settle();
  }
}

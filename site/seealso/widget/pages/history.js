// The reader's history, on the service's own origin, where no repository can read it.

import { titleOf } from "../source/card.js";
import { element, fill } from "../source/element.js";
import { readManifest } from "../source/release.js";
import { chooseLanguage, say } from "../source/texts.js";
import pageTexts from "./history.json";

/** @typedef {{ time: number, site: string, paper?: Card }} Viewed */
/** @typedef {Viewed & { kind: string, stars?: number, relevant?: boolean, text?: string }} Kept */
/** @typedef {{ views: Viewed[], events: Kept[], more: boolean }} History */

// Take the token out of the address, so that a copied link does not give the history away.
const token = location.hash.slice(1) || history.state;
history.replaceState(token, "", location.pathname + location.search);

const root = document.documentElement;
const content = /** @type {HTMLElement} */ (document.getElementById("content"));
const status = /** @type {HTMLElement} */ (document.getElementById("status"));

/**
 * Gives nothing for a reader whom the service does not know.
 * @param {"GET" | "DELETE"} method
 * @param {string} [query]
 */
const call = async (method, query = "") => {
  const response = await fetch(`api/history${query}`, { method, headers: token ? { "X-Seealso-Token": token } : {} });
  if (response.ok) return response;
  if (response.status !== 401) throw Error(`HTTP ${response.status}`);
};

const failed = () => fill(status, say("failed"));

const erase = async () => {
  await call("DELETE");
  fill(content);
  fill(status, say("erased")).focus();
};

/**
 * @param {Kept} event
 * @param {typeof pageTexts.en} texts
 */
const describe = ({ kind, stars, relevant, text }, texts) =>
  ({
    view: texts.view,
    click: texts.click,
    rating: `${say("rate")}: ${say("stars", stars)}`,
    relevance: `${say("relevant")} ${say(relevant ? "yes" : "no")}`,
    missing: `${say("missing")}: ${text}`,
  })[kind];

const show = async () => {
  const manifest = await readManifest();
  root.lang = new URLSearchParams(location.search).get("lang") ?? navigator.language;
  root.lang = chooseLanguage(manifest);
  const texts = pageTexts[/** @type {keyof typeof pageTexts} */ (root.lang)] ?? pageTexts.en;
  document.title = texts.title;
  document.querySelector("h1")?.replaceChildren(texts.title);

  const response = await call("GET");
  if (!response) return fill(status, texts.none);
  /** @type {History} */
  const first = await response.json();

  /**
   * @param {Viewed} entry
   * @param {string} [what]
   */
  const row = ({ time, site, paper }, what) => {
    const when = new Date(time * 1000).toLocaleString(root.lang, { dateStyle: "medium", timeStyle: "short" });
    const where = manifest.sites[site]?.title || site;
    const heading = what ? element("span", {}, what) : !paper && texts.gone;
    return element("li", {}, heading, paper && titleOf(paper), element("small", {}, `${where} · ${when}`));
  };

  const kept = element("ul", { role: "list" });
  let page = 1;
  /** @param {History} reply */
  const add = (reply) => {
    kept.append(...reply.events.map((event) => row(event, describe(event, texts))));
    more.hidden = !reply.more;
  };
  const next = async () => {
    const wanted = page + 1;
    const reply = await (await call("GET", `?page=${wanted}`))?.json();
    if (!reply || wanted === page) return;
    page = wanted;
    add(reply);
  };
  const more = element("button", { click: () => next().catch(failed) }, texts.more);
  add(first);

  const [viewed, anyKept] = [first.views.length > 0, first.events.length > 0];
  fill(
    content,
    (viewed || !anyKept) && element("p", {}, viewed ? texts.about : texts.none),
    viewed && element("ol", {}, ...first.views.map((view) => row(view))),
    anyKept && element("details", {}, element("summary", {}, texts.kept), kept, more),
    element("button", { click: () => erase().catch(failed) }, say("erase")),
  );
};

show().catch(failed);

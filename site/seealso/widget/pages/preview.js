// For managers: the real widget on a site's own items, and the tag to paste.

import { element, fill } from "../source/element.js";
import { findEntry, readManifest, readShard } from "../source/release.js";
import { service } from "../source/tag.js";

const SAMPLES = 25;

/** @param {string} id */
const part = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

const widget = part("widget").dataset;

/** @param {Site} site */
const defaultList = (site) => `${site.scopes[0]}/${site.ranker}`;

/**
 * Titles by identifier, from one shard. An entry lacks its own title, but the cards in it have theirs.
 * @param {Place} place
 */
const sampleItems = async (place) => {
  const shard = await readShard(place, defaultList(place.site), 0);
  const entries = /** @type {[string, Entry][]} */ (
    Object.entries(shard).filter(([, entry]) => typeof entry !== "string")
  );
  const cards = entries.flatMap(([, entry]) => entry.cards);
  /** @param {{key: string}} item */
  const listed = ({ key }) => !place.manifest.suppressed.includes(key);
  const titled = new Map(
    cards.filter((card) => card.site === place.name && card.url && listed(card)).map((card) => [card.url, card.title]),
  );
  const untitled = entries
    .filter(([, entry]) => listed(entry))
    .map(([alias]) => [alias.replace(/^url:/, "https://"), alias]);
  return (titled.size ? [...titled] : untitled).slice(0, SAMPLES);
};

/**
 * The widget follows the page's tags, as it does in a single-page app.
 * @param {Place} place
 */
const showItem = async (place) => {
  const identifier = part("identifier").value.trim() || part("item").value;
  for (const tag of document.querySelectorAll("meta[name^=citation_]")) tag.remove();
  document.head.append(
    element("meta", { name: "citation_title", content: "Preview" }),
    element("meta", { name: "citation_abstract_html_url", content: identifier }),
  );
  widget.site = place.name;
  const entry = await findEntry(place, defaultList(place.site), [identifier]);
  const missing = identifier
    ? "This site has no item with that address, DOI or handle."
    : "This site has no item with an address, DOI or handle.";
  fill(part("status"), entry ? !entry.cards[0] && "No item is close enough to this one." : missing);
};

const writeTag = () => {
  const { pinned, integrity } = part("pinned").dataset;
  const pin = part("pinned").checked;
  const attributes = {
    src: service + (pin ? pinned : "widget.js"),
    integrity: pin && integrity,
    crossorigin: pin && "anonymous",
    "data-site": part("site").value,
    "data-target": part("target").value.trim(),
    "data-badge": part("badge").value.trim(),
    "data-shelf": part("shelf").value.trim(),
    "data-consent": part("consent").checked && "wait",
  };
  // Well-formed as XML too, for DSpace's and EPrints' templates.
  const written = Object.entries(attributes)
    .filter(([, value]) => value)
    .map(([name, value]) => `${name}="${`${value}`.replace(/[&<"]/g, (sign) => `&#${sign.charCodeAt(0)};`)}"`);
  part("tag").value = `<script defer="defer" ${written.join(" ")}></script>`;
};

/** @param {unknown} error */
const failed = (error) => fill(part("status"), `The release could not be read: ${error}`);

const start = async () => {
  const manifest = await readManifest("no-cache");
  const place = () => ({ manifest, name: part("site").value, site: manifest.sites[part("site").value] });
  const showSite = async () => {
    const items = await sampleItems(place());
    fill(part("item"), ...items.map(([value, title]) => element("option", { value }, title)));
    await showItem(place());
  };
  const sites = Object.entries(manifest.sites);
  fill(part("site"), ...sites.map(([value, site]) => element("option", { value }, site.title || value)));
  fill(part("origin"), location.origin);
  part("site").onchange = () => showSite().catch(failed);
  part("identifier").onchange = () => showItem(place()).catch(failed);
  part("item").onchange = () => {
    part("identifier").value = "";
    showItem(place()).catch(failed);
  };
  part("language").onchange = () => {
    widget.lang = part("language").value;
  };
  part("copy").onclick = async () => {
    part("tag").select();
    await navigator.clipboard?.writeText(part("tag").value).catch(() => {});
  };
  document.addEventListener("input", writeTag);
  writeTag();
  await showSite();
};

start().catch(failed);

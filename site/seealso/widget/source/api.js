// Calls to the functions. None throws: a page must not suffer when they fail.

import { mayIdentify, recall, remember, toJson, tokenOf } from "./reader.js";
import { explain, options, service } from "./tag.js";

const TIMEOUT = 10000;

/**
 * Gives nothing if the call failed. A reader whom the service does not know counts as erased.
 * @param {Place} place
 * @param {string} route
 * @param {object} [body]
 * @param {boolean} [identify] Whether to send the cookie and the token.
 * @returns {Promise<Reply | undefined>}
 */
export const post = async (place, route, body, identify = mayIdentify(place)) => {
  if (!place.manifest.api || "preview" in options) return;
  const token = identify ? recall(place).token : undefined;
  try {
    // A text body needs no preflight, and `keepalive` lets a click outlive the page.
    const response = await fetch(`${service}api/${route}`, {
      method: "POST",
      body: toJson({ site: place.name, token, ...body }),
      credentials: identify ? "include" : "omit",
      // Keeps the page's address private. "no-referrer" would also blank Origin, if the host serves the API itself.
      referrerPolicy: "origin",
      keepalive: true,
      signal: AbortSignal.timeout(TIMEOUT),
    });
    const text = await response.text();
    if (response.ok) return text ? JSON.parse(text) : {};
    explain(route, response.status, text);
    if (response.status !== 401) return;
    if (route === "erase") return {};
    // A refused token may be the reader's last means to erase, so it is kept until the service has done that.
    // If its identifier is still in use on another site, the service renews it instead.
    const settled = token && token === tokenOf(place) && (await post(place, "erase", { lapsed: true }));
    if (!settled || token !== tokenOf(place)) return;
    remember(place, settled.token ? { ...recall(place), token: settled.token } : undefined);
  } catch (error) {
    explain(route, error);
  }
};

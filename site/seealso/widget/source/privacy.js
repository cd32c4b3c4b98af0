// The opt-in, or the controls of a reader who has agreed.

import { agree, withdraw } from "./consent.js";
import { element, webAddress } from "./element.js";
import { pageLanguage } from "./page.js";
import { mayAsk, ownerToken } from "./reader.js";
import { service } from "./tag.js";
import { say } from "./texts.js";

/**
 * @param {Place} place
 * @param {(message: string) => void} changed
 */
export const privacyControls = (place, changed) => {
  const token = ownerToken(place);
  const href = webAddress(place.site.widget.notice);
  const notice = href && element("a", { href }, say("notice"));
  let busy = false;
  const click = async () => {
    if (busy) return;
    busy = true;
    if (token) changed((await withdraw(place)) ? "erased" : "erasing");
    else changed((await agree(place)) ? "agreed" : "failed");
    busy = false;
  };
  const button = element("button", { click }, say(token ? "erase" : "agree"));
  // The token rides in the fragment, for browsers that keep the cookie from the service's own page.
  const history = element("a", { href: `${service}history.html?lang=${pageLanguage()}#${token}` }, say("see"));
  return element(
    "details",
    { part: "privacy" },
    element("summary", {}, say(mayAsk(place) ? (token ? "personal" : "personalise") : "see")),
    element("p", {}, say("terms")),
    element("div", {}, button, token && history, notice),
  );
};

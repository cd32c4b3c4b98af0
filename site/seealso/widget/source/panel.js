// Draw a list with its heading and controls.

import { detailsOf, reasonOf, titleOf } from "./card.js";
import { choice, element, fill } from "./element.js";
import { missingQuestion, ratingQuestion, relevanceQuestion } from "./feedback.js";
import { privacyControls } from "./privacy.js";
import { mayAsk, ownerToken } from "./reader.js";
import { say } from "./texts.js";

/**
 * @param {Place} place
 * @param {string} heading
 * @param {string} scope
 * @param {(scope: string) => Promise<void>} reload Draws the list anew, after the reader's own action.
 */
export const makePanel = (place, heading, scope, reload) => {
  const { manifest, site } = place;
  const list = element("ul", { part: "list", role: "list" });
  const questions = element("div", { part: "feedback" });
  const privacy = element("div");
  const status = element("p", { part: "status", role: "status" });

  /** @param {string} question */
  const asks = (question) => manifest.api && site.widget.feedback.includes(question);

  /** @param {string} [message] */
  const report = (message) => fill(status, say(message));

  /** @param {string} [message] */
  const update = (message) => {
    report(message);
    reload(scope).catch(() => report("failed"));
  };

  /** @type {string | undefined} */
  let standing;

  /** Does nothing unless the reader's standing has changed, so that it never takes the focus away for nothing. */
  const drawPrivacy = () => {
    const offered = mayAsk(place) || !!ownerToken(place);
    const now = `${offered}${!ownerToken(place)}`;
    if (now !== standing) fill(privacy, offered && privacyControls(place, consentChanged));
    standing = now;
  };

  /** @param {string} message */
  const consentChanged = (message) => {
    drawPrivacy();
    privacy.querySelector("summary")?.focus();
    update(message);
  };

  const scopes = site.scopes.map((name) => [say(name)]);
  /** @param {number} index */
  const switchScope = (index) => {
    scope = site.scopes[index];
    update();
  };
  const header = element(
    "div",
    { part: "header" },
    element("h2", { part: "heading" }, heading),
    scopes[1] && choice("scopes", "", say("from"), scopes, switchScope, site.scopes.indexOf(scope)),
  );

  /** @param {View} view */
  const drawList = (view) => {
    /** @param {object} answer */
    const send = async (answer) => {
      const reply = await view.answer(answer);
      report(reply ? "thanks" : "failed");
      return reply;
    };
    const items = (view.personal ?? view.list.cards).map((card) => {
      const title = titleOf(card);
      /** @param {MouseEvent} event */
      const click = (event) => event.button < 2 && title.matches("a") && view.click(card.key);
      title.onclick = title.onauxclick = click;
      return element(
        "li",
        { part: "item" },
        title,
        detailsOf(card, view.list.scope === "all" && manifest.sites[card.site]?.title),
        element("div", {}, reasonOf(card), asks("relevance") && relevanceQuestion(place, card, send)),
      );
    });
    fill(list, ...(items[0] ? items : [element("li", { part: "item" }, say("empty"))]));
    fill(questions, items[0] && asks("rating") && ratingQuestion(send), asks("missing") && missingQuestion(send));
  };

  return {
    parts: [header, list, element("div", { part: "footer" }, questions, privacy, status)],
    drawList,
    drawPrivacy,
  };
};

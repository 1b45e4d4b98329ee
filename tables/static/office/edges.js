// The rule editor: the house edge of the game and of each side bet, kept up with what is typed.

import { showAnswers, startPayTables } from "./pay_tables.js";

const PAUSE = 300; // ms after a key, and between two looks at an edge that is being worked out

const form = /** @type {HTMLFormElement} */ (document.querySelector("#ruleset_form"));
const panel = document.getElementById("game-edge");
const element = (tag, textContent, className = "") => Object.assign(document.createElement(tag), { textContent, className });
let [latest, timer, shown] = [0, null, null];

function showSoon() {
  latest += 1;
  clearTimeout(timer);
  timer = setTimeout(show, PAUSE);
}

async function show() {
  const [asked, body] = [latest, new FormData(form)];
  // In the body, the token would mark the form itself as sent.
  const headers = { "X-CSRFToken": String(body.get("csrfmiddlewaretoken")) };
  body.delete("csrfmiddlewaretoken");
  body.set("opened_as", location.pathname.match(/ruleset\/(\d+)\//)?.[1] ?? "");
  const unknown = { sheets: [], game: { headline: panel.dataset.noEdge, lines: [], bad: true } };
  const asking = fetch("/admin/tables/ruleset/edges/", { method: "POST", headers, body });
  const { sheets, game } = await asking.then((response) => response.json()).catch(() => unknown);
  if (asked !== latest) return;
  game.lines.push(...showAnswers(sheets)); // a bet's own edge is far down the page
  if (shown !== JSON.stringify(game)) {
    shown = JSON.stringify(game);
    panel.replaceChildren(element("strong", game.headline, game.bad ? "bad" : ""), ...game.lines.map((line) => element("span", line)));
  }
  if (game.pending) showSoon();
}

startPayTables(form, showSoon);
show();

// The rule editor: the house edge of the game and of each side bet, kept up with what is typed.

const PAUSE = 300; // ms after a key, and between two looks at an edge that is being worked out

addEventListener("DOMContentLoaded", () => {
  /** @type {HTMLFormElement | null} */
  const form = document.querySelector("#ruleset_form:has([name=decks])");
  if (!form) return;
  const element = (tag, textContent, className = "") => Object.assign(document.createElement(tag), { textContent, className });
  const panel = Object.assign(element("div", ""), { id: "game-edge", role: "status" });
  form.querySelector("fieldset").before(panel);
  let [latest, timer, shown] = [0, null, null];

  function showSoon() {
    latest += 1;
    clearTimeout(timer);
    timer = setTimeout(show, PAUSE);
  }

  async function show() {
    const [asked, values] = [latest, new FormData(form)];
    values.delete("csrfmiddlewaretoken");
    values.set("opened_as", location.pathname.match(/ruleset\/(\d+)\//)?.[1] ?? "");
    const unknown = { edges: [], game: { headline: form.querySelector("[data-no-edge]").getAttribute("data-no-edge"), lines: [], bad: true } };
    const asking = fetch(`/admin/tables/ruleset/edges/?${new URLSearchParams([...values].map(([name, value]) => [name, String(value)]))}`);
    const { edges, game } = await asking.then((response) => response.json()).catch(() => unknown);
    if (asked !== latest) return;
    form.querySelectorAll(".edge").forEach((old) => old.remove());
    for (const { under, text, bad } of edges) {
      form.elements[under].closest("fieldset").append(element("p", text, `edge ${bad ? "bad" : "good"}`));
    }
    game.lines.push(...edges.filter(({ bad }) => bad).map(({ text }) => text)); // its own is far down the page
    if (shown !== JSON.stringify(game)) {
      shown = JSON.stringify(game);
      panel.replaceChildren(element("strong", game.headline, game.bad ? "bad" : ""), ...game.lines.map((line) => element("span", line)));
    }
    if (game.pending) showSoon();
  }

  form.addEventListener("input", showSoon);
  show();
});

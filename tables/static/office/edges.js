// The rule editor: each side bet's house edge, kept up with the decks and the pay tables.

addEventListener("DOMContentLoaded", () => {
  const form = document.querySelector("#ruleset_form:has([name=decks])");
  let latest = 0;

  async function show() {
    const [asked, values] = [++latest, new FormData(form)];
    values.delete("csrfmiddlewaretoken");
    const response = await fetch(`/admin/tables/ruleset/edges/?${new URLSearchParams(values)}`);
    const { edges } = await response.json();
    if (asked !== latest) return;
    form.querySelectorAll(".edge").forEach((old) => old.remove());
    for (const { under, text, bad } of edges) {
      const line = Object.assign(document.createElement("p"), { textContent: text });
      line.className = `edge ${bad ? "bad" : "good"}`;
      form.elements[under].closest("fieldset").append(line);
    }
  }

  form?.addEventListener("input", show);
  if (form) show();
});

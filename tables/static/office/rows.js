// Leads a tap on a figure to what lies behind its row, which is where the row's first cell links.
// The keyboard has that link already, and a figure can still be selected and copied.

const ROW = "tbody tr:has(> :first-child a[href])";

document.querySelector("main").addEventListener("click", (event) => {
  const figure = /** @type {Element} */ (event.target).closest(`${ROW} > td.number:not(:has(a, input))`);
  if (figure && getSelection().isCollapsed) figure.parentElement.querySelector("a").click();
});

// Returns what cannot be read whole: an amount that is clipped, broken over two lines or out of its own box.
() => {
  const AMOUNT = /[-+]?\d[\d,]*\.\d\d(?![\d%])/g;
  const texts = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  const [cut, page] = [[], document.documentElement];
  const isWithin = (inner, outer) => inner.left >= outer.left - 1 && inner.right <= outer.right + 1;
  const bounds = (element) => element.matches("td, th, dd, .sheet, .tile, main") || getComputedStyle(element).overflowX !== "visible";
  let seen = 0;
  while (texts.nextNode()) {
    const text = texts.currentNode;
    if (!text.parentElement.checkVisibility() || text.parentElement.closest("textarea, select")) continue;
    for (const amount of text.data.matchAll(AMOUNT)) {
      const range = new Range();
      range.setStart(text, amount.index);
      range.setEnd(text, amount.index + amount[0].length);
      const box = range.getBoundingClientRect();
      let isWhole = new Set([...range.getClientRects()].map(({ top }) => Math.round(top))).size === 1;
      for (let around = text.parentElement; around; around = around.parentElement) {
        if (bounds(around)) isWhole &&= isWithin(box, around.getBoundingClientRect());
      }
      seen += 1;
      if (!isWhole) cut.push(amount[0]);
    }
  }
  if (page.scrollWidth > page.clientWidth) cut.push("the page scrolls sideways");
  return { seen, cut };
};

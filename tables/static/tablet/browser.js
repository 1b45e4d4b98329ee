// Starts the dealer's screen, or says that the browser is too old for it.
//
// This file alone is written so that any browser can read it.

(function () {
  var isNewEnough =
    window.CSS && CSS.supports("selector(:has(a))") && // Chrome 105, Firefox 121
    window.AbortSignal && AbortSignal.timeout && // Safari 16
    "ariaDisabled" in Element.prototype &&
    window.HTMLDialogElement &&
    window.structuredClone &&
    [].findLast;
  if (!isNewEnough) return document.getElementById("too-old").removeAttribute("hidden");
  var main = document.createElement("script");
  main.type = "module";
  main.src = document.currentScript.getAttribute("data-main");
  document.head.appendChild(main);
})();

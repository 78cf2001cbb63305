// A plain script in the oldest syntax, for a browser that could not run the modules.

function sayWhyNothingShows() {
  if (document.querySelector("main")) return;
  document.getElementsByTagName("div")[0].className = "loading-screen";
  // Promise.any came in the same versions as the newest syntax that the modules use.
  document.getElementsByTagName("div")[0].textContent =
    window.Promise && "any" in Promise
      ? "The page did not load fully. Reload it."
      : "This browser is too old for Campaign Ledger. It needs Chrome 85, Firefox 79 or Safari 14.";
}

addEventListener("load", sayWhyNothingShows);

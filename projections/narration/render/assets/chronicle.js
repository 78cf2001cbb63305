// The page is whole without this. It gathers each Hand's boards into one control, and unfolds.
"use strict";

/** The prose that led to a board: back to its Round's heading, or to the board before. */
function storyBefore(board) {
  const story = [];
  let block = board.previousElementSibling;
  for (; block && !block.matches(".board, .part, .hand, .round"); block = block.previousElementSibling) {
    if (block.matches(".story")) story.unshift(block.cloneNode(true));
  }
  return story;
}

function addStepper(boards) {
  const last = boards[boards.length - 1];
  const stepper = document.getElementById("stepper").content.firstElementChild.cloneNode(true);
  const [title, previous, slider, next, announce, frame] = [
    ".title", ".previous", "input", ".next", ".announce", ".frame",
  ].map((selector) => stepper.querySelector(selector));

  function show(wanted) {
    const place = Math.max(0, Math.min(wanted, boards.length - 1));
    const board = boards[place].cloneNode(true);
    const label = `${board.querySelector("figcaption").textContent} (${place + 1} of ${boards.length})`;
    board.querySelector("figcaption").textContent = label;
    if (!board.querySelector(".key")) board.append(last.querySelector(".key").cloneNode(true));
    frame.textContent = "";
    frame.append(board, ...storyBefore(boards[place]));
    slider.value = place;
    slider.setAttribute("aria-valuetext", label);
    // Not `disabled`, which would take the keyboard's focus away at either end.
    previous.setAttribute("aria-disabled", place === 0);
    next.setAttribute("aria-disabled", place === boards.length - 1);
    return label;
  }

  function step(by) {
    announce.textContent = show(slider.valueAsNumber + by);
  }

  title.textContent = `Step through ${last.dataset.hand}`;
  stepper.querySelector("section").setAttribute("aria-label", title.textContent);
  slider.max = boards.length - 1;
  slider.addEventListener("input", () => show(slider.valueAsNumber));
  previous.addEventListener("click", () => step(-1));
  next.addEventListener("click", () => step(1));
  show(0);
  last.after(stepper);
  for (const board of boards) board.classList.add("stepped");
}

function addSteppers() {
  let boards = [];
  for (const board of document.querySelectorAll("main > .board")) {
    boards.push(board);
    if (board.matches(".closing")) {
      if (boards.length > 1) addStepper(boards);
      boards = [];
    }
  }
}

function addUnfolding() {
  const button = document.getElementById("unfold");
  const folds = [...document.querySelectorAll("details")];
  const set = (some, open) => some.forEach((fold) => (fold.open = open));
  let unfolded = false;
  let foldedBeforePrinting = [];
  button.hidden = folds.length === 0;
  button.addEventListener("click", () => {
    set(folds, (unfolded = !unfolded));
    button.textContent = unfolded ? "Fold everything" : "Unfold everything";
  });
  addEventListener("beforeprint", () => {
    foldedBeforePrinting = folds.filter((fold) => !fold.open);
    set(foldedBeforePrinting, true);
  });
  addEventListener("afterprint", () => set(foldedBeforePrinting, false));
}

addSteppers();
addUnfolding();

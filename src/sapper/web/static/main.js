/** The shell: navigation, the theme, the engine's notice and dropped files. */

import { engineCompiled } from "./lib/api.js";
import { byId, h } from "./lib/dom.js";
import { go, preload, startRouter } from "./lib/router.js";
import { themeButton } from "./lib/theme.js";

const SCREENS = {
  play: "Play",
  analyse: "Analyse",
  learn: "Learn",
  practice: "Practice",
  review: "Review",
  stats: "Stats",
};
const SETTLE_MS = 1500;
const REPLAY_FILE = /\.(avf|rmv|evf)$/i;

function announceCompile() {
  const text = "The engine is compiling, once. Play on: odds and hints follow.";
  const notice = h("p", {}, h("span", { class: "spinner" }), text);
  engineCompiled(() => byId("engine").replaceChildren(notice)).then(() => notice.remove());
}

/** A screen that takes files itself calls `preventDefault` on the drop. */
function acceptDroppedFiles() {
  addEventListener("dragover", (event) => {
    if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
  });
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file || event.defaultPrevented) return;
    event.preventDefault();
    go(REPLAY_FILE.test(file.name) ? "review" : "analyse", {}, { file });
  });
}

document.querySelector(".masthead")?.append(themeButton());
announceCompile();
acceptDroppedFiles();
startRouter(SCREENS);
setTimeout(() => preload("stats"), SETTLE_MS); // adding up a long history is wait enough

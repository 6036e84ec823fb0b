/** Line icons on a 24-unit square. */

import { svg } from "./dom.js";

const RING = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18z";

const PATHS = {
  back: "m14.5 6-6 6 6 6",
  bulb: "M9.5 21h5M9 17.5c0-3-3-4-3-8.5a6 6 0 0 1 12 0c0 4.5-3 5.5-3 8.5z",
  check: "m5 12.5 4.5 4.5L19 7.5",
  clock: `${RING}M12 7v5l3 2`,
  close: "M6 6l12 12M18 6 6 18",
  copy: "M9 9h11v11H9zM5 15H4V4h11v1",
  download: "M12 4v11m-4.5-4 4.5 4.5 4.5-4.5M5 20h14",
  first: "m17 6-6 6 6 6M7 6v12",
  fit: "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
  flag: "M7 21V3.5l12 5-12 5M4 21h7",
  help: `${RING}M9.5 9.5a2.5 2.5 0 1 1 3.7 2.2c-.8.5-1.2 1-1.2 1.8M12 16.8v.1`,
  last: "m7 6 6 6-6 6M17 6v12",
  link: "M10 14l4-4M11 6.5l1-1a4.6 4.6 0 0 1 6.5 6.5l-1 1M13 17.5l-1 1A4.6 4.6 0 0 1 5.5 12l1-1",
  mine: "M12 7a5 5 0 1 0 0 10 5 5 0 0 0 0-10zM12 3.5v17M3.5 12h17M6 6l12 12M18 6 6 18",
  minus: "M5 12h14",
  next: "m9.5 6 6 6-6 6",
  odds: "M18.5 5.5l-13 13M7 4.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5zM17 14.5a2.5 2.5 0 1 0 0 5 2.5 2.5 0 0 0 0-5z",
  paste: "M9 3h6v4H9zM9 5H5v16h14V5h-4",
  pause: "M8.5 5v14M15.5 5v14",
  play: "M7 4.5v15l12-7.5z",
  plus: "M5 12h14M12 5v14",
  redo: "m15 5 4.5 4.5L15 14M19 9.5H9.5a5 5 0 0 0 0 10H13",
  retry: "M4 4v5h5M4.5 9A8 8 0 1 1 4.3 14",
  search: "M10.5 4a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13zM15.5 15.5 20 20",
  sliders: "M4 7h9m4 0h3M4 17h3m4 0h9M15 4.5v5M9 14.5v5",
  theme: `${RING}M12 3v18M12 8l5-3M12 13l8-5M12 18l9-5.5`,
  trash: "M4 7h16M9 7V4h6v3M6.5 7l1 13h9l1-13",
  undo: "M9 5 4.5 9.5 9 14M5 9.5h9.5a5 5 0 0 1 0 10H11",
  upload: "M12 16V5M7.5 9 12 4.5 16.5 9M5 20h14",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": true };
  return svg("svg", attributes, svg("path", { d: PATHS[name] }));
}

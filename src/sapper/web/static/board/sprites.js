/** The picture of one cell, drawn at the screen's own resolution on a 100-unit square. */

/** @typedef {CanvasRenderingContext2D} Pen */

const POLE = new Path2D("M38 22V74M29 74H52");
const PENNANT = new Path2D("M40 22 73 37 40 52Z");
const SPIKES = new Path2D("M50 19V81M19 50H81M29 29 71 71M71 29 29 71");
const BALL = new Path2D("M50 50h.01");
const GLINT = new Path2D("M42 42h.01");
const TICK = new Path2D("M31 50 45 63 70 35");
const CROSS = new Path2D("M22 22 78 78M78 22 22 78");
// Everyday odds keep the plain colour, so that only the cells worth a look stand out.
const TINTS = [
  { odds: 0, token: "cell-low" },
  { odds: 17, token: "cell-covered" },
  { odds: 26, token: "cell-covered" },
  { odds: 45, token: "cell-even" },
  { odds: 100, token: "cell-mine" },
];
const SMALLEST_LEGIBLE = 15; // CSS pixels; on smaller cells the colour alone shows the odds

/** Cell pictures of one size and theme, each drawn once. */
export class Sprites {
  /** @type {Map<string, HTMLCanvasElement>} */
  #drawn = new Map();
  /** @type {Map<string, string>} */
  #colours = new Map();

  /**
   * @param {number} pixels A cell's side, in device pixels.
   * @param {HTMLElement} probe An element of the page, through which tokens become colours.
   */
  constructor(pixels, probe) {
    this.pixels = pixels;
    this.probe = probe;
    this.font = getComputedStyle(probe).fontFamily;
  }

  /** @param {string} look From `BoardState.look`. */
  get(look) {
    let sprite = this.#drawn.get(look);
    if (!sprite) {
      sprite = document.createElement("canvas");
      sprite.width = sprite.height = this.pixels;
      const pen = /** @type {Pen} */ (sprite.getContext("2d"));
      pen.scale(this.pixels / 100, this.pixels / 100);
      pen.lineCap = pen.lineJoin = "round";
      const [symbol, overlay = "", label = ""] = look.split("|");
      this.#draw(pen, symbol, overlay, label);
      this.#drawn.set(look, sprite);
    }
    return sprite;
  }

  /** @param {string} token */
  #colour(token) {
    if (!this.#colours.has(token)) {
      this.probe.style.color = `var(--${token})`;
      this.#colours.set(token, getComputedStyle(this.probe).color);
    }
    return /** @type {string} */ (this.#colours.get(token));
  }

  /**
   * @param {Pen} pen
   * @param {string} symbol
   * @param {string} overlay
   * @param {string} label
   */
  #draw(pen, symbol, overlay, label) {
    const ink = this.#colour("cell-ink");
    this.#ground(pen, symbol === "!" ? "cell-fatal" : "cell-open");
    const settled = symbol === "F" && overlay === "mine";
    if (".FXW".includes(symbol)) this.#tile(pen, this.#tint(settled ? "" : overlay));
    if (symbol === "pressed") this.#ground(pen, "cell-pressed");
    else if (symbol === "F") this.#flag(pen);
    else if (symbol === "W") this.#wrongFlag(pen);
    else if (symbol === "X" || symbol === "*") mine(pen, ink, 1);
    else if (symbol === "!") mine(pen, "#fff", 1.1);
    else if (symbol === "-") this.#text(pen, "–", 50, 50, this.#colour("muted"));
    else if (symbol === ".") this.#covered(pen, overlay, label);
    else if (symbol !== "0") this.#text(pen, symbol, 64, 50, this.#colour(`number-${symbol}`));
    if (symbol === "F" && overlay === "safe") stroke(pen, CROSS, ink, 6);
  }

  /** A length near `units` that is a whole number of pixels, so that edges are sharp. */
  #snap(/** @type {number} */ units) {
    return (Math.max(1, Math.round((units * this.pixels) / 100)) * 100) / this.pixels;
  }

  /**
   * @param {Pen} pen
   * @param {string} token
   */
  #ground(pen, token) {
    const side = 100 - this.#snap(2.5);
    pen.fillStyle = this.#colour("board-line");
    pen.fillRect(0, 0, 100, 100);
    pen.fillStyle = this.#colour(token);
    pen.fillRect(0, 0, side, side);
  }

  /**
   * @param {Pen} pen
   * @param {string} face
   */
  #tile(pen, face) {
    const gap = this.#snap(2.5);
    const side = 100 - 3 * gap;
    pen.fillStyle = this.#colour("board-line");
    pen.fillRect(0, 0, 100, 100);
    const edge = `color-mix(in oklab, ${face} 84%, #101a30)`;
    for (const [colour, lift] of /** @type {const} */ ([
      [edge, 0],
      [face, this.#snap(6)],
    ])) {
      pen.fillStyle = colour;
      pen.beginPath();
      pen.roundRect(gap, gap, side, side - lift, 12);
      pen.fill();
    }
  }

  /** @param {string} overlay */
  #tint(overlay) {
    if (!overlay) return this.#colour("cell-covered");
    if (overlay === "safe" || overlay === "mine") return this.#colour(`cell-${overlay}`);
    const odds = Number(overlay.replace(/\D/, ""));
    const next = Math.max(
      1,
      TINTS.findIndex((stop) => stop.odds >= odds),
    );
    const [low, high] = [TINTS[next - 1], TINTS[next]];
    const share = (100 * (odds - low.odds)) / (high.odds - low.odds);
    return `color-mix(in oklab, ${this.#colour(high.token)} ${share}%, ${this.#colour(low.token)})`;
  }

  /**
   * @param {Pen} pen
   * @param {string} overlay
   * @param {string} label
   */
  #covered(pen, overlay, label) {
    const ink = this.#colour("cell-ink");
    if (label && !overlay) return this.#text(pen, label, 50, 46, ink, "italic 600");
    if (label) {
      this.#text(pen, label, 30, 22, ink, "italic 600");
      pen.transform(0.8, 0, 0, 0.8, 10, 24);
    }
    if (overlay === "safe") stroke(pen, TICK, ink, 9);
    else if (overlay === "mine") mine(pen, ink, 0.72);
    else if (overlay && this.pixels >= SMALLEST_LEGIBLE * devicePixelRatio) {
      this.#text(pen, overlay, overlay.length > 2 ? 36 : 41, 47, ink, "500");
    }
  }

  /** @param {Pen} pen */
  #flag(pen) {
    pen.fillStyle = this.#colour("flag");
    pen.fill(PENNANT);
    stroke(pen, PENNANT, pen.fillStyle, 5);
    stroke(pen, POLE, this.#colour("cell-ink"), 7);
  }

  /** @param {Pen} pen */
  #wrongFlag(pen) {
    this.#tile(pen, this.#colour("cell-even"));
    pen.globalAlpha = 0.55;
    this.#flag(pen);
    pen.globalAlpha = 1;
    stroke(pen, CROSS, this.#colour("cell-ink"), 7);
  }

  /**
   * @param {Pen} pen
   * @param {string} text
   * @param {number} size
   * @param {number} middle
   * @param {string} colour
   */
  #text(pen, text, size, middle, colour, style = "700") {
    pen.font = `${style} ${size}px ${this.font}`;
    pen.textAlign = "center";
    pen.fillStyle = colour;
    pen.fillText(text, 49, middle - 1 + pen.measureText("0").actualBoundingBoxAscent / 2, 84);
  }
}

/**
 * @param {Pen} pen
 * @param {Path2D} path
 * @param {string} colour
 * @param {number} width
 */
function stroke(pen, path, colour, width) {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke(path);
}

/**
 * @param {Pen} pen
 * @param {string} colour
 * @param {number} scale
 */
function mine(pen, colour, scale) {
  pen.transform(scale, 0, 0, scale, 49 - 50 * scale, 48 - 50 * scale);
  stroke(pen, SPIKES, colour, 6);
  stroke(pen, BALL, colour, 46);
  stroke(pen, GLINT, "#8793a6", 11);
}

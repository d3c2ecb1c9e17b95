// Puts a screenshot together. Marks are drawn on the picture, so the page itself is never touched.

/** Models take no larger picture. */
const LONGEST_SIDE = 2000;
const MARK_COLOURS = ['#d1002d', '#0050c8', '#00732f', '#8a00b8'];
const MARK_HEIGHT = 15;

/** @typedef {{ dataUrl: string, shows: Wire.Area, blanks: Wire.Area[] }} Tile One capture, and what to paint over in it. */

/**
 * @param {Wire.Area} one
 * @param {Wire.Area} other
 */
export function overlaps(one, other) {
  const across = one.x < other.x + other.width && other.x < one.x + one.width;
  return across && one.y < other.y + other.height && other.y < one.y + one.height;
}

export class Picture {
  /** @type {{ image: ImageBitmap, shows: Wire.Area, blanks: Wire.Area[] }[]} */
  #tiles = [];

  /** @param {Wire.Area} area */
  constructor(area) {
    this.area = area;
  }

  /** @param {Tile} tile */
  async add({ dataUrl, shows, blanks }) {
    const image = await createImageBitmap(new Blob([Uint8Array.fromBase64(dataUrl.slice(dataUrl.indexOf(',') + 1))]));
    this.#tiles.push({ image, shows, blanks: blanks.filter((blank) => overlaps(blank, shows)) });
  }

  /**
   * @param {Wire.Mark[]} marks
   * @param {string | null} originalType
   */
  async finish(marks, originalType) {
    const [{ image, shows }] = this.#tiles;
    const density = image.width / shows.width;
    const shown = this.#draw(Math.min(density, LONGEST_SIDE / Math.max(this.area.width, this.area.height)), marks);
    const $original = originalType && (await encode(this.#draw(density, marks), originalType));
    const $image = await encode(shown, 'image/jpeg');
    for (const tile of this.#tiles) tile.image.close();
    const painted = this.#tiles.flatMap(({ blanks }) => blanks).filter((blank) => overlaps(blank, this.area));
    const masked = new Set(painted.map((blank) => JSON.stringify(blank))).size;
    return { $image, $original, masked, width: shown.width, height: shown.height };
  }

  /**
   * @param {number} scale Picture pixels to a CSS pixel.
   * @param {Wire.Mark[]} marks
   */
  #draw(scale, marks) {
    /** @type {(area: Wire.Area) => [number, number, number, number]} */
    const placed = ({ x, y, width, height }) => [
      (x - this.area.x) * scale,
      (y - this.area.y) * scale,
      width * scale,
      height * scale,
    ];
    const [, , width, height] = placed(this.area).map((side) => Math.max(1, Math.round(side)));
    const canvas = new OffscreenCanvas(width, height);
    const pen = /** @type {OffscreenCanvasRenderingContext2D} */ (canvas.getContext('2d'));
    pen.imageSmoothingQuality = 'high';
    pen.fillStyle = '#fff';
    pen.fillRect(0, 0, width, height);
    pen.fillStyle = '#555';
    for (const { image, shows, blanks } of this.#tiles) {
      pen.drawImage(image, ...placed({ ...shows, height: (image.height * shows.width) / image.width }));
      for (const blank of blanks) pen.fillRect(...placed(blank));
    }
    pen.font = `bold ${MARK_HEIGHT - 3}px sans-serif`;
    pen.textBaseline = 'middle';
    marks.forEach(({ area }, index) => {
      const [label, box] = [String(index + 1), placed(area)];
      const labelWidth = pen.measureText(label).width + 4;
      // On the control's own line: a number above it would seem to belong to the row before.
      const [x, y] = [Math.max(0, box[0] - labelWidth + 1), box[1]];
      pen.strokeStyle = pen.fillStyle = MARK_COLOURS[index % MARK_COLOURS.length];
      pen.strokeRect(...box);
      pen.fillRect(x, y, labelWidth, MARK_HEIGHT);
      pen.fillStyle = '#fff';
      pen.fillText(label, x + 2, y + MARK_HEIGHT / 2 + 1);
    });
    return canvas;
  }
}

/**
 * @param {OffscreenCanvas} canvas
 * @param {string} type
 */
async function encode(canvas, type) {
  return new Uint8Array(await (await canvas.convertToBlob({ type, quality: 0.85 })).arrayBuffer()).toBase64();
}

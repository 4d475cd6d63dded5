/** The table top: laid tiles, what each end needs, and ghosts of the moves being considered. */

/** @import { End, LaidTile, Layout, Place, Point, Position, Spot } from "./types.js" */
/** @import { Pose } from "./flight.js" */

import { fill, html, iconButton, refill, svg } from "../site/dom.js";
import { msg } from "../site/i18n.js";
import { usesNumerals } from "../site/settings.js";
import { createCamera } from "./camera.js";
import { createLaidTiles } from "./laid-tiles.js";
import { endOf, halvesOf, placeOf } from "./notation.js";
import { keptChildren } from "./reused-children.js";
import { drawOutline, drawTile, label } from "./tile.js";
import { drawBand, drawSigns } from "./trains.js";

/** @typedef {{ end: string, move: string, place: Place }} Target */

const ZOOM_STEP = 1.4;

/** How far from a ghost's centre, in pixels or else in half tiles, a tap or a drop still means it. */
const REACH = { pixels: 44, units: 2 };

/** @param {{ tap(end: string | null): void }} callbacks */
export function createBoard(callbacks) {
  const [under, laid, last, needs, ghosts] = ["under", "laid", "last", "needs", "ghosts"].map(
    (name) => svg("g", { class: name }),
  );
  const scene = svg("g", { class: "scene" }, under, needs, last, laid, ghosts);
  const picture = svg("svg", { role: "img", "aria-label": msg("The table") }, scene);
  const element = html("div", { class: "board" }, picture);
  const camera = createCamera(element, scene);
  element.append(
    html(
      "div",
      { class: "zoom" },
      iconButton("plus", msg("Zoom in"), () => camera.zoom(ZOOM_STEP)),
      iconButton("minus", msg("Zoom out"), () => camera.zoom(1 / ZOOM_STEP)),
    ),
  );

  const tiles = createLaidTiles(laid);
  const drawNeeds = keptChildren(needs);
  /** @type {Target[]} */
  let targets = [];
  let wasOver = false;

  /**
   * The end whose ghost is nearest to a point of the screen, if one is near, or else the end
   * that is drawn there.
   * @param {number} x
   * @param {number} y
   */
  function endAt(x, y) {
    const [nearest] = targets
      .map((target) => {
        const at = camera.onScreen(target.place[0], target.place[1]);
        const reach = Math.max(REACH.pixels, REACH.units * at.scale);
        return { end: target.end, distance: Math.hypot(at.x - x, at.y - y) / reach };
      })
      .sort((one, other) => one.distance - other.distance);
    const drawn = document.elementFromPoint(x, y)?.closest(".board [data-end]");
    return drawn?.getAttribute("data-end") ?? (nearest?.distance <= 1 ? nearest.end : null);
  }

  picture.addEventListener("click", (event) => callbacks.tap(endAt(event.clientX, event.clientY)));

  return {
    element,
    endAt,

    /**
     * @param {Position} position
     * @param {boolean} continues Whether this follows on from the position before.
     */
    show(position, continues) {
      const { layout, view } = position;
      refill(under, [layout.connectors, layout.rows, position.seats, view.seat], () => [
        ...(layout.rows ?? []).map((row) => drawBand(position, row)),
        ...layout.connectors.map((line) => svg("polyline", { points: line.join(" ") })),
        ...(layout.rows ?? []).map(drawSigns),
      ]);
      element.dataset.shape = layout.shape;
      const newest = newestTile(layout);
      tiles.draw(layout.tiles, newest, usesNumerals(view.rules.max_pip));
      fill(
        last,
        newest && drawOutline([newest[0], newest[1] + 0.035, newest[2]], "last-move"),
        layout.lead && drawOutline(layout.lead.tile, "spare"),
      );
      const open = view.hand_over ? [] : view.ends.filter((end) => end.name in layout.ends);
      drawNeeds(
        open,
        (end) => [end, layout.ends[end.name]],
        (end) => drawNeed(end, layout.ends[end.name]),
      );
      const count = layout.tiles.length;
      picture.setAttribute("aria-label", msg("The table. Tiles in sight: {count}.", { count }));
      if (!continues || view.hand_over !== wasOver) {
        camera.reset(layout.rows?.length ? "rows" : view.hand_over ? "all" : "tiles");
      }
      wasOver = view.hand_over;
      camera.show(layout.bounds, mostWanted(position), continues);
    },

    /**
     * @param {Layout} layout
     * @param {string[]} moves One ghost is drawn at each end that these play on.
     * @param {string | null} aimedAt
     */
    showGhosts(layout, moves, aimedAt) {
      targets = [...new Set(moves.map(endOf))].flatMap((end) => {
        const move = moves.find((it) => endOf(it) === end) ?? "";
        const place = placeOf(layout, move);
        return place ? [{ end, move, place }] : [];
      });
      // A ghost that was replaced between press and release would lose its click.
      refill(ghosts, targets, () => targets.map(drawGhost));
      for (const ghost of ghosts.children) {
        ghost.classList.toggle("is-aimed-at", ghost.getAttribute("data-end") === aimedAt);
      }
      for (const need of needs.children) {
        const end = need.getAttribute("data-end") ?? "";
        need.classList.toggle(
          "is-covered",
          targets.some((target) => target.end === end),
        );
      }
    },

    /**
     * The last tile that was laid, and where it lies on the screen.
     * @param {Layout} layout
     */
    landing(layout) {
      const newest = newestTile(layout);
      if (!newest) return null;
      const [x, y, angle, first, second] = newest;
      /** @type {{ pose: Pose, halves: [number, number], element: Element | undefined }} */
      const landing = {
        pose: { ...camera.onScreen(x, y), angle },
        halves: [first, second],
        element: tiles.newest(),
      };
      return { ...landing, mark: last.firstElementChild };
    },
  };
}

/** @param {Target} target */
function drawGhost({ end, move, place }) {
  const tile = drawTile(...halvesOf(move), place);
  return svg("g", { class: "ghost", "data-end": end }, tile, drawOutline(place, "rim"));
}

/**
 * What to keep in sight on a table that does not fit: the newest tile, or the end of the
 * player's own train when it is their turn or nothing has been laid.
 * @param {Position} position
 * @returns {Point}
 */
function mostWanted({ layout, view }) {
  const newest = newestTile(layout);
  const open = view.trains.filter(({ name }) => view.legal_moves.some((it) => endOf(it) === name));
  const trains = open.length ? open : view.turn === view.seat || !newest ? view.trains : [];
  const train = trains.find(({ owner }) => owner === view.seat) ?? trains[0];
  return layout.ends[train?.name]?.label ?? (newest ? [newest[0], newest[1]] : [0, 0]);
}

/** @param {Layout} layout */
function newestTile(layout) {
  /** @type {LaidTile | null} */
  let newest = null;
  for (const tile of layout.tiles) if ((tile[5] ?? -1) > (newest?.[5] ?? -1)) newest = tile;
  return newest;
}

/**
 * @param {End} end
 * @param {Spot} spot
 */
function drawNeed(end, spot) {
  const [x, y] = spot.label;
  const lock = { href: "#i-lock", x: x - 0.27, y: y - 0.28, width: 0.54, height: 0.54 };
  const looks = ["need", end.needs === null && "is-locked", !end.is_available && "is-closed"];
  return svg(
    "g",
    { class: looks.filter(Boolean).join(" "), "data-end": end.name },
    ...(spot.spare ?? []).flatMap((place) => [
      drawOutline(place, "spare"),
      label(end.needs ?? "", place[0], place[1], "faint"),
    ]),
    svg("circle", { cx: x, cy: y, r: 0.4 }),
    end.needs === null ? svg("use", lock) : label(end.needs, x, y),
  );
}
